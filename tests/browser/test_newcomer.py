"""The first five minutes."""

import re

from playwright.sync_api import expect

from tests.browser.learning import ExercisePage
from tests.browser.pages import SMALL_PHONE, TWO_MINES, BoardPage, assert_accessible, fits_the_width
from tests.puzzles import checker
from tests.support import daily
from tests.support.boards import FORCED, PROVABLE, lose
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor


def open_until_a_mine_is_certain(board):
    """A first click may leave no mine to prove, or nothing to open."""
    while True:
        board.reveal(4, 4)
        safe, mines = checker.certain(board.lines, 10)
        if safe and mines:
            return min(mines)
        board.button("New").tap()
        board.expect_lines(*["#" * 9] * 9)
        board.expect_status("ready")


def test_from_a_first_visit_to_solving_ones_own_loss_on_a_phone(new_page):
    page = new_page(**SMALL_PHONE)
    game, exercise = BoardPage(page).visit("/"), ExercisePage(page)

    def link(name):
        return page.get_by_role("link", name=name)

    expect(link("Learn in one minute")).to_be_in_viewport(ratio=1)
    expect(game.grid).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    exercise.press(link("Learn in one minute"))
    exercise.shown().play_the_guided_game()

    exercise.press(link("All lessons"))
    expect(page.locator("#progress")).to_have_text("1 of 15 done")
    exercise.press(link("Certain mines"))
    with page.expect_response("**/api/lessons/certain-mines"):
        exercise.shown().solve_the_lesson()
    exercise.press(link("Play a game"))

    expect(game.connected().part("board-name")).to_have_text("Beginner, no-guess")
    expect(link("Learn in one minute")).to_be_hidden()
    mine = open_until_a_mine_is_certain(game)
    before = game.lines
    exercise.press(game.cell(*mine))

    expect(game.part("story")).to_have_text("You opened a mine.")
    expect(game.part("verdict")).to_contain_text("gave that mine away")
    expect(game.part("try-again")).to_be_in_viewport(ratio=1)
    expect(game.part("bbbv")).to_be_hidden()
    assert game.marked("verdict-cell") == [mine]
    assert_accessible(page)

    exercise.press(game.button("Show me why"))
    game.expect_lines(*before)
    expect(game.part("hint-panel")).to_be_in_viewport(ratio=1)
    expect(game.part("counter")).to_have_text("10")
    while game.button("Next").is_visible():
        exercise.press(game.button("Next"))
    assert mine in game.marked("hint-mine")
    exercise.press(game.button("Done"))
    game.expect_cell(*mine, "X")

    exercise.press(link("Solve it as a puzzle"))
    assert exercise.shown().lines == before
    exercise.dig(exercise.safe[0])
    expect(exercise.feedback).to_contain_text("Right.")
    assert fits_the_width(page)
    exercise.press(exercise.button("Next puzzle"))
    expect(page.get_by_text("No mistake is waiting")).to_be_visible()


def test_no_guess_lasts_until_a_newcomer_turns_it_off(new_page, server):
    board = BoardPage(new_page()).visit("/")
    board.reveal(4, 4)
    board.clear(server.layout(board.game_id))
    expect(board.visit("/").part("board-name")).to_have_text("Beginner, no-guess")
    board.button("Intermediate").click()
    expect(board.part("board-name")).to_have_text("Intermediate, no-guess")

    board.button("Settings").click()
    board.page.get_by_role("checkbox", name="No-guess").uncheck()
    board.button("Start game").click()
    expect(board.part("board-name")).to_have_text("Intermediate")
    board.page.context.clear_cookies()

    expect(board.visit("/").part("board-name")).to_have_text("Intermediate")


def test_a_first_visit_makes_one_guest_and_stores_no_choice(new_page, tmp_path):
    with Server(tmp_path) as server:
        board = BoardPage(new_page(base_url=server.url)).visit("/")
        board.reveal(4, 4)

        assert server.sql("SELECT preferences FROM players_player") == [("{}",)]
        board.page.close()


def test_logging_in_on_a_new_browser_makes_no_newcomer_of_an_old_hand(new_page, server):
    ada = Visitor(server).sign_up()
    lose(ada, PROVABLE)
    board = BoardPage(new_page()).visit("/")
    expect(board.part("board-name")).to_have_text("Beginner, no-guess")

    board.page.goto("/accounts/login/")
    board.page.fill("[name=username]", ada.name)
    board.page.fill("[name=password]", PASSWORD)
    with board.page.expect_navigation():
        board.page.press("[name=password]", "Enter")

    expect(board.visit("/").part("board-name")).to_have_text("Beginner")


def test_somebody_who_has_played_before_keeps_ordinary_boards(new_page, server):
    visitor = Visitor(server)
    game = visitor.game_on(*TWO_MINES)
    with visitor.join(game) as socket:
        socket.move("reveal", 0, 0)
        socket.move("reveal", 0, 1)
    board = BoardPage(new_page(visitor)).visit("/")

    expect(board.part("board-name")).not_to_contain_text("no-guess")
    board.button("No thanks").click()
    expect(board.visit("/").part("intro")).to_be_hidden()


def test_one_press_tries_again_from_before_the_click_also_when_it_is_doubled(play, server):
    board = play(*PROVABLE.layout)
    board.reveal(*PROVABLE.opening)
    before, lost = board.lines, board.game_id
    board.reveal(*PROVABLE.fatal)
    board.expect_verdict()

    board.part("try-again").dblclick()

    board.expect_lines(*before)
    board.expect_status("playing")
    copies = "SELECT 1 FROM games_game g JOIN games_game old ON g.previous_id = old.id"
    assert len(server.sql(f"{copies} WHERE old.code = ?", lost)) == 1


def test_a_restart_ends_an_explanation_and_bad_luck_has_none(play):
    board = play(*PROVABLE.layout)
    board.reveal(*PROVABLE.opening)
    board.reveal(*PROVABLE.fatal)
    board.button("Show me why").click()
    expect(board.part("hint-count")).to_have_text("1 of 2")

    board.page.keyboard.press("F2")

    board.expect_lines(*["#####"] * 5)
    expect(board.part("hint-panel")).to_be_hidden()
    assert board.marked("hint-clue") == board.marked("verdict-clue") == []

    board = play(*FORCED.layout)
    board.reveal(*FORCED.opening)
    board.reveal(*FORCED.fatal)
    expect(board.part("verdict")).to_contain_text("Bad luck")
    expect(board.part("explain")).to_be_hidden()
    expect(board.part("as-puzzle")).to_be_hidden()


def test_the_figures_stay_open_for_whoever_opens_them(play, new_page, server):
    visitor = Visitor(server)
    board = play(*PROVABLE.layout, visitor=visitor)
    board.reveal(*PROVABLE.opening)
    board.clear(PROVABLE.layout)
    expect(board.part("story")).to_have_text(re.compile(r"You opened every safe cell in [\d.]+ s."))
    expect(board.part("bbbv")).to_be_hidden()

    with board.page.expect_response("**/api/preferences"):
        board.page.get_by_text("Figures").click()

    other_device = BoardPage(new_page(visitor)).visit(f"/games/{board.game_id}/")
    expect(other_device.part("bbbv")).to_be_visible()


def test_settings_folds_all_but_the_classic_boards(play):
    board = play()
    board.button("Settings").click()

    def offered():
        return board.page.locator("[name=difficulty]:visible").evaluate_all(
            "radios => radios.filter(radio => radio.checkVisibility()).map(radio => radio.value)"
        )

    assert offered() == ["beginner", "intermediate", "expert", "custom"]
    board.page.get_by_text("More boards").click()
    assert offered()[3:6] == ["hard", "easy", "dense-introductory"]
    assert_accessible(board.page)
    board.pick_board("dense-introductory")
    board.button("Start game").click()
    board.expect_lines(*["#####"] * 5)
    board.visit("/").button("Settings").click()
    expect(board.page.get_by_role("radio", name="Dense introductory")).to_be_visible()


def test_a_visitor_plays_a_past_daily_board(new_page, tmp_path):
    with Server(tmp_path) as server:
        opening = daily.begin(Visitor(server).sign_up())["snapshot"]["board"]
        daily.pass_midnight(server)
        board = BoardPage(new_page(Visitor(server)))
        board.page.goto("/daily/archive/")
        board.page.locator("tbody a").click()

        board.button("Play this board").dblclick()

        board.connected().expect_lines(*opening)
        expect(board.part("board-name")).to_have_text("A past daily, unranked")
        board.clear(server.layout(board.game_id))
        expect(board.part("unranked")).to_contain_text("A past daily board is not ranked")
        board.page.close()
