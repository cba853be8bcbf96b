"""Turns presses and releases into moves.

ms_toollib's model of the mouse decides what is a click and what is a chord, for every format, so
that clicks are counted as other programs count them. It plays its own board as it goes, and our
engine has to arrive at the same one.
"""

from typing import Any

import ms_toollib

from games.engine import rules
from games.engine.grid import Cell, cells_of
from games.engine.state import Action, Kind, State, Status
from games.replays.formats.recording import Clicks
from games.replays.formats.refusals import MAX_MOVES, refusal
from games.replays.formats.transcript import Event, Transcript

_NO_BUTTON, _LEFT_BUTTON = 1, 4  # of its `mouse_state`
_HIDDEN = 10  # on its board, where open numbers are less


class Mouse:
    def __init__(self, transcript: Transcript) -> None:
        layout, grid = transcript.layout, transcript.layout.grid
        self.state = State(grid, layout.mines.bit_count(), layout=layout)
        self.actions: list[Action] = []
        """Timed by the file's own clock."""
        self.started_ms: int | None = None
        self.before_last_move = self.state
        self.used_question_marks = False

        numbers = [
            -1 if layout.mines >> cell & 1 else int(number)
            for cell, number in enumerate(layout.numbers)
        ]
        rows = [numbers[start : start + grid.cols] for start in range(0, grid.size, grid.cols)]
        self._model: Any = ms_toollib.MinesweeperBoard(rows)
        self._pixels = transcript.cell_pixels
        self._marks_are_on = transcript.question_marks
        self._left_click_chords = transcript.left_click_chords
        self._questioned: set[Cell] = set()
        self._shift_is_held = False
        self._is_untouched = True

    @property
    def clicks(self) -> Clicks:
        return Clicks(self._model.left, self._model.right, self._model.double)

    def boards_agree(self) -> bool:
        faces = (face for row in self._model.game_board for face in row)
        return self.state.opened == cells_of(n for n, face in enumerate(faces) if face < _HIDDEN)

    def take(self, event: Event) -> None:
        if event.name == "mt":
            self._marks_are_on = not self._marks_are_on
            return
        grid = self.state.grid
        row, col = event.y // self._pixels, event.x // self._pixels
        cell = grid.cell(row, col) if 0 <= row < grid.rows and 0 <= col < grid.cols else None
        for name, target in self._steps(event.name, cell):
            before = self.clicks
            place = (grid.rows, grid.cols) if target is None else (row, col)
            self._model.step(name, place)
            if target is not None and (kind := self._kind(before, name, target)):
                self._play(Action(kind, target, event.ms))
        self._is_untouched = False

    def _steps(self, name: str, cell: Cell | None) -> list[tuple[str, Cell | None]]:
        """The event, put in terms that the model knows. None is a place off the board."""
        if name in ("lc", "sc"):
            self._shift_is_held = name == "sc"
            return [("lc", cell)]
        if cell is None:
            return [] if name in ("mr", "m") else [(name, None)]  # It would abort on those.
        buttons, state = self._model.mouse_state, self.state
        if name == "lr" and self._is_untouched:  # Some recordings begin with the clock.
            return [("lc", cell), ("lr", cell)]
        if name == "lr" and buttons == _LEFT_BUTTON:
            if self._shift_is_held or (self._left_click_chords and state.opened >> cell & 1):
                return [("cc", cell), ("lr", cell), ("rr", cell)]
            if state.status is Status.READY and state.flags >> cell & 1:
                return [("lr", None)]  # It would go on believing that the button is down.
        if name == "rc" and buttons == _NO_BUTTON and cell in self._questioned:
            self._questioned.remove(cell)
            return [("rc", None)]  # It clears a mark that neither board shows.
        return [(name, cell)]

    def _kind(self, before: Clicks, name: str, cell: Cell) -> Kind | None:
        after, state = self.clicks, self.state
        if after.chords > before.chords:
            return Kind.CHORD
        if after.opens > before.opens:
            return Kind.REVEAL
        # The count falls to 0 when the last flag is lifted before the game has begun.
        if name in ("rc", "r", "pf") and (after.flags > before.flags or not after.flags):
            if state.flags >> cell & 1 and after.flags != before.flags:
                return Kind.UNFLAG
            if state.closed >> cell & 1 and after.flags:
                return Kind.FLAG
        return None

    def _play(self, action: Action) -> None:
        if len(self.actions) == MAX_MOVES:
            raise refusal("too_many_moves")
        self.actions.append(action)
        self.before_last_move, self.state = self.state, rules.play(self.state, action).state
        if self.started_ms is None and self.state.status is not Status.READY:
            self.started_ms = action.elapsed_ms
        if action.kind is Kind.UNFLAG and self._marks_are_on and action.cell is not None:
            # A cell with a question mark opens like any other, so to us it is merely unflagged.
            self._questioned.add(action.cell)
            self.used_question_marks = True
