import pytest

from games.engine import rules
from games.engine.state import State
from games.replays.formats import read
from games.replays.formats.recording import Unreadable


def moves_of(recording):
    position = recording.layout.grid.position
    return [(move.kind.value, *position(move.cell), move.elapsed_ms) for move in recording.actions]


def start_of(layout):
    return State(layout.grid, layout.mines.bit_count(), layout=layout)


def end_of(recording):
    return rules.fold(start_of(recording.layout), recording.actions)


def refused(data):
    with pytest.raises(Unreadable) as caught:
        read(data)
    return caught.value
