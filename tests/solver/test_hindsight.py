import pytest

from games import solver
from games.engine import rules
from games.engine.layout import Layout
from games.engine.state import Action, Kind, State
from tests.support.boards import FORCED, NEEDLESS, PROVABLE


def game(lines, *moves):
    """A move is its kind, row, column and time in seconds."""
    layout = Layout.from_lines(list(lines))
    start = State(layout.grid, layout.mines.bit_count(), layout=layout)
    return start, [Action(Kind(k), layout.grid.cell(r, c), int(s * 1000)) for k, r, c, s in moves]


def lost(scene):
    return game(scene.layout, ("reveal", *scene.opening, 0), ("reveal", *scene.fatal, 1))


@pytest.mark.parametrize(
    ("scene", "pattern"), [(PROVABLE, "1-2"), (NEEDLESS, "subtracting"), (FORCED, None)]
)
def test_a_loss_is_put_down_to_the_pattern_that_would_have_avoided_it(scene, pattern):
    verdict = solver.look_back(*lost(scene), seconds=60)["verdict"]

    assert (verdict.pop("pattern"), verdict.pop("was_chord")) == (pattern, False)
    assert verdict == solver.review(*lost(scene), seconds=60).verdict.as_message()


def test_an_explanation_ends_on_the_mine_and_shows_no_other():
    start, actions = lost(PROVABLE)

    found = solver.explain(rules.fold(start, actions[:1]), PROVABLE.fatal, seconds=60)

    assert found["board"] == ["#####", "11211", "00000", "00000", "00000"]
    assert [step["mines"] for step in found["steps"]] == [[], [list(PROVABLE.fatal)]]


@pytest.mark.parametrize(
    ("pause", "expected"), [(5.5, [{"pattern": "1-1", "ms": 5000}]), (0.9, None), (61, None)]
)
def test_a_pause_counts_by_what_it_adds_unless_it_is_short_or_the_player_was_away(pause, expected):
    clicks = [(4, 4, 0), (0, 2, pause), (0, 0, pause + 0.5), (0, 4, pause + 1)]

    findings = solver.look_back(
        *game(PROVABLE.layout, *(("reveal", *c) for c in clicks)), seconds=60
    )

    assert findings.get("hesitations") == expected
