from random import Random

import pytest

from games.engine import dealing
from games.engine.difficulty import PRESETS
from games.engine.grid import cells_of, grid_of
from games.engine.layout import Layout
from games.engine.measures import Measures, is_quick, measure


def measured(*lines):
    return measure(Layout.from_lines(list(lines)))


def test_a_board_that_one_click_clears():
    assert measured("*....", ".....", ".....", ".....", ".....") == Measures(1, 1, 0)


def test_numbers_that_touch_at_a_corner_are_one_island():
    assert measured(".*.**", "*.***", "*****", "***.*", "*****") == Measures(4, 0, 2)


def test_a_chord_makes_zini_less_than_3bv():
    lines = ".*...", "...*.", ".....", "*....", "...*."
    assert measured(*lines).zini < Layout.from_lines(list(lines)).bbbv


@pytest.mark.parametrize(("rows", "cols"), [(5, 5), (5, 100), (100, 5), (100, 100)])
def test_the_emptiest_and_the_fullest_boards_have_figures(rows, cols):
    grid = grid_of(rows, cols)

    assert measure(Layout(grid, 1)) == Measures(1, 1, 0)
    assert measure(Layout(grid, grid.everything ^ 1)) == Measures(1, 0, 1)


def test_every_preset_is_quick_and_a_large_crowded_board_is_not():
    assert all(is_quick(dealing.deal(board, 0)) for board in PRESETS.values())
    assert not is_quick(Layout(grid_of(60, 60), cells_of(Random(0).sample(range(3600), 900))))
