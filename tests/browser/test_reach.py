"""Everything is within reach, on any screen, keyboard and colour scheme."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    TWO_MINES,
    BoardPage,
    assert_accessible,
    double_the_text,
)
from tests.support import daily
from tests.support.boards import PROVABLE, lose
from tests.support.rooms import Party
from tests.support.visitor import Visitor, cells_marked

phones = pytest.mark.parametrize(
    "phone", [SMALL_PHONE, PHONE, SIDEWAYS], ids=["375x812", "390x844", "sideways"]
)


def expect_in_reach(*locators):
    """Whole on the screen, and under nothing else."""
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)
        assert locator.evaluate(
            """element => {
                const box = element.getBoundingClientRect();
                const x = box.left + box.width / 2, y = box.top + box.height / 2;
                return element.contains(document.elementFromPoint(x, y));
            }"""
        ), locator


@phones
def test_an_ended_game_points_to_its_result_and_the_board_stays_put(play, server, phone):
    board = play(difficulty="expert", **phone)
    board.reveal(2, 2)
    mine = min(cells_marked(server.layout(board.game_id), "*"), key=sum)
    board.cell(*mine).scroll_into_view_if_needed()
    before = board.centre(*mine)

    board.cell(*mine).tap()

    board.expect_status("lost")
    expect_in_reach(board.button("Result"), board.button("New"))
    assert board.centre(*mine) == before
    board.button("Result").tap()
    expect_in_reach(board.page.get_by_role("heading", name="Game over"))
    board.expect_verdict()
    board.button("Play again").click()
    expect_in_reach(board.button("Flag"))


@phones
def test_the_bar_is_whole_on_every_board(new_page, server, phone):
    ada = Visitor(server).sign_up()
    solo = ada.new_game(difficulty="expert")
    party = Party(ada, Visitor(server), difficulty="expert")
    daily.begin(ada)
    board = BoardPage(new_page(ada, **phone))

    for path, game in (solo["url"], solo), (party.link["url"], party.start()[0]):
        with Visitor(server).join(game):
            board.visit(path)
            expect_in_reach(*map(board.part, ["watchers", "dig", "flag", "hint", "fit"]))
    expect(board.part("room-rules")).to_be_in_viewport()
    board.visit("/daily/")
    expect_in_reach(board.part("flag"), board.timer)


@phones
def test_a_hint_covers_nothing_and_keeps_its_place(new_page, server, phone):
    ada = Visitor(server)
    # The clues are at the far end of a board that has to scroll.
    layout = [*["....."] * 39, ".*.*."]
    game = ada.game_on(*layout)
    board = BoardPage(new_page(ada, **phone)).visit(game["url"])
    board.reveal(0, 0)
    tops = []

    board.button("Hint").tap()
    for step in "Next", None:
        expect_in_reach(board.button(step or "Done"), board.part("dig"), board.part("flag"))
        tops.append(board.part("hint-panel").bounding_box()["y"])
        board.page.keyboard.press("h" if step else "Shift")

    expect_in_reach(board.cell(*board.marked("hint-safe")[0]), board.part("hint-sentence"))
    assert max(tops) - min(tops) < 50
    assert_accessible(board.page)


def test_the_notice_of_a_lost_connection_keeps_off_dig_and_flag(play):
    board = play(difficulty="expert", **SMALL_PHONE)

    board.page.route_web_socket("**/ws/games/**", lambda socket: socket.close())
    board.page.reload()

    notice = board.part("connection")
    expect(notice).to_contain_text("Reconnecting")
    expect(notice).to_be_in_viewport(ratio=1)
    box = notice.bounding_box()
    assert box["y"] + box["height"] <= board.part("flag").bounding_box()["y"]


def test_sideways_a_replay_has_its_controls_on_the_screen(new_page, server):
    game, _ = lose(Visitor(server), PROVABLE)
    board = BoardPage(new_page(**SIDEWAYS))

    board.page.goto(f"{game['url']}replay/")

    expect_in_reach(*map(board.button, ["Step back", "Play", "Odds"]), board.cell(4, 4))


def test_large_text_leaves_the_menu_on_the_screen(new_page):
    board = BoardPage(new_page(**SMALL_PHONE))
    double_the_text(board.page)
    board.visit("/")

    assert board.button("Menu").evaluate("menu => menu.getBoundingClientRect().right") <= 375
    board.button("Menu").tap()

    expect_in_reach(board.page.get_by_role("link", name="Together"))


def test_a_profile_shows_its_times_beside_long_badges(new_page, server):
    ada = Visitor(server).sign_up()
    game = ada.new_game(difficulty="dense-intermediate", visibility="private")
    with ada.join(game) as socket:
        socket.move("reveal", 4, 4)
        socket.move("reveal", *cells_marked(server.layout(game["id"]), "*")[0])
    server.sql("UPDATE games_game SET standing = 'held' WHERE code = ?", game["id"])
    server.sql("UPDATE games_game SET time_ms = 754321 WHERE code = ?", game["id"])
    page = new_page(ada, **SMALL_PHONE)

    page.goto(f"/players/{ada.name}/#games")

    expect_in_reach(page.locator("#games a.time"))


def test_a_place_of_two_digits_stays_clear_of_its_mark(new_page, server):
    party = Party.of_guests(server, server, mode="race")
    party.start()
    board = BoardPage(new_page(party.host, **PHONE)).visit(party.link["url"])

    gap = board.page.locator(".standings .place").first.evaluate(
        """place => {
            place.textContent = "10";
            const digits = new Range();
            digits.selectNodeContents(place);
            const mark = place.nextSibling.getBoundingClientRect();
            return mark.left - digits.getBoundingClientRect().right;
        }"""
    )

    assert gap >= 3


@pytest.mark.parametrize(
    ("key", "code"),
    [("\N{CYRILLIC SMALL LETTER A}", "KeyF"), ("φ", "KeyF"), ("ด", "KeyF"), ("f", "KeyY")],
    ids=["russian", "greek", "thai", "dvorak"],
)
def test_f_flags_on_every_layout(play, key, code):
    board = play(*TWO_MINES)
    board.cell(0, 0).focus()

    board.page.context.new_cdp_session(board.page).send(
        "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code}
    )

    board.expect_cell(0, 0, "F")


def test_a_pen_digs_with_a_tap_and_flags_with_a_long_press(play):
    board = play(*TWO_MINES)
    devtools = board.page.context.new_cdp_session(board.page)

    def pen(kind, cell):
        x, y = board.centre(*cell)
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", {**event, "pointerType": "pen"})

    pen("mousePressed", (0, 1))
    board.expect_cell(0, 1, "F")
    pen("mouseReleased", (0, 1))
    # A busy machine may take longer to lift the pen than a long press lasts.
    board.page.evaluate("Mines.preferences.set('longPressMs', 30000)")
    pen("mousePressed", (0, 0))
    pen("mouseReleased", (0, 0))

    assert board.moves() == [("flag", 0, 1), ("reveal", 0, 0)]


def test_in_forced_colours_what_is_chosen_looks_chosen(play):
    board = play(*TWO_MINES, forced_colors="active", **PHONE)
    dig = board.part("dig")
    chosen = dig.screenshot()

    board.button("Flag").tap()

    assert dig.screenshot() != chosen
    expect(board.button("Flag")).to_have_css("text-decoration-line", "underline")
    expect(dig).to_have_css("text-decoration-line", "none")
