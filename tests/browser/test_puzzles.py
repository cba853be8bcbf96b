import re

from playwright.sync_api import expect

from tests.browser.learning import ExercisePage
from tests.browser.pages import SMALL_PHONE, assert_accessible, fits_the_width
from tests.support.boards import PROVABLE, lose
from tests.support.visitor import Visitor


def test_a_puzzle_is_rated_explained_and_linked_to_its_lesson(new_page):
    board = ExercisePage(new_page(**SMALL_PHONE)).visit("/puzzles/?theme=1-2-1")
    while set(board.unsafe) <= board.mines:  # It leaves nothing to guess at.
        board.visit("/puzzles/?theme=1-2-1")
    safe, first = board.safe, board.lines
    assert_accessible(board.page)

    board.dig(min(set(board.unsafe) - board.mines))

    expect(board.feedback).to_have_text(re.compile(r"No\. .* Your rating: \d+ \(\u2212\d+\)\."))
    expect(board.button("Next puzzle")).to_be_in_viewport(ratio=0.99)
    assert board.marked("verdict-safe") == safe
    board.press(board.button("Explain a safe cell"))
    expect(board.part("hint-count")).to_have_text("1 of 3")
    assert fits_the_width(board.page)
    assert_accessible(board.page)
    board.press(board.part("hint-last"))
    assert set(board.marked("hint-safe")) <= set(safe) and board.marked("hint-safe")

    board.press(board.page.get_by_role("link", name="Lesson: 1-2-1"))
    expect(board.part("title")).to_contain_text("1-2-1")
    board.page.go_back()
    board.page.reload()
    assert board.shown().lines == first
    expect(board.part("about")).to_contain_text("You have answered it before.")
    board.dig(safe[0])
    expect(board.feedback).to_contain_text("Only your first answer counted")


def test_puzzles_go_on_by_keyboard_and_own_flags_are_no_answer(new_page):
    board = ExercisePage(new_page()).visit("/puzzles/")
    first, safe, keys = board.lines, board.safe[0], board.page.keyboard
    for key in "ArrowDown", *["ArrowDown"] * safe[0], *["ArrowRight"] * safe[1]:
        keys.press(key)  # The first only takes the focus to the board.

    for face in "F", "#":
        keys.press("f")
        board.expect_cell(*safe, face)
    keys.press("Enter")

    expect(board.part("speech")).to_contain_text("Right.")
    expect(board.part("solved")).to_have_text("1")
    expect(board.button("Next puzzle")).to_be_focused()
    board.page.evaluate("Mines.endGesture()")
    keys.press("Enter")
    expect(board.grid.locator(":focus")).to_have_count(1)
    assert board.lines != first and board.marked("verdict-safe") == []


def test_a_skipped_puzzle_costs_nothing(new_page):
    board = ExercisePage(new_page()).visit("/puzzles/")
    address = board.page.url

    board.button("Skip this one").click()

    expect(board.page).not_to_have_url(address)
    board.page.reload()
    expect(board.part("rating")).to_have_text("700")


def test_an_answer_that_finds_no_server_can_be_given_again(new_page, proxy):
    board = ExercisePage(new_page(base_url=proxy.url)).visit("/puzzles/")
    proxy.go_down()

    board.dig(board.safe[0])
    expect(board.feedback).to_contain_text("The server did not answer")
    proxy.come_up()
    board.dig(board.safe[0])

    expect(board.feedback).to_contain_text("Your rating:")


def test_a_rush_outlives_a_reload_ends_on_time_and_keeps_the_best(new_page, server):
    ada = Visitor(server).sign_up()
    board = ExercisePage(new_page(ada, **SMALL_PHONE))
    board.page.goto("/puzzles/rush/")
    board.press(board.button("Start"))

    cell = board.shown().cell(*board.safe[0])
    cell.dblclick()
    expect(board.part("score")).to_have_text("1")
    expect(board.feedback).to_be_hidden()
    expect(board.part("misses")).to_have_text("0")
    assert_accessible(board.page)
    board.dig(board.unsafe[0])
    expect(board.part("misses")).to_have_text("1")

    own = "player_id = (SELECT id FROM players_player WHERE username = ?)"
    server.sql(
        f"UPDATE puzzles_rush SET ends_at = datetime('now', '+8 seconds') WHERE {own}", ada.name
    )
    board.page.reload()

    expect(board.page.locator("#rush-title")).to_have_text("1 puzzle solved")
    expect(board.page.locator("#rush-best")).to_have_text("Your best: 1 New")
    expect(board.grid).to_be_hidden()


def test_a_rush_can_be_ended_while_a_miss_is_shown(new_page):
    board = ExercisePage(new_page())
    board.page.goto("/puzzles/rush/")
    board.button("Start").click()
    expect(board.part("speech")).to_contain_text("Puzzle 1.")

    board.dig(board.unsafe[0])
    board.press(board.button("End this rush"))

    expect(board.page.locator("#rush-text")).to_have_text("The rush is over, with 1 miss.")


def test_a_missed_mistake_says_when_it_comes_back_and_the_profile_leads_there(new_page, server):
    ada = Visitor(server).sign_up()
    lose(ada, PROVABLE)
    board = ExercisePage(new_page(ada))
    board.page.goto(f"/players/{ada.name}/")

    board.page.get_by_role("link", name="Solve your mistakes").click()
    board.shown().dig(PROVABLE.fatal)

    expect(board.feedback).to_contain_text("certainly a mine. This puzzle comes back on")
    board.press(board.button("Show me why"))
    board.press(board.part("hint-more"))
    assert board.marked("hint-mine") == board.marked("tried") == [PROVABLE.fatal]
    assert_accessible(board.page)
