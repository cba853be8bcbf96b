"""The move log, which is the truth about every game. Nothing else touches its tables.

A log is stored as rows, as one packed value, or as a packed value and the rows that follow it.
Callers never learn which. Whatever reads a log that has lost moves raises `DamagedLog`.
"""

from games.core.movelog.appending import Addition, append, changed_fields
from games.core.movelog.folding import (
    Fold,
    fold,
    fold_all,
    lacking_checkpoints,
    make_checkpoints,
    state_of,
)
from games.core.movelog.lengths import Head, head_of, heads
from games.core.movelog.packs import begin_with, pack_away, packed, with_rows
from games.core.movelog.reading import DamagedLog, MoveKey, keys, read, read_all, stream, why_unread
from games.engine.packing import decode, encode
from games.engine.state import LoggedMove

MAX_MOVES = 50_000

__all__ = [
    "MAX_MOVES",
    "Addition",
    "DamagedLog",
    "Fold",
    "Head",
    "LoggedMove",
    "MoveKey",
    "append",
    "begin_with",
    "changed_fields",
    "decode",
    "encode",
    "fold",
    "fold_all",
    "head_of",
    "heads",
    "keys",
    "lacking_checkpoints",
    "make_checkpoints",
    "pack_away",
    "packed",
    "read",
    "read_all",
    "state_of",
    "stream",
    "why_unread",
    "with_rows",
]
