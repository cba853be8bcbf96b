"""An ended game move by move, as the routes tell it. Other processes import this: no Django."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from games.engine import rules
from games.engine.grid import Cells, each, first
from games.engine.layout import Layout
from games.engine.picture import picture, runs
from games.engine.state import Action, Kind, State

if TYPE_CHECKING:
    from games.core.shapes import Move, Replay, ReplayMove
    from games.replays.shapes import Timeline, TimelineHead, TimelineMove


def timeline(start: State, actions: Iterable[Action], head: TimelineHead) -> Timeline:
    state, progress = start, _Progress(start.layout)
    solved_at_start = progress.after(start.opened)
    moves: list[TimelineMove] = []
    for action in shown(actions):
        state, changed = rules.play(state, action)
        cells, solved = runs(state, changed), progress.after(state.opened)
        moves.append({**_move(start, action), "cells": cells, "solved_bbbv": solved})
    return {
        **head,
        "start": {"board": picture(start), "solved_bbbv": solved_at_start},
        "moves": moves,
    }


def replay(
    start: State, actions: Iterable[Action], opening: Replay, usernames: Mapping[int, str]
) -> Replay:
    """`opening` is the replay of the game before its first move."""
    moves: list[ReplayMove] = [
        {"by": usernames[action.seat], **_move(start, action)}
        for action in not_overtaken(start, actions)
    ]
    return {**opening, "moves": opening["moves"] + moves}


def shown(actions: Iterable[Action]) -> Iterator[Action]:
    """Giving up is not a move to be shown."""
    return (action for action in actions if action.kind is not Kind.ABANDON)


def not_overtaken(state: State, actions: Iterable[Action]) -> Iterator[Action]:
    """The moves that play out the same by the plain rules, which know nothing of lag."""
    for action in shown(actions):
        if not rules.is_overtaken(state, action):
            yield action
        if state.cooperative:  # Nobody overtakes a lone player, whatever the board is like.
            state = rules.play(state, action).state


def _move(state: State, action: Action) -> Move:
    row, col = (None, None) if action.cell is None else state.grid.position(action.cell)
    return {
        "seat": action.seat,
        "kind": action.kind.value,
        "row": row,
        "col": col,
        "elapsed_ms": action.elapsed_ms,
    }


class _Progress:
    """`Layout.solved_bbbv` move after move, looking only at the openings that a move touches."""

    def __init__(self, layout: Layout | None) -> None:
        openings = layout.openings if layout else []
        self._opening_at = {cell: area for area in openings for cell in each(area)}
        self._empty = layout.empty if layout else 0
        self._lone_numbers = layout.safe & ~layout.grid.spread(layout.empty) if layout else 0
        self._opened = self._solved = 0

    def after(self, opened: Cells) -> int:
        if fresh := opened ^ self._opened:
            self._opened = opened
            self._solved += (fresh & self._lone_numbers).bit_count()
            fresh &= self._empty
            while fresh:
                area = self._opening_at[first(fresh)]
                self._solved += area & opened == area
                fresh &= ~area
        return self._solved
