"""Games that their players have left."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from games import news
from games.common.sweeps import Sweep, ago, claim, delete_rows
from games.core import lifecycle
from games.engine.state import Status
from games.models import Game
from games.models.modes import modes_with
from games.news.events import AccessChanged
from games.runtime.isolation import apart

IDLE_FOR = timedelta(weeks=1)


def _unstarted_games() -> QuerySet[Game]:
    return _idle_games().filter(status=Status.READY, mode__in=modes_with(is_pruned=True))


def _idle_games() -> QuerySet[Game]:
    return Game.objects.open().known().filter(last_move_at__lt=ago(IDLE_FOR))


def _delete_games(games: QuerySet[Game]) -> None:
    news.send_on_commit(*map(AccessChanged, delete_rows(games)))


@transaction.atomic
def _abandon(games: QuerySet[Game]) -> None:
    for game_id in claim(games):
        with apart(f"Ending game {game_id}"), transaction.atomic():
            lifecycle.abandon(game_id)


UNSTARTED_GAMES = Sweep("Unstarted games deleted", _unstarted_games, _delete_games, batch_size=50)
IDLE_GAMES = Sweep("Idle games abandoned", _idle_games, _abandon, batch_size=3)
