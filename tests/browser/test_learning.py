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

    expect(board.part("verdict")).to_contain_text("The marked number gave that mine away.")
    assert board.marked("verdict-clue")
    assert_accessible(page)

    page.get_by_role("link", name="Replay").click()
    board.expect_cell(*PROVABLE.fatal, "X")
    slider = page.get_by_role("slider", name="Time")
    slider.fill("500")
    board.expect_lines(*OPENED)
    slider.fill("0")
    board.expect_lines(*["#####"] * 5)
    board.button("Show me why").click()
    expect(board.part("hint-sentence")).to_contain_text("So that cell is a mine.")
    board.expect_lines("1####", *OPENED[1:])
    slider.fill("0")
    expect(board.part("hint-panel")).to_be_hidden()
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

    expect(board.part("odds-rest")).to_contain_text("25%")
    expect(board.cell(0, 2)).to_have_attribute("data-odds", "100")
    assert_accessible(board.page)
    board.button("Play").click()
    board.expect_cell(*FORCED.fatal, "X")


def test_an_account_is_asked_before_a_hint_and_a_guest_is_told_beside_it(play, server):
    board = play(difficulty="expert", visitor=Visitor(server).sign_up())
    board.reveal(4, 4)
    board.button("Hint").click()
    expect(board.part("hint-panel")).to_contain_text("off the leaderboards")
    assert [move for move, *_ in board.moves()] == ["reveal"]
    board.button("Use a hint").click()
    expect(board.grid.locator(".hint-clue, .hint-best").first).to_be_visible()
    expect(board.part("hint-note")).to_be_hidden()

    board = play(difficulty="expert")
    board.reveal(4, 4)
    board.button("Hint").click()
    expect(board.part("hint-note")).to_have_text("With a hint, this game will not rank.")
    expect(board.grid.locator(".hint-clue, .hint-best").first).to_be_visible()


def test_a_hint_takes_its_proof_a_step_at_a_time(play):
    board = play(*PROVABLE.layout)
    board.reveal(*PROVABLE.opening)

    def marks():
        return [board.marked(f"hint-{name}") for name in ("clue", "area", "safe")]

    board.button("Hint").click()
    expect(board.part("hint-panel")).to_contain_text("The marked 2 needs two mines")
    expect(board.part("hint-note")).to_be_hidden()  # A custom board never ranks.
    first = marks()
    assert first == [[(1, 2)], [(0, 1), (0, 2)], []]
    board.button("Next").click()
    board.page.evaluate("Mines.endGesture()")
    board.button("Back").click()
    assert marks() == first
    board.page.keyboard.press("h")
    assert marks() == [[(1, 1)], [(0, 1), (0, 2)], [(0, 0)]]
    expect(board.part("speech")).to_contain_text("Step 2 of 2. The marked 1 needs one mine")
    expect(board.part("speech")).to_contain_text("Safe: row 1, column 1.")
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
