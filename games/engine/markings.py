"""Who marked which cell when: what co-op must remember, in a size that the board bounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from struct import Struct
from typing import NamedTuple, Self

from games.engine.grid import Cell, Cells, each

_HEADER, _CELL, _LAST = Struct("<IHH"), Struct("<IHIH"), Struct("<IH")
# A move copies only the block that it touches, and shares the rest with the state before it.
_CELLS_PER_BLOCK = 32
_EMPTY_BLOCK = bytes(_CELLS_PER_BLOCK * _CELL.size)
_NUMBERED_BLOCK = Struct(f"<H{len(_EMPTY_BLOCK)}s")


class CellMarks(NamedTuple):
    """A cell's last marking, and its last by any other seat. A `seq` of 0 stands for none."""

    seq: int
    seat: int
    other_seq: int
    other_seat: int


class Marking:
    """Flags placed or lifted, or mines hit, by one move, and what still matters of earlier ones."""

    __slots__ = ("_blocks", "cells", "seat", "seq")

    def __init__(self, seq: int, seat: int, cells: Cells, earlier: Marking | None) -> None:
        self.seq, self.seat, self.cells = seq, seat, cells
        self._blocks: dict[int, bytes] = earlier._blocks.copy() if earlier else {}
        for cell in each(cells):
            number, place = divmod(cell, _CELLS_PER_BLOCK)
            block = bytearray(self._blocks.get(number, _EMPTY_BLOCK))
            last = _CELL.unpack_from(block, place * _CELL.size)
            other = last[2:] if last[1] == seat else last[:2]
            _CELL.pack_into(block, place * _CELL.size, seq, seat, *other)
            self._blocks[number] = bytes(block)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Marking) and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __repr__(self) -> str:
        return f"Marking(seq={self.seq}, seat={self.seat}, cells={self.cells:#x})"

    def at(self, cell: Cell) -> CellMarks:
        number, place = divmod(cell, _CELLS_PER_BLOCK)
        block = self._blocks.get(number, _EMPTY_BLOCK)
        return CellMarks._make(_CELL.unpack_from(block, place * _CELL.size))

    def last_by_others(self, cell: Cell, seat: int) -> int:
        """The `seq` at which any other seat last marked the cell."""
        last = self.at(cell)
        return last.other_seq if last.seat == seat else last.seq

    def latest(self, cells: Cells) -> list[tuple[int, int, Cell]]:
        """The `seq` and the seat of the last marking of each of many cells, and then that cell."""
        numbers = range(cells.bit_length() // _CELLS_PER_BLOCK + 1)
        marks = b"".join([self._blocks.get(number, _EMPTY_BLOCK) for number in numbers])
        last: Callable[[bytes, int], tuple[int, int]] = _LAST.unpack_from
        return [(*last(marks, cell * _CELL.size), cell) for cell in each(cells)]

    def marked_cells(self) -> Iterator[tuple[Cell, CellMarks]]:
        for number, block in self._blocks.items():
            for cell, marks in enumerate(_CELL.iter_unpack(block), number * _CELLS_PER_BLOCK):
                if marks[0]:
                    yield cell, CellMarks._make(marks)

    def to_bytes(self) -> bytes:
        cells = self.cells.to_bytes((self.cells.bit_length() + 7) // 8, "little")
        blocks = (_NUMBERED_BLOCK.pack(*numbered) for numbered in sorted(self._blocks.items()))
        return b"".join([_HEADER.pack(self.seq, self.seat, len(cells)), cells, *blocks])

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        seq, seat, size = _HEADER.unpack_from(stored)
        marking, end = cls(seq, seat, 0, None), _HEADER.size + size
        marking.cells = int.from_bytes(stored[_HEADER.size : end], "little")
        marking._blocks = dict(_NUMBERED_BLOCK.iter_unpack(stored[end:]))
        return marking
