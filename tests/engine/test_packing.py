import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import packing
from games.engine.state import Action, Kind, LoggedMove

moves = st.builds(
    LoggedMove,
    st.text(max_size=32) | st.text("a-0019٣\n", max_size=32),
    st.builds(
        Action,
        st.sampled_from(Kind),
        st.none() | st.integers(0, 9999),
        st.integers(0, 2**63 - 1),
        st.integers(0, 63),
        st.none() | st.integers(0, 2**31 - 1),
    ),
)
LONG = [LoggedMove(f"m{n}", Action(Kind.FLAG, n % 81, 7 * n)) for n in range(2500)]


@given(st.lists(moves))
def test_any_moves_come_back_as_they_went_in(log):
    assert list(packing.unpack(packing.pack(log))) == log


@pytest.mark.parametrize("start", [0, 1, 999, 1000, 1001, 2499, 2500, 4000])
@pytest.mark.parametrize("stop", [0, 1000, 1001, 2500, 9000, None])
def test_any_stretch_can_be_read_by_itself(start, stop):
    rows = packing.unpack_rows(packing.pack(LONG), start, stop)

    assert list(map(packing.decode, rows)) == LONG[start:stop]


def test_a_value_that_has_been_stored_still_reads_the_same():
    stored = bytes.fromhex(
        "016b000000789c358c4b0a80300c44ef92f514d2aa886769bba8b62a582a088ac737fe16c9cb4c32b19696ea"
        "540472e476e6d43927e2f3c8c36a943d67bc104d5b3a52c8b21de6758bc231874910fa50e25aee4ccda835da"
        "3fc2d00d4b935286f9710c18f7f43d37efadbf00843a2880"
    )

    assert list(packing.unpack(stored)) == [
        ("k3x-1", Action(Kind.REVEAL, 40)),
        ('"é\\', Action(Kind.CHORD, 41, 1500, 2, 1)),
        ("k3x-2", Action(Kind.FLAG, 7, 1600, 0, 3)),
        ("", Action(Kind.ABANDON, None, 1400)),
    ]


@pytest.mark.parametrize(
    "damage", [lambda v: v[:-1], lambda v: v[:40] + b"?" + v[41:], lambda v: b"\x02" + v[1:]]
)
def test_a_damaged_value_is_not_read(damage):
    with pytest.raises(packing.Damaged):
        list(packing.unpack(damage(packing.pack(LONG))))
