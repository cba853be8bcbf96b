"""The game that runs on the device."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.difficulty import PRESETS
from tests.browser.pages import SMALL_PHONE, assert_accessible, fits_the_width
from tests.browser.practice import SAVED, PracticePage
from tests.solver.checker import finishes
from tests.support.visitor import Visitor, cells_marked


@pytest.fixture
def board(new_page):
    return PracticePage(new_page()).visit()


@pytest.fixture
def begun(board):
    board.start("intermediate")
    board.reveal(8, 8)
    return board


def test_a_win_is_unranked_sets_a_best_and_leaves_nothing_on_the_server(board, server):
    before, sockets = server.sql("SELECT COUNT(*) FROM games_game"), []
    board.page.on("websocket", sockets.append)
    expect(board.part("bar")).to_contain_text("Unranked")

    board.win()

    expect(board.part("unranked")).to_have_text("Practice does not rank.")
    expect(board.part("best")).to_be_visible()
    expect(board.part("speech")).to_contain_text("Board cleared in")
    expect(board.bests).to_have_text([f"Beginner{board.part('time').text_content()}"])
    assert_accessible(board.page)
    assert (server.sql("SELECT COUNT(*) FROM games_game"), sockets) == (before, [])


def test_a_slower_win_leaves_the_best_and_a_reload_keeps_it(board):
    board.win()
    best = board.bests.all_text_contents()
    board.button("Play again").click()
    board.reveal(4, 4)
    board.page.evaluate("{ const now = Date.now; Date.now = () => now() + 600_000; }")

    board.win()

    expect(board.part("best")).to_be_hidden()
    board.page.reload()
    expect(board.bests).to_have_text(best)
    board.expect_status("won")


def test_every_preset_and_a_custom_size_can_be_played(board):
    for key, preset in PRESETS.items():
        board.start(key)
        board.reveal(0, 0)
        assert (len(board.lines), len(board.lines[0])) == (preset.rows, preset.cols)
        assert (board.lines[0][0], "".join(board.layout).count("*")) == ("0", preset.mines)

    board.start(rows=6, cols=7, mines=41)
    board.cell(3, 3).click()

    board.expect_status("won")
    expect(board.bests).to_contain_text(["6 × 7, 41 mines"])  # noqa: RUF001


@pytest.mark.parametrize("sizes", [(4, 9, 5), (9, 101, 5), (5, 5, 25), (5, 5, 0)])
def test_a_bad_size_is_refused_in_the_servers_words_and_loses_nothing(begun, server, sizes):
    choice, before = dict(zip(("rows", "cols", "mines"), sizes, strict=True)), begun.lines

    begun.choose(**choice)

    refusal = Visitor(server).post("/api/games", json=choice).json()
    expect(begun.part("board-error")).to_have_text(refusal["message"])
    assert begun.lines == before


def test_flags_chords_and_a_loss(begun):
    mines, hidden = set(cells_marked(begun.layout, "*")), set(cells_marked(begun.lines, "#"))

    def around(row, col):
        return {(row + dr, col + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)} & hidden

    number = next(cell for cell in cells_marked(begun.lines, "123") if around(*cell) - mines)
    for mine in around(*number) & mines:
        begun.flag(*mine)
    begun.cell(*number).click()

    assert around(*number).isdisjoint(cells_marked(begun.lines, "#"))
    expect(begun.part("counter")).to_have_text(str(40 - len(around(*number) & mines)))
    begun.reveal(*min(mines - around(*number)))
    begun.expect_status("lost")
    assert set(cells_marked(begun.lines, "X*F")) == mines
    expect(begun.bests).to_have_count(0)


def test_a_game_and_its_clock_survive_a_reload(begun):
    begun.flag(*cells_marked(begun.lines, "#")[0])
    before = begun.lines
    begun.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 600_000; }")

    begun.page.reload()

    begun.expect_lines(*before)
    expect(begun.timer).to_have_text(re.compile(r"^6\d\d$"))


def test_a_pause_hides_the_board_stops_the_clock_and_sets_no_best(begun):
    before = begun.lines
    begun.button("Pause").click()
    begun.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 600_000; }")
    begun.page.reload()
    begun.expect_lines(*["#" * 16] * 16)

    begun.button("Resume").click()

    begun.expect_lines(*before)
    assert int(begun.timer.inner_text()) < 600
    begun.win()
    expect(begun.part("unranked")).to_contain_text("A paused game sets no best time.")
    expect(begun.bests).to_have_count(0)


def test_two_tabs_play_one_game(begun):
    other = PracticePage(begun.page.context.new_page()).visit()
    first, second = cells_marked(begun.lines, "#")[:2]

    other.flag(*first)
    begun.expect_cell(*first, "F")
    begun.flag(*second)

    other.expect_lines(*begun.lines)


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        "7",
        '{"kind": {"rows": 9}}',
        '{"kind": {"rows": 0, "cols": 0}, "board": [], "status": "ready"}',
        '{"a": null}',
        '{"beginner,9,9,10": {"fresh": [], "played": []}}',
        '{"beginner,9,9,10": {"fresh": [{"layout": "?", "start": [0, 0]}], "played": []}}',
    ],
)
def test_what_cannot_be_read_is_taken_for_missing(board, stored):
    fill = "text => ['game', 'bests', 'stock'].forEach(n => localStorage['practice-' + n] = text)"
    board.page.evaluate(fill, stored)

    board.page.reload()

    board.start("beginner", no_guess=True)
    board.win()
    expect(board.bests).to_have_count(1)


def test_it_plays_where_nothing_can_be_stored(new_page):
    page = new_page()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    board = PracticePage(page).visit()

    board.start("beginner", no_guess=True)
    board.begin()

    board.expect_status("playing")
    expect(board.page.locator("#toasts")).to_contain_text("A reload will lose what you play now.")


@pytest.mark.parametrize("choice", [{"difficulty": "expert"}, {"rows": 8, "cols": 13, "mines": 20}])
def test_a_no_guess_board_starts_only_at_its_marked_cell(board, choice):
    board.start(**choice, no_guess=True)
    [start], layout = board.marked("start"), board.layout
    expect(board.part("speech")).to_contain_text(f"row {start[0] + 1}, column {start[1] + 1}")
    board.button("New").click()
    assert board.layout == layout

    board.cell(*cells_marked(layout, "*")[0]).dblclick()

    assert set("".join(board.lines)) == {"#"}
    expect(board.page.locator(".toast")).to_contain_text("Start at the marked cell.")
    board.cell(*start).dblclick()
    board.expect_cell(*start, "0")
    board.expect_status("playing")
    assert finishes(layout, start) and board.marked("start") == []
    board.button("New").click()
    assert board.layout != layout


def test_the_stock_is_topped_up_and_runs_out_only_with_no_connection(new_page, proxy):
    board = PracticePage(new_page(base_url=proxy.url)).visit()
    board.start("beginner", no_guess=True)
    fresh = "JSON.parse(localStorage['practice-stock'])['beginner,9,9,10'].fresh.length"
    proxy.go_down()
    layouts = []
    while board.page.evaluate(fresh):
        layouts.append(tuple(board.layout))
        board.begin()
        board.page.keyboard.press("F2")
    assert len(set(layouts)) == len(layouts)

    expect(board.part("deal")).to_contain_text("You have played every stored board")
    assert finishes(board.layout, board.marked("start")[0])
    board.win()
    expect(board.part("unranked")).to_contain_text("played before sets no best time")

    proxy.come_up()
    while board.page.evaluate(f"{SAVED}.deal.isRepeat"):
        board.page.keyboard.press("F2")
        board.page.wait_for_timeout(200)
    assert tuple(board.layout) not in layouts


def test_a_custom_no_guess_size_needs_the_server_and_says_so(new_page, proxy):
    board = PracticePage(new_page(base_url=proxy.url)).visit()
    proxy.go_down()

    board.choose(rows=8, cols=8, mines=9, no_guess=True)

    expect(board.part("board-error")).to_contain_text("the server, which cannot be reached")
    assert len(board.lines) == 9


def test_it_has_the_players_theme_and_board_from_another_device(new_page, server):
    ada = Visitor(server).sign_up()
    chosen = {"theme": "classic", "difficulty": "expert", "noGuess": True}
    ada.send("PATCH", "/api/preferences", json=chosen).raise_for_status()
    page = new_page(ada)
    page.goto("/leaderboards/")

    page.get_by_role("link", name="Practice offline").click()

    board = PracticePage(page).shown()
    expect(page.locator("html")).to_have_attribute("data-theme", "classic")
    expect(board.part("board-name")).to_have_text("Expert, no-guess")
    page.select_option("footer select", "dark")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_it_is_played_by_keyboard(board):
    board.start("beginner", no_guess=True)
    board.page.evaluate("document.activeElement.blur()")

    for key in "ArrowDown", "Enter":
        board.page.keyboard.press(key)

    expect(board.part("speech")).to_contain_text("cells opened")


def test_the_focus_follows_the_start_across_a_large_board(board):
    board.start("hard", no_guess=True)
    board.cell(*board.marked("start")[0]).focus()

    for _ in range(3):
        for key in "Enter", "F2":
            board.page.keyboard.press(key)

        expect(board.cell(*board.marked("start")[0])).to_be_focused()


def test_a_visitor_with_no_token_asks_to_save_nothing(board):
    methods = []
    board.page.on("request", lambda request: methods.append(request.method))

    board.start("expert", no_guess=True)

    assert set(methods) == {"GET"}


def test_it_is_played_by_touch_on_a_small_phone(new_page):
    board = PracticePage(new_page(**SMALL_PHONE)).visit()

    board.button("Flag").tap()
    board.cell(0, 0).tap()
    board.button("Dig").tap()
    board.cell(4, 4).tap()

    assert (board.lines[0][0], board.lines[4][4]) == ("F", "0")
    assert fits_the_width(board.page)
