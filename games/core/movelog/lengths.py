"""How long logs are now. Whoever writes to one first locks its game and confirms the length."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

from games.core.movelog.sql import GAMES, marks, select
from games.models import Game


class Head(NamedTuple):
    """Enough to tell whether a copy of a game is up to date."""

    length: int
    revision: int


def head_of(game: Game) -> Head:
    return Head(game.length, game.revision)


def heads(
    game_ids: Collection[int], *, lock: bool = False, skip_locked: bool = False
) -> dict[int, Head]:
    # Locks are taken in id order, or two batches would deadlock. SQLite has one lock for all.
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    if locking and skip_locked:
        locking += " SKIP LOCKED"
    rows = select(
        f"SELECT id, length, revision FROM {GAMES}"
        f" WHERE id IN ({marks(len(game_ids))}) ORDER BY id{locking}",
        list(game_ids),
    )
    return {game_id: Head(length, revision) for game_id, length, revision in rows}
