"""A game's snapshot straight from the database, for pages and the API."""

from games.core import movelog, wire
from games.core.shapes import Snapshot
from games.leaderboards import ranking
from games.live import watchers
from games.models import Game
from games.players.models import Player


def snapshot_for(viewer: Player | None, game: Game) -> Snapshot:
    """Only for a viewer whom `access` has admitted."""
    return wire.snapshot(
        game,
        movelog.state_of(game),
        player_id=viewer.pk if viewer else None,
        username=viewer.username if viewer else None,
        result=ranking.result_of(game),
        watchers=watchers.count(game.pk),
    )
