"""What a table reads for a new socket. After a restart, many tables read it in one go."""

from collections.abc import Awaitable

from games.core import movelog
from games.core.movelog import Head
from games.live.ledger import Ledger
from games.models import Game
from games.pacing import paced
from games.runtime import background
from games.runtime.batcher import Batcher

_HEADS_PER_QUERY = 500
_GAMES_PER_FOLD = 50
# A longer log may have to be folded whole, if it lacks a checkpoint. Others do not wait for that.
_SHORT_LOG = 500


async def ledger_of(game: Game) -> Ledger:
    if not game.length:  # Then there is nothing to read, and no result yet.
        return Ledger(game)
    if game.length <= _SHORT_LOG and not game.has_ended and (ledger := await _ledgers.ask(game)):
        return ledger
    return await background.database(Ledger.open, game)


def stored_head(game_id: int) -> Awaitable[Head | None]:
    """None if the game has been deleted."""
    return _heads.ask(game_id)


def _open_all(games: list[Game]) -> list[Ledger | None]:
    """None for a game that is refused. Opening it alone says why."""
    folds = movelog.fold_all(games)
    return [Ledger(game, folds[game.pk]) if game.pk in folds else None for game in paced(games)]


def _read_heads(game_ids: list[int]) -> list[Head | None]:
    heads = movelog.heads(game_ids)
    return [heads.get(game_id) for game_id in game_ids]


_ledgers: Batcher[Game, Ledger | None] = Batcher(
    lambda games: background.database(_open_all, games), at_most=_GAMES_PER_FOLD
)
_heads: Batcher[int, Head | None] = Batcher(
    lambda game_ids: background.database(_read_heads, game_ids), at_most=_HEADS_PER_QUERY
)
