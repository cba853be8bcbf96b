import pytest
from playwright.sync_api import expect

from tests.browser.pages import TWO_MINES, BoardPage
from tests.support.programs import wait_until
from tests.support.visitor import Visitor


def fill_in(board, **sizes):
    board.button("Settings").click()
    for name, value in sizes.items():
        board.page.get_by_role("spinbutton", name=name).fill(value)
    board.button("Start game").click()


def test_a_preset_replaces_the_game(play, server):
    board = play(*TWO_MINES)
    board.reveal(0, 0)
    old = board.game_id

    board.button("Settings").click()
    board.pick_board("expert")
    board.page.get_by_role("checkbox", name="No-guess").check()
    board.button("Start game").click()

    board.expect_lines(*["#" * 30] * 16)
    expect(board.part("board-name")).to_have_text("Expert, no-guess")
    assert board.page.request.get(f"/api/games/{old}").json()["status"] == "abandoned"


def test_a_custom_board_has_a_quarter_of_its_cells_as_mines_by_default(play):
    board = play()

    fill_in(board, rows="6", columns="7", mines="")

    board.expect_lines(*["#" * 7] * 6)
    expect(board.part("counter")).to_have_text("10")


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ({"rows": "101"}, "5 to 100 rows"),
        ({"mines": "25"}, "1 to 24 mines"),
        ({"rows": "9.5"}, "Rows must be a whole number from 5 to 100."),
        ({"rows": ""}, "Rows must be a whole number from 5 to 100."),
    ],
)
def test_a_refused_board_gives_the_range_and_keeps_the_game(play, sizes, message):
    board = play(*TWO_MINES)
    board.reveal(0, 0)

    fill_in(board, **sizes)

    expect(board.page.get_by_role("alert")).to_contain_text(message)
    board.page.keyboard.press("Escape")
    board.reveal(2, 2)
    board.expect_cell(0, 0, "1")


def test_the_theme_follows_the_system_until_one_is_chosen(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/how-to-play/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.emulate_media(color_scheme="light")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")

    page.get_by_label("Theme").select_option("classic")
    page.reload()

    expect(page.locator("html")).to_have_attribute("data-theme", "classic")


def test_settings_follow_a_player_to_another_browser(new_page, server):
    visitor = Visitor(server)
    visitor.new_game()
    board = BoardPage(new_page(visitor)).visit("/")
    board.button("No thanks").click()
    board.button("Settings").click()
    board.page.get_by_role("dialog").get_by_label("Theme").select_option("dark")
    wait_until(lambda: visitor.get("/api/preferences").json().get("theme") == "dark")

    elsewhere = BoardPage(new_page(visitor)).visit("/")

    expect(elsewhere.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(elsewhere.part("intro")).to_be_hidden()


def test_the_last_board_chosen_is_the_next_first_board(play):
    board = play()
    with board.page.expect_response("**/api/games"):
        board.button("Intermediate").click()
    board.expect_lines(*["#" * 16] * 16)

    board.page.goto("/how-to-play/")
    board.page.context.clear_cookies()
    board.visit("/")

    board.expect_lines(*["#" * 16] * 16)


def test_cells_fit_the_window_and_can_be_resized(play):
    board = play(difficulty="expert")
    expect(board.cell(15, 29)).to_be_in_viewport(ratio=1)
    fitted = board.cell(0, 0).bounding_box()["width"]

    board.button("Larger cells").click()
    board.page.reload()
    assert board.cell(0, 0).bounding_box()["width"] > fitted
    board.button("Fit to the window").click()
    assert board.cell(0, 0).bounding_box()["width"] == fitted


def close_on(board, difficulty):
    board.button("Settings").click()
    board.pick_board(difficulty)
    board.button("Close").click()


def test_closing_settings_applies_a_changed_difficulty(play):
    board = play()

    close_on(board, "intermediate")

    board.expect_lines(*["#" * 16] * 16)


def test_closing_settings_in_mid_game_asks_before_giving_it_up(play):
    board = play(*TWO_MINES)
    board.reveal(0, 0)

    close_on(board, "intermediate")

    expect(board.page.get_by_text("This game goes on.")).to_be_visible()
    board.expect_cell(0, 0, "1")
    board.button("Start Intermediate instead").click()
    board.expect_lines(*["#" * 16] * 16)
