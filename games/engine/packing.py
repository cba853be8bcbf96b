"""The forms in which moves are stored: a row each, or many in one packed value.

A packed value is the byte 1 and then blocks. A block is its size, in four bytes with the lowest
first, and the zlib of a JSON list of columns, in the order of a row. The clock's column holds the
steps between its readings. Every block but the last has 1,000 moves.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any, TypeAlias

from games.engine.state import Action, Kind, LoggedMove

Row: TypeAlias = Sequence[Any]
"""A move's client id, kind, cell, elapsed_ms, seat and seen."""

# These three are part of the stored format.
_FORM = b"\x01"
_MOVES_PER_BLOCK = 1000
_SIZE_BYTES = 4

_CLOCK_COLUMN = 3


class Damaged(ValueError):
    """A packed value that cannot be read."""


def encode(move: LoggedMove) -> tuple[Any, ...]:
    return (move.client_id, move.action.kind.value, *move.action[1:])


def decode(row: Row) -> LoggedMove:
    client_id, kind, *rest = row
    return LoggedMove(client_id, Action(Kind(kind), *rest))


def pack(moves: Iterable[LoggedMove]) -> bytes:
    return pack_rows(map(encode, moves))


def unpack(value: bytes) -> Iterator[LoggedMove]:
    return map(decode, unpack_rows(value))


def pack_rows(rows: Iterable[Row]) -> bytes:
    parts, rows = [_FORM], iter(rows)
    while some := list(islice(rows, _MOVES_PER_BLOCK)):
        columns: list[Sequence[Any]] = list(zip(*some, strict=True))
        columns[_CLOCK_COLUMN] = [b - a for a, b in pairwise([0, *columns[_CLOCK_COLUMN]])]
        block = zlib.compress(json.dumps(columns, separators=(",", ":")).encode())
        parts += len(block).to_bytes(_SIZE_BYTES, "little"), block
    return b"".join(parts)


def unpack_rows(value: bytes, start: int = 0, stop: int | None = None) -> Iterator[Row]:
    """Only the blocks that hold these positions are opened, each when it is reached."""
    skipped, offset = divmod(start, _MOVES_PER_BLOCK)
    rows = (row for block in islice(_blocks(value), skipped, None) for row in _rows_in(block))
    return islice(rows, offset, None if stop is None else offset + max(0, stop - start))


def _blocks(value: bytes) -> Iterator[memoryview]:
    if not value.startswith(_FORM):
        raise Damaged("These moves were packed in a form that this version does not know.")
    rest = memoryview(value)[len(_FORM) :]
    while rest:
        end = _SIZE_BYTES + int.from_bytes(rest[:_SIZE_BYTES], "little")
        yield rest[_SIZE_BYTES:end]
        rest = rest[end:]


def _rows_in(block: memoryview) -> Iterator[Row]:
    try:
        columns = json.loads(zlib.decompress(block))
    except zlib.error as error:
        raise Damaged(str(error)) from None
    columns[_CLOCK_COLUMN] = accumulate(columns[_CLOCK_COLUMN])
    return zip(*columns, strict=True)
