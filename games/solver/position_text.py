"""JSMinesweeper's `.mine` text: a line such as `30x16x99`, width first, and then the rows."""

import re

from games.engine.picture import FLAG, HIDDEN, MINE

_SIZE = re.compile(r"\s*(\d{1,9})\s*x\s*(\d{1,9})\s*x\s*(\d{1,9})\s*", re.IGNORECASE)
# JSMinesweeper too takes a shown mine as hidden, and M as a flag.
_FACES = {"H": HIDDEN, "F": FLAG, "M": FLAG, "?": MINE} | {digit: digit for digit in "012345678"}


class Malformed(ValueError):
    """The message names the line, and is fit to show to whoever wrote it."""


def is_position(text: str) -> bool:
    return _SIZE.match(text) is not None


def read(text: str) -> tuple[list[str], int]:
    """The board in our own characters, and its total number of mines."""
    numbered = enumerate(text.splitlines(), start=1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    size = _SIZE.fullmatch(lines[0][1]) if lines else None
    if size is None:
        raise Malformed("The first line must be the width, height and mines, such as 30x16x99.")
    width, height, mines = map(int, size.groups())

    rows = lines[1 : 1 + height]
    board = [_row(number, line, width) for number, line in rows]
    # A note may follow the board, but one more row means that the height is wrong.
    extra = [line for _, line in lines[1 + height :] if set(line.upper()) <= set(_FACES)]
    if (count := len(rows) + len(extra)) != height:
        raise Malformed(f"The first line gives a height of {height}, but there are {count} rows.")
    return board, mines


def _row(number: int, line: str, width: int) -> str:
    for face in line:
        if face.upper() not in _FACES:
            raise Malformed(f"Line {number} holds {face!r}, which is not 0 to 8, H, F or ?.")
    if len(line) != width:
        raise Malformed(
            f"Line {number} has {len(line)} cells, but the first line gives a width of {width}."
            " It reads width x height x mines."
        )
    return "".join(_FACES[face.upper()] for face in line)
