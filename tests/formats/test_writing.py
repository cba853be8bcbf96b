import pickle
import random
from datetime import timedelta

import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sweeping_view.evf import EVFReplay

from games.engine import rules
from games.engine.grid import each
from games.engine.layout import Layout
from games.engine.state import CLICKS, Action, Status
from games.replays.formats import read, write
from games.replays.formats.recording import Played, Unwritable
from tests.formats.checks import end_of, moves_of, start_of
from tests.support.replay_files import ENDED_AT, LINES, LOSS, WIN, actions_of, random_game

both_formats = pytest.mark.parametrize("format", ["evf", "rawvf"])


def played(lines=LINES, moves=WIN, **changes):
    layout = Layout.from_lines(lines)
    game = Played(layout, actions_of(layout, moves), moves[-1][3], ENDED_AT, "Ada")
    return game._replace(**changes)


@st.composite
def games(draw):
    """Any clicks at all, on a game that is won, lost or given up."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = draw(st.integers(5, 9)), draw(st.integers(5, 12))
    lines, _ = random_game(rng, rows, cols, draw(st.integers(1, 12)))
    layout = Layout.from_lines(lines)
    state, actions, ms = start_of(layout), [], 0
    length, is_careful = draw(st.sampled_from([3, 20, 2000])), draw(st.booleans())
    while not state.ended and (len(actions) < length or state.status is Status.READY):
        cell = rng.choice([rng.randrange(rows * cols), rng.randrange(3)])
        now = ms + rng.randrange(999) * (state.status is Status.PLAYING)
        action = Action(rng.choice(CLICKS), cell, now)
        after = rules.play(state, action).state
        if not (is_careful and after.hit):
            state, ms = after, now
            actions.append(action)
    time_ms = ms if state.ended else ms + draw(st.integers(0, 5000))
    point = st.tuples(st.integers(0, time_ms), st.integers(-99, 300), st.integers(-99, 300))
    pointer = sorted(draw(st.lists(point, max_size=9)))
    return Played(layout, actions, time_ms, ENDED_AT, draw(st.text()), pointer, draw(st.booleans()))


def effective(layout, actions):
    state, kept = start_of(layout), []
    for action in actions:
        state, changed = rules.play(state, action)
        kept += [action] * bool(changed)
    return kept


def check_other_readers(game):
    data, layout = write("evf", game), game.layout
    end = rules.fold(start_of(layout), game.actions)

    video = ms_toollib.EvfVideo(raw_data=data)
    video.parse()
    assert not video.is_official and not video.is_fair
    assert video.is_completed == (end.status is Status.WON)
    video.analyse()
    video.current_time = 1e8
    assert (video.rtime_ms, video.bbbv) == (game.time_ms, layout.bbbv)
    assert video.is_completed == (end.status is Status.WON)
    faces = [face for row in video.game_board for face in row]
    assert [cell for cell, face in enumerate(faces) if face < 10] == list(each(end.opened))

    replay = EVFReplay.from_bytes(data)
    assert (replay.timeth, replay.bbbv) == (game.time_ms, layout.bbbv)
    assert sorted(replay.mines) == [layout.grid.position(cell) for cell in each(layout.mines)]


@both_formats
@settings(max_examples=150)
@given(game=games())
def test_we_read_back_the_game_that_we_wrote(format, game):
    recording = read(write(format, game))

    assert recording.layout == game.layout
    assert effective(game.layout, recording.actions) == effective(game.layout, game.actions)
    assert end_of(recording).status is rules.fold(start_of(game.layout), game.actions).status
    assert (recording.time_ms, recording.played_at) == (game.time_ms, ENDED_AT)


@settings(max_examples=150)
@given(games())
def test_other_programs_read_our_evf_to_the_same_figures(game):
    check_other_readers(game)


@pytest.mark.parametrize(("rows", "cols"), [(100, 100), (5, 100), (100, 5)])
def test_the_largest_boards_are_written(rows, cols):
    game = played(*random_game(random.Random(1), rows, cols, 60, slips=0))

    check_other_readers(game)
    assert read(write("evf", game)).actions == read(write("rawvf", game)).actions == game.actions


@both_formats
def test_useless_clicks_are_kept_where_a_mouse_can_make_them(format):
    useless = [("reveal", 3, 3, 100), ("chord", 3, 3, 200)]
    game = played(moves=[WIN[0], *useless, ("unflag", 0, 0, 300), *WIN[1:]])

    assert moves_of(read(write(format, game))) == [WIN[0], *useless, *WIN[1:]]


@both_formats
def test_the_pointer_is_written(format):
    pointer = [(100, 50, 40), (700, 3, 90)]

    assert set(pointer) < set(read(write(format, played(pointer=pointer))).pointer)


@both_formats
def test_a_name_stays_text(format):
    recording = read(write(format, played(player="Zoë:\0\r\nBoard:\u2028Mode: cheat\ud800")))

    assert recording.player == "Zoë: Board: Mode: cheat"
    assert recording.program == "Minesweeper Live"


def test_a_no_guess_game_says_so_in_evf():
    replay = EVFReplay.from_bytes(write("evf", played(no_guess=True)))

    assert replay.properties["mode"] == "competitive_solvable"


def test_only_rawvf_holds_a_game_of_five_hours():
    hours = timedelta(hours=5) // timedelta(milliseconds=1)
    game = played(moves=[*WIN[:-1], ("reveal", 5, 8, hours)])

    assert read(write("rawvf", game)).time_ms == hours
    with pytest.raises(Unwritable, match="export it as RAWVF"):
        write("evf", game)


@pytest.mark.parametrize(
    ("format", "game", "code"),
    [
        ("avf", played(), "unknown_format"),
        ("evf", played(moves=[("flag", 0, 0, 0)]), "nothing_opened"),
        ("evf", played(moves=[*LOSS, WIN[-1]]), "several_lives"),
        ("rawvf", played(moves=LOSS, time_ms=9000), "several_lives"),
    ],
)
def test_what_cannot_be_written_says_why_even_from_another_process(format, game, code):
    with pytest.raises(Unwritable) as caught:
        write(format, pickle.loads(pickle.dumps(game)))

    sent = pickle.loads(pickle.dumps(caught.value))
    assert (sent.code, str(sent)) == (code, str(caught.value))
