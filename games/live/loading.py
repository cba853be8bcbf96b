"""What tables read. After a restart, or at the end of a race, many read it in one go."""

from collections.abc import Awaitable

from games.common.queries import many_games
from games.core import movelog
from games.core.movelog import Head
from games.leaderboards import ranking
from games.live.ledger import Ledger, Update
from games.models import Game
from games.pacing import paced
from games.runtime import background
from games.runtime.batcher import Batcher

_HEADS_PER_QUERY = 500
_GAMES_PER_FOLD = 50
# A longer log may have to be folded whole, if it lacks a checkpoint. Others do not wait for that.
_SHORT_LOG = 500
# After an update, a table may draw its whole board, and a large one takes this long.
_DRAWING_SECONDS = 0.0015


async def ledger_of(game: Game) -> Ledger:
    if not game.length:  # Then there is nothing to read, and no result yet.
        return Ledger(game)
    if game.length <= _SHORT_LOG and not game.has_ended and (ledger := await _ledgers.ask(game)):
        return ledger
    return await background.database(Ledger.open, game)


def stored_head(game_id: int) -> Awaitable[Head | None]:
    """None if the game has been deleted."""
    return _heads.ask(game_id)


def update_of(ledger: Ledger, *, even_if_unchanged: bool) -> Awaitable[Update | None]:
    """`Ledger.fetch`. When a race ends, all its tables ask at once."""
    return _updates.ask((ledger, even_if_unchanged))


def _fetch_all(asked: list[tuple[Ledger, bool]]) -> list[Update | None]:
    if len(asked) == 1:
        return [ledger.fetch(even_if_unchanged=anyway) for ledger, anyway in asked]
    heads = movelog.heads([ledger.game.pk for ledger, _ in asked])
    wanted = [each for each, anyway in asked if anyway or heads.get(each.game.pk) != each.head]
    updates = _updates_for({ledger.game.pk: ledger for ledger in wanted})
    # Asked for by itself, a game that was left out says why.
    return [
        updates.get(ledger) or ledger.fetch(even_if_unchanged=True) if ledger in wanted else None
        for ledger, _ in asked
    ]


def _updates_for(ledgers: dict[int, Ledger]) -> dict[Ledger, Update]:
    found = many_games(Game.objects.with_seats().filter(pk__in=ledgers))
    games = {game.pk: game for game in found}
    tails = movelog.read_all(games.values(), {pk: ledgers[pk].game.length for pk in games})
    return {
        ledgers[pk]: Update(games[pk], moves, ranking.result_of(games[pk]))
        for pk, moves in paced(tails.items())
    }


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
_updates: Batcher[tuple[Ledger, bool], Update | None] = Batcher(
    lambda asked: background.database(_fetch_all, asked),
    at_most=_GAMES_PER_FOLD,
    asker_seconds=_DRAWING_SECONDS,
)
_heads: Batcher[int, Head | None] = Batcher(
    lambda game_ids: background.database(_read_heads, game_ids), at_most=_HEADS_PER_QUERY
)
