"""What holds for the timeline and the retries of any play at all."""

from random import Random
from unittest import mock

import pytest

from games.engine import packing, rules
from games.engine.grid import cells_of, each, grid_of
from games.engine.layout import Layout
from games.engine.picture import picture
from games.engine.state import CLICKS, Action, Kind, State
from games.replays import frames, retracing

pytestmark = pytest.mark.parametrize("seed", range(60))


def played(seed):
    """Flags come first, so that they dam the openings. Some mines are survived."""
    random, grid = Random(seed), grid_of(9, 12)
    layout = Layout(grid, cells_of(random.sample(range(grid.size), 12)))
    states = [State(grid, 12, random.choice([1, 4]), layout)]
    actions = []
    while len(actions) < 200 and not states[-1].ended:
        kind = random.choice(CLICKS) if len(actions) > seed else Kind.FLAG
        is_careful = kind is Kind.REVEAL and random.random() < 0.9
        cell = random.choice(list(each(layout.safe if is_careful else grid.everything)))
        actions.append(Action(kind, cell, 10 * len(actions)))
        states.append(rules.play(states[-1], actions[-1]).state)
    return states, actions


def test_a_timeline_counts_the_solved_3bv_as_the_result_does(seed):
    states, actions = played(seed)

    moves = frames.timeline(states[0], actions, {})["moves"]

    solved = [state.layout.solved_bbbv(state.opened) for state in states[1:]]
    assert [move["solved_bbbv"] for move in moves] == solved


def test_the_straight_way_reaches_the_same_board_in_two_clicks_a_cell(seed):
    states, actions = played(seed)
    asked = states[0], actions, len(actions), None, states[-1].status == "lost"

    whole = retracing.beginning(*asked)
    with mock.patch.multiple(retracing, CLICKS_PER_CELL=0, SPARE_CLICKS=0):
        straight = retracing.beginning(*asked)

    assert picture(straight.state) == picture(whole.state)
    assert (straight.state.status, straight.state.lives_left) == ("playing", 1)
    assert straight.elapsed_ms == whole.state.elapsed_ms
    times = [move.action.elapsed_ms for move in packing.unpack(straight.packed)]
    assert times == sorted(times)
    assert straight.state.seq == len(times) == straight.length <= 2 * states[0].grid.size
