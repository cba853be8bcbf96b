from collections import Counter

import pytest

from games.engine import difficulty, rules
from games.engine.state import CLICKS, Status
from games.replays.formats import read
from games.replays.formats.recording import Unreadable
from tests.formats.checks import moves_of, start_of
from tests.support.replay_files import FORMATS, WIN, made, mutations


def check(recording):
    state = start_of(recording.layout)
    difficulty.custom(state.grid.rows, state.grid.cols, state.mines)
    for action in recording.actions:
        assert action.kind in CLICKS and 0 <= action.cell < state.grid.size
        assert state.elapsed_ms <= action.elapsed_ms <= recording.time_ms
        assert state.status is Status.PLAYING or action.elapsed_ms == 0
        state = rules.play(state, action).state
    assert state.status is not Status.READY
    assert not state.ended or state.elapsed_ms == recording.time_ms
    times = [ms for ms, _, _ in recording.pointer]
    assert times == sorted(times) and all(0 <= ms <= recording.time_ms for ms in times)
    assert len(recording.player.encode().decode()) <= 64 and "\0" not in recording.player
    return state.status.value


@pytest.mark.fuzz
@pytest.mark.timeout(1200)
def test_a_spoilt_file_is_replayed_or_refused():
    outcomes = Counter()
    for data in mutations(2000, seed=1):
        try:
            outcomes[check(read(data))] += 1
        except Unreadable as error:
            outcomes[error.code] += 1
    print(outcomes.most_common())

    assert {"won", "lost", "cut_off", "damaged", "does_not_replay"} <= set(outcomes)
    assert "reader_unavailable" not in outcomes
    assert [moves_of(read(made(format))) for format in FORMATS] == [WIN] * len(FORMATS)
