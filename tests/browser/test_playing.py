import re

from playwright.sync_api import expect

from tests.browser.pages import TWO_MINES, BoardPage
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import Visitor


def test_a_first_visitor_wins_a_game_with_no_step_before_it(new_page, server):
    board = BoardPage(new_page())
    board.page.goto("/")
    expect(board.page.get_by_role("link", name="Learn in one minute")).to_be_visible()

    board.reveal(4, 4)
    board.clear(server.layout(board.game_id))

    expect(board.part("result-title")).to_have_text("You won!")
    expect(board.part("time")).to_have_text(re.compile(r"\d+\.\d{3} s"))
    expect(board.part("unranked")).to_contain_text(re.compile("sign up", re.IGNORECASE))
    expect(board.part("counter")).to_have_text("0")
    expect(board.part("tally-won")).to_have_text("1 of 1")


def test_a_click_made_before_the_first_game_exists_is_kept(new_page):
    board = BoardPage(new_page())
    held = []
    board.page.route("**/api/games", lambda route: held.append(route))
    board.page.goto("/")

    board.cell(4, 4).click()
    held[0].continue_()

    board.expect_cell(4, 4, "0")


def test_a_loss_shows_the_hit_mine_the_others_and_the_wrong_flags(play):
    board = play(*TWO_MINES)
    board.reveal(0, 0)
    board.flag(1, 1)

    board.reveal(0, 1)

    board.expect_lines("1X###", "#W###", "#####", "#####", "####*")
    expect(board.part("result-title")).to_have_text("Game over")


def test_the_counter_goes_below_zero_and_flags_do_not_start_the_clock(play):
    board = play(*TWO_MINES)

    for col in range(3):
        board.flag(2, col)

    expect(board.part("counter")).to_have_text("-1")
    expect(board.timer).to_have_text("0")
    board.expect_status("ready")


def test_a_pause_hides_the_board_until_resume_even_across_a_reload(play):
    board = play(*TWO_MINES)
    board.reveal(0, 0)

    board.button("Pause").click()
    board.expect_cell(0, 0, "#")
    expect(board.part("speech")).to_have_text("Paused")
    board.page.reload()
    board.expect_lines(*["#####"] * 5)
    board.button("Resume").click()

    board.expect_cell(0, 0, "1")


def test_new_needs_no_page_load_and_the_address_follows(play):
    board = play(*TWO_MINES)
    first = board.page.url
    board.reveal(0, 0)
    board.page.evaluate("window.samePage = true")

    board.button("New").click()

    board.expect_cell(0, 0, "#")
    expect(board.page).not_to_have_url(first)
    assert board.page.evaluate("window.samePage")


def test_a_reload_and_a_second_tab_show_the_same_game_and_the_next(play):
    board = play(*TWO_MINES)
    board.reveal(0, 0)
    board.visit("/").expect_cell(0, 0, "1")
    second = BoardPage(board.page.context.new_page()).visit("/")

    second.flag(0, 1)
    board.expect_cell(0, 1, "F")
    second.button("New").click()
    board.expect_cell(0, 0, "#")
    board.flag(3, 3)

    second.expect_cell(3, 3, "F")


def test_a_game_outlives_a_killed_server(play, tmp_path):
    with Server(tmp_path) as server:
        board = play(*TWO_MINES, visitor=Visitor(server))
        board.reveal(0, 0)

        server.kill()
        expect(board.part("connection")).to_contain_text("Reconnecting")
        board.cell(2, 2).click()
        server.start()

        board.expect_cell(2, 2, "0")
        expect(board.part("connection")).to_be_empty()
        board.clear(TWO_MINES)
        board.expect_status("won")


def test_the_tally_lasts_the_sitting_and_a_loss_ends_its_streak(play, server):
    visitor = Visitor(server)
    board = play(*TWO_MINES, visitor=visitor)
    board.clear(TWO_MINES)
    expect(board.part("tally-streak")).to_have_text("1")

    board.visit(visitor.game_on(*TWO_MINES)["url"])
    board.reveal(0, 0)
    board.reveal(0, 1)

    expect(board.part("tally-won")).to_have_text("1 of 2")
    expect(board.part("tally-streak")).to_have_text("0")


def test_every_corner_of_hard_can_be_reached(play):
    board = play(difficulty="hard")

    for corner in (0, 0), (0, 99), (99, 99), (99, 0):
        board.flag(*corner)
    board.cell(50, 50).click()

    wait_until(lambda: board.lines[50][50] == "0")
    assert [board.lines[row][col] for row in (0, 99) for col in (0, 99)] == ["F"] * 4
