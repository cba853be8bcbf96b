"""Which boards exist: the presets, and the bounds of a custom board."""

from typing import NamedTuple

from games.engine.grid import Grid, grid_of

MIN_SIDE = 5
MAX_SIDE = 100
CUSTOM = "custom"


class InvalidBoard(ValueError):
    """The message is fit to show to whoever asked for the board."""


class Difficulty(NamedTuple):
    key: str
    label: str
    rows: int
    cols: int
    mines: int
    # Easier layouts are dealt again, so that no lucky click tops a leaderboard.
    min_bbbv: int = 0

    @property
    def grid(self) -> Grid:
        return grid_of(self.rows, self.cols)


PRESETS = {
    difficulty.key: difficulty
    for difficulty in (
        Difficulty("beginner", "Beginner", 9, 9, 10, min_bbbv=5),
        Difficulty("intermediate", "Intermediate", 16, 16, 40, min_bbbv=30),
        Difficulty("expert", "Expert", 16, 30, 99, min_bbbv=100),
        Difficulty("easy", "Easy", 10, 10, 10, min_bbbv=5),
        Difficulty("hard", "Hard", 100, 100, 60, min_bbbv=5),
        Difficulty("dense-introductory", "Dense introductory", 5, 5, 6, min_bbbv=5),
        Difficulty("dense-beginner-1", "Dense beginner 1", 10, 15, 37, min_bbbv=5),
        Difficulty("dense-beginner-2", "Dense beginner 2", 15, 25, 93, min_bbbv=5),
        Difficulty("dense-intermediate", "Dense intermediate", 20, 45, 225, min_bbbv=5),
        Difficulty("dense-advanced", "Dense advanced", 40, 45, 450, min_bbbv=5),
    )
}


def in_the_order_offered() -> list[Difficulty]:
    """The three classic boards, and then the rest from the easiest: by their share of mines."""
    classic, rest = list(PRESETS.values())[:3], list(PRESETS.values())[3:]
    return classic + sorted(rest, key=lambda board: (board.mines / board.grid.size, board.mines))


def preset(key: str) -> Difficulty:
    if key not in PRESETS:
        raise InvalidBoard(f"The difficulty must be one of: {', '.join(PRESETS)}.")
    return PRESETS[key]


def custom(rows: int, cols: int, mines: int | None = None) -> Difficulty:
    for name, side in ("rows", rows), ("columns", cols):
        if not MIN_SIDE <= side <= MAX_SIDE:
            raise InvalidBoard(f"A board has {MIN_SIDE} to {MAX_SIDE} {name}, not {side}.")
    cells = rows * cols
    if mines is None:
        mines = cells // 4
    if not 1 <= mines < cells:
        raise InvalidBoard(f"A {rows}x{cols} board takes 1 to {cells - 1} mines, not {mines}.")
    return Difficulty(CUSTOM, "Custom", rows, cols, mines)


def stored(key: str, rows: int, cols: int, mines: int) -> Difficulty:
    """A board that was checked when it was chosen. Its size stands, whatever the preset is now."""
    named = PRESETS.get(key) or Difficulty(CUSTOM, "Custom", rows, cols, mines)
    return named._replace(rows=rows, cols=cols, mines=mines)
