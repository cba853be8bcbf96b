"""The stored checkpoints: each game's latest, if its log is long enough to need one."""

from collections.abc import Collection, Iterable

from django.db import connection

from games.core.movelog.sql import CHECKPOINTS, marks, select
from games.engine.state import State

EVERY = 100
"""Moves. Opening a game folds fewer than this."""


def is_due(old_length: int, new_length: int, state: State) -> bool:
    if new_length == old_length or new_length < EVERY:
        return False
    return state.ended or new_length // EVERY > old_length // EVERY


def fetch(game_ids: Collection[int]) -> dict[int, tuple[int, bytes]]:
    """Each one's length and state."""
    if not game_ids:
        return {}
    statement = f"SELECT game_id, length, state FROM {CHECKPOINTS} WHERE game_id IN"
    rows = select(f"{statement} ({marks(len(game_ids))})", list(game_ids))
    return {game_id: (length, bytes(state)) for game_id, length, state in rows}


def store(checkpoints: Iterable[tuple[int, int, bytes]]) -> None:
    """Each is a locked game's id, a length and a state."""
    if rows := list(checkpoints):
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {CHECKPOINTS} (game_id, length, state) VALUES (%s, %s, %s)"
                " ON CONFLICT (game_id)"
                " DO UPDATE SET length = excluded.length, state = excluded.state",
                rows,
            )
