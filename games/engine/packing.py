"""The forms in which moves are stored: a row each, or many in one packed value.

A packed value is the byte 1 and then blocks, each but the last of 1,000 moves. A block is its size,
in four bytes with the lowest first, and the zlib of a JSON list of seven columns: the ids' stems,
the numbers that end the ids, kinds, cells, clock readings, seats, and `seen`. What counts upwards
is stored as steps, which compress better: readings, `seen`, and the numbers of each stem.
"""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat
from typing import Any, TypeAlias

from games.engine.state import Action, Kind, LoggedMove

Row: TypeAlias = Sequence[Any]
"""A move's client id, kind, cell, elapsed_ms, seat and seen."""

# These three are part of the stored format.
_FORM = b"\x01"
_MOVES_PER_BLOCK = 1000
_SIZE_BYTES = 4

_NUMBER_AT_THE_END = re.compile(r"[1-9][0-9]*\Z")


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
        block = _block_of(some)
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


def _block_of(rows: list[Row]) -> bytes:
    ids, kinds, cells, readings, seats, seen = zip(*rows, strict=True)
    stems, numbers = zip(*map(_stem_and_number, ids), strict=True)
    columns = stems, _steps(numbers, stems), kinds, cells, _steps(readings), seats, _steps(seen)
    return zlib.compress(json.dumps(columns, separators=(",", ":")).encode())


def _rows_in(block: memoryview) -> Iterator[Row]:
    try:
        stems, numbers, kinds, cells, readings, seats, seen = json.loads(zlib.decompress(block))
    except zlib.error as error:
        raise Damaged(str(error)) from None
    ids = (f"{stem}{n or ''}" for stem, n in zip(stems, _sums(numbers, stems), strict=True))
    return zip(ids, kinds, cells, _sums(readings), seats, _sums(seen), strict=True)


def _stem_and_number(client_id: str) -> tuple[str, int | None]:
    number = _NUMBER_AT_THE_END.search(client_id)
    return (client_id[: number.start()], int(number[0])) if number else (client_id, None)


def _steps(values: Iterable[int | None], series: Iterable[str] = ()) -> list[int | None]:
    """Each value less the one before it in its series. A None stays, and is passed over."""
    last: dict[str, int] = {}
    steps: list[int | None] = []
    for value, name in zip(values, series or repeat(""), strict=False):
        steps.append(None if value is None else value - last.get(name, 0))
        if value is not None:
            last[name] = value
    return steps


def _sums(steps: Iterable[int | None], series: Iterable[str] = ()) -> Iterator[int | None]:
    last: dict[str, int] = {}
    for step, name in zip(steps, series or repeat(""), strict=False):
        if step is not None:
            last[name] = last.get(name, 0) + step
        yield None if step is None else last[name]
