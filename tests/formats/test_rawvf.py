from datetime import UTC, datetime

import pytest

from games.replays.formats import read
from games.replays.formats.recording import Clicks
from tests.formats.checks import moves_of, refused
from tests.support.replay_files import LINES, WIN, made

BOARD = "Width: 9\nHeight: 6\nBoard:\n" + "\n".join(LINES).replace(".", "0")
OPENING = "0.00 lc (56 56)\n0.00 lr (56 56)"
LAST_CLICK = "2.00 lc (136 88)\n2.00 lr (136 88)"
FLAG = "0.40 rc (8 8)\n0.45 rr (8 8)"
CHORDED = [WIN[0], WIN[1], WIN[4], WIN[5]]


def text(*events, options=""):
    return "\n".join([options, BOARD, *events, ""]).encode()


def won(options=""):
    return text(OPENING, "1.00 lc (24 8)\n1.00 lr (24 8)", LAST_CLICK, options=options)


@pytest.mark.parametrize(
    ("chord", "options"),
    [
        (f"{FLAG}\n1.2 lc (8 24)\n1.2 rc (8 24)\n1.3 rr (8 24)\n1.4 lr (24 8)", ""),
        (f"{FLAG}\n1.2 rc (8 24)\n1.2 lc (8 24)\n1.3 lr (8 24)\n1.4 rr (8 24)", ""),
        ("0.4 rc (8 8)\n1.2 lc (8 24)\n1.3 lr (8 24)\n1.4 rr (8 24)", ""),
        (f"{FLAG}\n1.2 mc (40 24)\n1.3 mr (8 24)", ""),
        (f"{FLAG}\n1.2 lc (8 24)\n1.3 lr (8 24)", "SuperClick: On"),
    ],
    ids=["left first", "right first", "1.5 click", "middle button", "left click"],
)
def test_each_way_to_chord_is_one_chord(chord, options):
    recording = read(text(OPENING, chord, LAST_CLICK, options=options))

    assert moves_of(recording) == CHORDED
    assert recording.clicks == Clicks(opens=2, flags=1, chords=1)


def test_positions_follow_the_size_of_a_square():
    clicks = [(0, 112, 112), (1, 63, 31), (2, 256, 160)]
    events = [f"{at}.0 {name} ({x} {y})" for at, x, y in clicks for name in ("lc", "lr")]

    recording = read(text(*events, options="SquareSize: 32"))

    assert [move[1:3] for move in moves_of(recording)] == [(3, 3), (0, 1), (5, 8)]
    assert recording.pointer == [(0, 56, 56), (1000, 31, 15), (2000, 128, 80)]


def test_what_comes_before_the_start_is_at_time_0():
    early = "-2.5 rc (8 8)\n-2.4 rr (8 8)\n-1.0 lc (8 8)\n-0.9 lr (8 8)\n"
    early += "-0.5 rc (40 8)\n-0.4 rr (40 8)\n-0.044 lc (56 56)\n0.000 lr (56 56)"

    recording = read(text(early, "1.3 mc (8 24)\n1.3 mr (8 24)", LAST_CLICK))

    assert moves_of(recording) == [("flag", 0, 0, 0), ("flag", 0, 2, 0), WIN[0], *WIN[4:]]


def test_the_first_press_may_be_missing():
    assert read(won().replace(b"0.00 lc (56 56)\n", b"")) == read(won())


def test_the_pointer_may_leave_the_board():
    recording = read(won().replace(b"1.00 lc", b"0.5 mv (-20 300) (lr)\n1.00 lc"))

    assert (500, -20, 300) in recording.pointer


def test_events_of_the_board_and_the_game_are_passed_over():
    told = b"number0 4 4\nCell opened (Number 1) 2 2\n0.000 Solved 3BV: 1 of 3\n0.1 sx 4\n1.00 lc"
    data = won().replace(b"0.00 lc", b"Events:\n0.000 start\n0.00 lc").replace(b"1.00 lc", told)

    assert read(data + b"2.000 won\nflag 1 1\n") == read(won())


def test_question_marks_can_be_switched_on_in_a_game():
    thrice = "\n".join(["0.5 rc (24 8)\n0.5 rr (24 8)"] * 3)

    recording = read(won().replace(b"1.00 lc", f"0.2 mt\n{thrice}\n1.00 lc".encode()))

    assert [move[0] for move in moves_of(recording)[1:-1]] == ["flag", "unflag", "reveal"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \t\n\n").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_file_is_read_however_it_was_saved(saved):
    data = made("rawvf", player="José")

    assert read(saved(data.decode())) == read(data)


@pytest.mark.parametrize(
    "stamp",
    [
        "2018-04-17T19:45:57",
        "2018-04-17 19:45:57",
        "2018-04-17T21:45:57+02:00",
        "17.4.2018.19:45:57:5000",
        "1523994357",
    ],
)
def test_each_programs_timestamp_is_the_start(stamp):
    assert read(won(f"Timestamp: {stamp}")).played_at == datetime(2018, 4, 17, 19, 45, 59, 0, UTC)


@pytest.mark.parametrize("stamp", ["", "2007-04-?? 19:45:57", "9" * 5000, "9999-12-31T23:59:59"])
def test_a_timestamp_that_makes_no_sense_is_left_out(stamp):
    assert read(won(f"Timestamp: {stamp}")).played_at is None


@pytest.mark.parametrize(
    "options",
    [
        "Time: 2,00",
        "Time: 3.00",
        "BBBV: \nTime: ",
        "Status: won\n3BV: 3\nSolved3BV: 3",
        "Program: Minesweeper Arbiter \nLevel: Custom\nMode: Density",
        "Level: Expert\nMode: Classic NG",
    ],
)
def test_what_converters_write_is_read(options):
    assert read(won(options)).time_ms == 2000


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (won("Level: Marathon"), "other_mode", "marathon"),
        (won("Lives: 3"), "other_mode", "several lives"),
        (won("SuperFlag: on"), "other_mode", "superflag"),
        (won("Mines: 5"), "damaged", "holds 4 mines, and it says 5"),
        (won("Mines: many"), "damaged", '"many"'),
        (won("Mines: 0"), "board_limits", "1 to 53 mines"),
        (won("Width: 8"), "damaged", "line 5 is not a row of 8 cells"),
        (won().replace(b"1.00 lc (24 8)", b"1.00 lc (24)"), "damaged", "line 13 is not an event"),
        (won().replace(b"Board:", b""), "damaged", "Board:"),
        (won().replace(b"2.00", b"9999999.00"), "damaged", "weeks"),
        (won("Status: loss") + b"2.0 won", "damaged", "disagree"),
        (won("Status: loss"), "does_not_replay", "should be lost, and is won"),
        (won("3BV: 4"), "does_not_replay", "3BV should be 4, and is 3"),
        (won("Solved3BV: 2"), "does_not_replay", "solved 3BV should be 2, and is 3"),
        (text(OPENING, "1.0 won"), "does_not_replay", "should be won, and is unfinished"),
        (text(OPENING, options="Status: nonstandard"), "cut_off", "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, code, cause):
    error = refused(data)

    assert error.code == code and cause in str(error)


@pytest.mark.parametrize("moves", [WIN, WIN[:3]], ids=["won", "unfinished"])
def test_a_cut_at_any_byte_of_the_board_or_the_events_is_seen(moves):
    data = made("rawvf", LINES, moves).rstrip()
    sizes = range(data.index(b"Board:") + len("Board:"), len(data))

    assert {refused(data[:size]).code for size in sizes} == {"cut_off"}
