"""What a board looks like: the only way from a state to characters that may be shown."""

from games.engine.grid import Cells, as_bytes, first, spans
from games.engine.state import State, Status

HIDDEN = "#"
FLAG = "F"
HIT = "X"
MINE = "*"
WRONG_FLAG = "W"


def picture(state: State, *, sealed: bool = False) -> list[str]:
    """The board's rows. A lost board that is `sealed` keeps its other mines to itself."""
    if state.status is Status.PAUSED:
        return state.grid.lines(HIDDEN * state.grid.size)
    return state.grid.lines(_faces(state, state.grid.everything, sealed))


def runs(state: State, cells: Cells, *, sealed: bool = False) -> list[tuple[int, int, str]]:
    """The look of `cells`, as (row, col, characters) along rows."""
    if sealed and state.status is Status.LOST:
        # Naming a cell as changed would give it away, whatever character it came with.
        cells &= state.opened | state.hit
    if not cells:
        return []
    cols = state.grid.cols
    faces, offset = _faces(state, cells, sealed), first(cells)
    found = []
    for start, stop in spans(cells):
        while start < stop:
            row, col = divmod(start, cols)
            end = min(stop, (row + 1) * cols)
            found.append((row, col, faces[start - offset : end - offset]))
            start = end
    return found


def _faces(state: State, cells: Cells, sealed: bool) -> str:
    """One character per index from the first of `cells` to the last; only theirs are right."""
    offset, end = first(cells), cells.bit_length()
    layout = state.layout
    count = end - offset
    # With a byte for each cell in one integer, a mark is painted on all of its cells at once.
    text = layout.numbers[offset:end] if layout else HIDDEN * count
    faces = int.from_bytes(text.encode(), "little")
    for mark, marked in _marks(state, sealed):
        if marked := marked & cells:
            ones = int.from_bytes(as_bytes(marked >> offset), "little")
            faces = faces & ~(ones * 0xFF) | ones * ord(mark)
    return faces.to_bytes(count, "little").decode()


def _marks(state: State, sealed: bool) -> list[tuple[str, Cells]]:
    """Everything that is not an open number. A later mark covers an earlier one."""
    marks = [(HIDDEN, state.closed), (FLAG, state.flags)]
    if layout := state.layout:
        if state.status is Status.WON:
            marks.append((FLAG, layout.mines))
        elif state.status is Status.LOST and not sealed:
            marks.append((MINE, layout.mines & ~state.flags))
            marks.append((WRONG_FLAG, state.flags & layout.safe))
    return [*marks, (HIT, state.hit)]
