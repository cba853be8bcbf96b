import pytest

from games.engine.layout import Layout
from games.replays.formats import is_layout, read_layout, write
from games.replays.formats.recording import Played, Unreadable
from tests.support.replay_files import ENDED_AT, FORMATS, LINES, made

MBF = bytes((9, 6, 0, 4, 0, 0, 2, 0, 8, 4, 7, 5))


def written(lines):
    return write("mbf", Played(Layout.from_lines(lines), [], 0, ENDED_AT, ""))


def test_a_layout_is_the_width_the_height_the_count_and_each_mine():
    assert written(LINES) == MBF
    assert is_layout(MBF)
    assert read_layout(MBF).to_lines() == LINES


def test_the_count_may_need_both_of_its_bytes():
    lines = ["*." * 50] * 100

    assert read_layout(written(lines)).to_lines() == lines


@pytest.mark.parametrize(
    "data",
    [b"", bytes(4), MBF[:-1], MBF + b"\0", b"RawV".ljust(61_104), *map(made, FORMATS)],
    ids=len,
)
def test_nothing_else_is_taken_for_a_layout(data):
    assert not is_layout(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (MBF[:-1], "not a whole one"),
        (bytes((4, 6, 0, 1, 0, 0)), "5 to 100 columns, not 4"),
        (bytes((9, 101, 0, 1, 0, 0)), "5 to 100 rows, not 101"),
        (bytes((9, 6, 0, 1, 9, 0)), "off the board"),
        (bytes((9, 6, 0, 1, 0, 6)), "off the board"),
        (bytes((9, 6, 0, 2, 1, 1, 1, 1)), "twice"),
        (bytes((9, 6, 0, 0)), "mines, not 0"),
        (written(["*****"] * 5), "mines, not 25"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_layout_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_layout(data)
