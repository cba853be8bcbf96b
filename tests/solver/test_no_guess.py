from random import Random
from statistics import mean

import pytest

from games.engine.dealing import deal, kept_clear
from games.engine.difficulty import PRESETS, InvalidBoard, custom
from games.runtime.pool import QUICK_CPU_SECONDS
from games.solver import CannotDeal, check_no_guess, deal_no_guess, usual_deal_seconds
from tests.solver.checker import finishes


def assert_deals(difficulty, click):
    check_no_guess(difficulty)

    layout = deal_no_guess(difficulty, click, seconds=120)

    assert layout.mines.bit_count() == difficulty.mines
    assert not layout.mines & kept_clear(difficulty, click)
    assert layout.bbbv >= difficulty.min_bbbv
    lines = layout.to_lines()
    assert finishes(lines, difficulty.grid.position(click)), "\n".join(lines)


def corners_edge_and_middle(difficulty):
    grid = difficulty.grid
    return 0, grid.size - 1, grid.cols // 2, grid.cell(grid.rows // 2, grid.cols // 2)


@pytest.mark.parametrize("difficulty", PRESETS.values(), ids=PRESETS)
def test_every_preset_is_finished_without_a_guess(difficulty):
    for click in corners_edge_and_middle(difficulty) * 3:
        assert_deals(difficulty, click)


@pytest.mark.parametrize("size", [(5, 5), (5, 100), (100, 5), (33, 47), (100, 100)], ids=str)
def test_the_default_density_works_at_every_size(size):
    for click in corners_edge_and_middle(custom(*size)):
        assert_deals(custom(*size), click)


@pytest.mark.parametrize("mines", [*range(1, 17), 24])
def test_every_allowed_mine_count_works_from_every_cell_of_the_smallest_board(mines):
    for click in range(25):
        assert_deals(custom(5, 5, mines), click)


@pytest.mark.parametrize("mines", [160, 240, 360, 471])
def test_boards_far_denser_than_any_preset_work(mines):
    for click in corners_edge_and_middle(custom(16, 30)):
        assert_deals(custom(16, 30, mines), click)


@pytest.mark.parametrize("mines", range(73, 80))
def test_a_board_with_no_room_for_an_opening_is_refused_with_the_most_that_fit(mines):
    with pytest.raises(InvalidBoard, match=f"at most 72 mines, not {mines}"):
        check_no_guess(custom(9, 9, mines))


def test_a_board_that_cannot_work_is_never_replaced_by_an_ordinary_one():
    with pytest.raises(CannotDeal):
        deal_no_guess(custom(5, 5, 20), 12, seconds=0.1)


def test_dealing_stops_at_the_deadline():
    with pytest.raises(CannotDeal):
        deal_no_guess(PRESETS["expert"], 0, seconds=0)


def test_no_two_deals_are_alike():
    assert len({deal_no_guess(PRESETS["expert"], 0, seconds=120).mines for _ in range(20)}) == 20


def test_repair_keeps_expert_3bv_within_a_tenth_of_dealing_again():
    expert, random, dealt_again = PRESETS["expert"], Random(1), []
    click = expert.grid.cell(8, 15)
    while len(dealt_again) < 60:
        layout = deal(expert, click, random)
        if finishes(layout.to_lines(), (8, 15)):
            dealt_again.append(layout.bbbv)

    repaired = [deal_no_guess(expert, click, seconds=120).bbbv for _ in range(200)]

    assert mean(repaired) == pytest.approx(mean(dealt_again), rel=0.1)


def test_the_usual_time_of_a_deal_is_known_for_every_density():
    seconds = [usual_deal_seconds(custom(100, 100, mines)) for mines in range(1, 10_000)]

    assert 0 < min(seconds) < max(seconds) == usual_deal_seconds(custom(100, 100, 6500))
    assert max(map(usual_deal_seconds, PRESETS.values())) < QUICK_CPU_SECONDS
