"""Hints, verdicts, replays and retries."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, BoardPage, assert_accessible
from tests.support.boards import FORCED, PROVABLE, Scene, lose
from tests.support.visitor import Visitor

OPENED = ("#####", "11211", "00000", "00000", "00000")


def test_a_loser_reads_the_verdict_scrubs_the_replay_and_retries_before_the_mistake(play):
    board = play(*PROVABLE.layout)
    page = board.page
    board.reveal(*PROVABLE.opening)
    page.wait_for_timeout(1100)
    board.reveal(0, 0)
    board.reveal(*PROVABLE.fatal)

    expect(board.part("verdict")).to_contain_text("That mine was provable")
    assert board.marked("verdict-clue")
    assert_accessible(page)

    page.get_by_role("link", name="Replay").click()
    board.expect_cell(*PROVABLE.fatal, "X")
    slider = page.get_by_role("slider", name="Time")
    slider.fill("500")
    board.expect_lines(*OPENED)
    slider.fill("0")
    board.expect_lines(*["#####"] * 5)
    board.button("Go to the moment before").click()
    expect(board.part("position")).to_have_text("Move 2 of 3")
    board.button("Try again from here").click()

    board.connected().expect_lines("1####", *OPENED[1:])
    board.clear(PROVABLE.layout)
    board.expect_status("won")
    expect(board.part("unranked")).to_have_text("This board had been seen before.")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_replay_steps_plays_and_shows_the_odds(new_page, server, device):
    game, _ = lose(Visitor(server), FORCED)
    board = BoardPage(new_page(**device))
    board.page.goto(f"{game['url']}replay/")
    expect(board.part("verdict")).to_contain_text("forced guess")

    board.button("Step back").click()
    board.button("Odds").click()

    expect(board.cell(0, 0)).to_have_attribute("data-odds", "25")
    expect(board.cell(0, 2)).to_have_attribute("data-odds", "100")
    assert_accessible(board.page)
    board.button("Play").click()
    board.expect_cell(*FORCED.fatal, "X")


def test_a_hint_warns_and_then_tells_more_at_each_press(play):
    board = play(difficulty="beginner")
    board.reveal(4, 4)
    board.button("Hint").click()
    expect(board.part("hint-panel")).to_contain_text("off the leaderboards")
    assert [move for move, *_ in board.moves()] == ["reveal"]

    board = play(*PROVABLE.layout)
    board.reveal(*PROVABLE.opening)
    board.button("Hint").click()
    expect(board.part("hint-panel")).to_contain_text("There is a safe move")
    assert board.marked("hint-clue") == board.marked("hint-safe") == []
    board.button("Show the clues").click()
    assert (board.marked("hint-clue"), board.marked("hint-safe")) == ([(1, 1), (1, 2)], [])
    board.page.keyboard.press("h")
    assert board.marked("hint-safe") == [(0, 0)]
    expect(board.part("hint-panel")).to_contain_text("That is all the 1 needs")
    assert_accessible(board.page)

    board.page.keyboard.press("Enter")

    board.expect_cell(0, 0, "1")
    expect(board.part("hint-panel")).to_be_hidden()


def test_on_a_phone_a_hint_with_nothing_to_prove_shows_the_best_odds(play):
    board = play(*FORCED.layout, **PHONE)
    board.reveal(*FORCED.opening)

    board.button("Hint").tap()

    expect(board.part("hint-panel")).to_contain_text("its risk of a mine is 25%")
    expect(board.part("hint-panel")).to_be_in_viewport()
    assert board.marked("hint-best") == [(0, 0)]


def test_the_replay_of_a_large_board_keeps_its_move_in_sight(new_page, server):
    lines = ("*" + "." * 59, *["." * 60] * 58, "." * 57 + "*.*")
    game, _ = lose(Visitor(server), Scene(lines, opening=(0, 1), fatal=(59, 59)))
    board = BoardPage(new_page())

    board.page.goto(f"{game['url']}replay/")
    expect(board.cell(59, 59)).to_be_in_viewport()

    board.button("Step back").click()
    expect(board.cell(0, 1)).to_be_in_viewport()
