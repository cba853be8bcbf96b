import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import ms_toollib
import pytest

from games.engine.state import Status
from games.replays.formats import read, replaying
from games.replays.formats.recording import Clicks
from games.replays.formats.refusals import MAX_BYTES, MAX_MOVES
from tests.formats.checks import end_of, moves_of, refused
from tests.support.replay_files import (
    ENDED_AT,
    FORMATS,
    LINES,
    LOSS,
    WIN,
    events_of,
    made,
    random_game,
)

VERSIONS = [
    *((format, {}) for format in FORMATS),
    ("rmv", {"version": 1}),
    *(("evf", {"version": version}) for version in (0, 1, 2, 4)),
]
every_format = pytest.mark.parametrize("format", FORMATS)
every_version = pytest.mark.parametrize(("format", "options"), VERSIONS, ids=str)


@every_version
def test_a_win_is_read_whole(format, options):
    recording = read(made(format, LINES, WIN, **options))

    assert recording.format == format
    assert recording.layout.to_lines() == LINES
    assert moves_of(recording) == WIN
    assert end_of(recording).status is Status.WON
    assert recording.clicks == Clicks(opens=2, flags=3, chords=1)
    assert (recording.played_at, recording.time_ms, recording.player) == (ENDED_AT, 2000, "Ada")
    assert {(0, 56, 56), (200, 32, 32), (400, 8, 8), (2000, 136, 88)} <= set(recording.pointer)


@every_version
def test_a_loss_ends_on_the_fatal_move(format, options):
    recording = read(made(format, LINES, LOSS, **options))

    assert moves_of(recording) == LOSS
    assert end_of(recording).status is Status.LOST


@pytest.mark.parametrize("format", ["avf", "rmv", "evf", "mvf"])
@pytest.mark.parametrize("seed", range(5))
def test_the_figures_are_those_that_ms_toollib_gives_for_the_file(format, seed):
    data = made(format, *random_game(random.Random(seed), 16, 30, 99, slips=0.005))
    video = getattr(ms_toollib, f"{format.title()}Video")(raw_data=data)
    video.parse()
    video.analyse()
    video.current_time = 1e8

    recording = read(data)

    assert recording.clicks == (video.left, video.right, video.double)
    assert recording.time_ms == video.rtime_ms
    assert (end_of(recording).status is Status.WON) == video.is_completed


@every_format
def test_flags_may_come_before_the_clock_starts(format):
    moves = [("flag", 0, 0, 0), ("reveal", 3, 3, 0), *WIN[-2:]]

    assert moves_of(read(made(format, LINES, moves))) == moves


@pytest.mark.parametrize("format", ["evf", "rawvf"])
def test_the_clock_starts_when_the_first_cell_opens(format):
    moves = [("flag", 0, 0, 0), ("reveal", 3, 3, 0), *WIN[-2:]]
    flag, later = events_of(moves[:1]), events_of(moves[1:])
    events = flag + [(ms + 700, *rest) for ms, *rest in later]

    recording = read(made(format, LINES, moves, events=events))

    assert moves_of(recording) == moves
    assert recording.pointer[0] == (0, 56, 56)


@every_format
def test_a_question_mark_is_a_cell_without_a_flag(format):
    # The third right click on the cell clears its mark, so the chord is safe.
    events = events_of([*WIN[:4], ("flag", 0, 1, 1000), *WIN[4:]])
    converted = {"program": "Arbiter"} if format == "evf" else {}

    recording = read(made(format, LINES, WIN, events=events, marks=True, **converted))

    assert moves_of(recording) == WIN
    assert recording.clicks.flags == 4


def test_question_marks_are_named_when_the_game_fails_with_them():
    again = [("flag", 0, 0, 950), ("flag", 0, 0, 1000)]
    events = events_of([*WIN[:4], *again, *WIN[4:]])

    assert read(made("rmv", events=events)).time_ms == 2000
    assert refused(made("rmv", events=events, marks=True)).code == "question_marks"


@pytest.mark.parametrize("format", ["avf", "rawvf"])
def test_a_click_with_shift_is_a_chord(format):
    shifted = [(1300, "sc", 8, 24), (1300, "lr", 8, 24)]
    events = [*events_of(WIN[:4]), *shifted, *events_of(WIN[5:])]

    assert moves_of(read(made(format, events=events))) == WIN


@every_format
def test_a_click_off_the_board_is_no_move(format):
    outside = [(1400, name, 400, 8) for name in ("lc", "lr", "mc", "mr")]

    recording = read(made(format, events=[*events_of(WIN[:5]), *outside, *events_of(WIN[5:])]))

    assert moves_of(recording) == WIN
    assert recording.clicks == Clicks(opens=3, flags=3, chords=1)


@pytest.mark.parametrize("format", ["evf", "rawvf"])
def test_a_whole_file_of_an_unfinished_game_is_read(format):
    recording = read(made(format, LINES, WIN[:3]))

    assert moves_of(recording) == WIN[:3]
    assert end_of(recording).status is Status.PLAYING


@pytest.mark.parametrize("format", ["avf", "rmv", "mvf"])
def test_other_formats_hold_only_ended_games(format):
    assert refused(made(format, LINES, WIN[:3])).code == "does_not_replay"


@every_version
def test_a_name_that_is_not_utf8_does_not_lose_the_game(format, options):
    recording = read(made(format, player=b"Jos\xe9", **options))

    assert moves_of(recording) == WIN
    assert recording.player in ("José", "")


@pytest.mark.parametrize("format", ["avf", "evf", "mvf"])
def test_a_name_in_gbk_is_read(format):
    assert read(made(format, player="王小明".encode("gbk"))).player == "王小明"


@every_format
def test_a_name_is_cleaned_and_cut_short(format):
    assert read(made(format, player="A\x1bd\u202ea\t" + "x" * 90)).player == "Ada " + "x" * 60


@every_format
@pytest.mark.parametrize(
    "when", [datetime(1980, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC)]
)
def test_a_date_from_a_wrong_clock_is_left_out(format, when):
    assert read(made(format, ended_at=when)).played_at is None


@every_format
def test_a_game_may_end_in_the_next_year(format):
    when = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(seconds=1)

    assert read(made(format, ended_at=when)).played_at == when


def test_an_early_arbiter_has_a_name_but_no_year():
    recording = read(made("avf", version=45))

    assert (moves_of(recording), recording.player, recording.played_at) == (WIN, "Ada", None)


@pytest.mark.parametrize("program", ["Arbiter", "Viennasweeper", "Unheard Of"])
def test_an_evf_has_its_date_whichever_program_wrote_it(program):
    recording = read(made("evf", program=program))

    assert (recording.program, recording.played_at) == (program, ENDED_AT)


def test_a_clone_file_may_have_lost_its_credits():
    assert moves_of(read(bytes(7) + made("mvf")[74:])) == WIN


def test_a_long_pointer_is_thinned_evenly():
    moves = [WIN[0], ("reveal", 0, 0, 60_000)]
    gliding = [(ms, "mv", ms % 100, 5) for ms in range(1, 60_000)]
    events = [*events_of(moves[:1]), *gliding, *events_of(moves[1:])]

    times = [ms for ms, _, _ in read(made("rmv", LINES, moves, events=events)).pointer]

    assert (len(times), times[0], times[-1]) == (replaying.MAX_POINTS, 0, 60_000)
    assert {later - sooner for sooner, later in pairwise(times)} <= {3, 4}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (bytes(MAX_BYTES + 1), "too_large"),
        (bytes(1000), "not_a_replay"),
        (b"Dear diary, today I swept.\n" * 9, "not_a_replay"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not_a_replay"),
        (b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "not_a_replay"),
        (bytes((5, 5, 0, 1, 2, 2)), "layout_only"),
        (made("mvf").replace(b"2004-2005", b"2004-2007"), "old_clone"),
        (b"\x08\x08\0\x0a" + bytes(n for m in range(10) for n in divmod(m, 8)) * 9, "old_clone"),
        (b"\x05" + made("evf")[1:], "newer_version"),
        (b"*rmv\0\x03" + made("rmv")[6:], "newer_version"),
        (made("evf", LINES, [("flag", 0, 0, 0)]), "nothing_opened"),
        (made("rawvf", LINES, [("flag", 0, 0, 0)]), "nothing_opened"),
        (b"\0\x0a\x01" + made("avf")[3:], "other_mode"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, code):
    error = refused(data)

    assert error.code == code
    assert str(error)[0].isupper() and str(error).endswith(".")


@every_version
def test_a_file_cut_anywhere_in_its_events_is_refused_as_cut_off(format, options):
    data = made(format, **options)

    for size in len(data) // 2, len(data) * 2 // 3:
        assert "cut off" in str(refused(data[:size]))


@pytest.mark.parametrize(
    ("format", "mode", "name"),
    [
        ("evf", 2, "cheat"),
        ("evf", 7, "weak solvable"),
        ("evf", 12, "recursive"),
        ("rmv", 3, "density"),
        ("mvf", 4, "cheat"),
        ("rawvf", "Lucky", "lucky"),
        ("rawvf", "Density", "density"),
    ],
)
def test_another_mode_is_refused_by_name(format, mode, name):
    error = refused(made(format, mode=mode))

    assert error.code == "other_mode" and name in str(error)


@pytest.mark.parametrize(
    ("format", "mode"), [("evf", 1), ("evf", 5), ("rmv", 1), ("mvf", 3), ("rawvf", "UPK")]
)
def test_a_known_board_and_a_no_guess_layout_are_the_ordinary_rules(format, mode):
    assert moves_of(read(made(format, mode=mode))) == WIN


@every_format
@pytest.mark.parametrize(("rows", "cols"), [(4, 9), (101, 9), (9, 101)])
def test_a_board_past_our_limits_is_refused(format, rows, cols):
    lines = ["*".ljust(cols, "."), *["." * cols] * (rows - 1)]

    error = refused(made(format, lines, [("reveal", 3, 3, 0)]))

    assert error.code == "board_limits" and "5 to 100" in str(error)


def test_moves_are_counted_up_to_the_limit():
    def file_of(count):
        events = events_of([WIN[0]] * (count - 1) + [("reveal", 0, 0, 0)])
        return made("rmv", LINES, [WIN[0], ("reveal", 0, 0, 0)], events=events)

    assert len(read(file_of(MAX_MOVES)).actions) == MAX_MOVES
    assert refused(file_of(MAX_MOVES + 1)).code == "too_many_moves"


@pytest.mark.parametrize("format", ["rmv", "evf", "mvf"])
def test_a_claimed_win_must_be_won(format):
    events = events_of([*LOSS[:2], ("chord", 1, 0, 2000)])

    assert refused(made(format, LINES, WIN, events=events)).code == "does_not_replay"


@pytest.mark.parametrize("format", ["evf", "rawvf"])
def test_a_claimed_time_must_be_that_of_the_moves(format):
    error = refused(made(format, events=events_of([*WIN[:-1], ("reveal", 5, 8, 2500)])))

    assert error.code == "does_not_replay"
    assert "should take 2.000 seconds, and takes 2.500" in str(error)


@pytest.mark.parametrize("last_ms", [1991, 2009])
def test_the_stated_time_stands_when_the_last_click_is_a_rounding_away(last_ms):
    events = events_of([*WIN[:-1], ("reveal", 5, 8, last_ms)])

    assert moves_of(read(made("evf", events=events))) == WIN
