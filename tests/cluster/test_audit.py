"""The storm's audit passes a sound record, and fails each kind of bad one."""

from types import SimpleNamespace

import pytest

from games.engine import checkpoint, packing
from games.engine.layout import Layout
from games.engine.rules import fold
from games.engine.state import Action, Kind, LoggedMove, State
from tests.cluster.audit import Stored, complaints

LAYOUT = Layout.from_lines(["*....", ".....", ".....", ".....", "....*"])
START = State(LAYOUT.grid, 2, layout=LAYOUT)
LOG = [LoggedMove(f"m{cell}", Action(Kind.FLAG, cell)) for cell in range(4)]
SENT = {f"m{col}": {"type": "flag", "row": 0, "col": col} for col in range(4)}
PLAYER = SimpleNamespace(sent=SENT, answered=list(SENT))


def checkpoint_after(length):
    return checkpoint.dump(fold(START, (move.action for move in LOG[:length])))


def rows_from(position):
    return {at: packing.encode(move) for at, move in enumerate(LOG) if at >= position}


PACK = packing.pack(LOG[:3])
HALF_PACKED = Stored(4, rows_from(2), PACK, [(2, checkpoint_after(2))], [(3, PACK)])
ELSEWHERE = LoggedMove("m0", Action(Kind.FLAG, 9))


def test_a_log_that_is_half_packed_is_sound():
    assert list(complaints(HALF_PACKED, START, [PLAYER])) == []


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"pack": packing.pack(LOG[:1])}, "has holes"),
        ({"pack": packing.pack([LOG[0], LOG[0]])}, "2 answered moves are not in the log once"),
        ({"pack": packing.pack([LOG[1], LOG[0]])}, "out of order"),
        ({"pack": packing.pack([ELSEWHERE, LOG[1]])}, "logged as another"),
        ({"packs": [(3, packing.pack(LOG[:2]))]}, "packed as other moves"),
        ({"checkpoints": [(2, checkpoint_after(3))]}, "checkpoint at 2 is not the fold"),
        ({"checkpoints": [(5, checkpoint_after(4))]}, "checkpoint at 5 is not the fold"),
    ],
)
def test_damage_is_complained_of(damage, complaint):
    found = list(complaints(HALF_PACKED._replace(**damage), START, [PLAYER]))

    assert any(complaint in each for each in found), found
