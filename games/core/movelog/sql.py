"""What the log's statements share. They run too often to be built by the ORM each time."""

from collections.abc import Sequence
from typing import Any

from django.db import connection

from games.models import Checkpoint, Game, Move, PackedLog, Seat

GAMES, SEATS, MOVES = Game._meta.db_table, Seat._meta.db_table, Move._meta.db_table
CHECKPOINTS, PACKS = Checkpoint._meta.db_table, PackedLog._meta.db_table
ROW_COLUMNS = ("client_id", "kind", "cell", "elapsed_ms", "seat", "seen")


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def select(statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())
