"""The stock of no-guess boards, as a program reads it."""

from base64 import b64decode


def layout_of(shelf, board):
    """Rows of `*` and `.`, read as docs/api.md describes."""
    packed, cols = b64decode(board["layout"]), shelf["cols"]
    marks = "".join(".*"[packed[n // 8] >> n % 8 & 1] for n in range(shelf["rows"] * cols))
    return [marks[start : start + cols] for start in range(0, len(marks), cols)]
