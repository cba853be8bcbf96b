"""The page over a slow and unreliable connection."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.pages import TWO_MINES, BoardPage
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import Visitor

# Every other row is mines, so each click on the others opens exactly one cell.
STRIPES = ("." * 21, "*" * 21) * 10

# What a cell looks like in the first frame after a mouse button goes down on it.
WATCH_NEXT_FRAME = """() => {
    window.nextFrame = new Promise(resolve => addEventListener("mousedown", ({target}) => {
        requestAnimationFrame(() => resolve(getComputedStyle(target).background));
    }, {once: true}));
}"""

# A notice may come and go between two looks at it.
RECORD_TEXTS = """element => {
    window.texts = [];
    new MutationObserver(() => texts.push(element.textContent)).observe(element, {childList: true});
}"""


def at_pace(board, times, *, per_second):
    started = time.monotonic()
    for count in range(times):
        if (early := started + count / per_second - time.monotonic()) > 0:
            board.page.wait_for_timeout(early * 1000)
        yield count


@pytest.mark.parametrize("button", ["left", "right"])
def test_a_press_or_a_flag_is_painted_in_the_next_frame(play, proxy, button):
    board = play(*TWO_MINES, base_url=proxy.url, may_look_ahead=True)
    board.cell(2, 2).hover()
    before = board.cell(2, 2).evaluate("cell => getComputedStyle(cell).background")
    board.page.evaluate(WATCH_NEXT_FRAME)

    board.page.mouse.down(button=button)

    painted = board.page.evaluate("window.nextFrame")
    assert painted != before
    assert ("flag" in painted) == (button == "right")


def test_the_ping_is_shown(play, proxy):
    board = play(base_url=proxy.url, may_look_ahead=True)

    expect(board.part("ping")).to_have_text(re.compile(r"\d+ ms"))

    assert int(board.part("ping").inner_text().split()[0]) >= 150


def test_twenty_clicks_a_second_are_applied_once_and_in_order_across_cuts(play, proxy):
    board = play(*STRIPES, base_url=proxy.url, may_look_ahead=True)
    cells = [(row, col) for row in range(0, 20, 2) for col in range(21)]
    (left, top), (right, _) = board.centre(0, 0), board.centre(0, 1)
    size = right - left

    for count in at_pace(board, len(cells), per_second=20):
        row, col = cells[count]
        board.page.mouse.click(left + col * size, top + row * size)
        if count in (60, 140):
            proxy.cut()

    board.expect_status("won")
    moves = board.page.request.get(f"/api/games/{board.game_id}/replay").json()["moves"]
    assert [(move["row"], move["col"]) for move in moves] == cells


def test_a_click_straight_after_a_restart_always_lands(play, proxy, server):
    board = play(difficulty="expert", base_url=proxy.url, may_look_ahead=True)
    first = board.game_id
    points = [board.centre(8, col) for col in range(9)]

    for count in at_pace(board, len(points), per_second=3):
        board.page.keyboard.press("F2")
        board.page.mouse.click(*points[count])
        if count == 4:
            proxy.cut()

    board.expect_cell(8, 8, "0")
    wait_until(lambda: board.page.locator(".waiting").count() == 0)
    opened = server.sql(
        "SELECT m.cell FROM games_move m JOIN games_seat s ON s.game_id = m.game_id"
        " WHERE m.cell IS NOT NULL AND s.player_id = (SELECT player_id FROM games_seat"
        " JOIN games_game g ON g.id = game_id WHERE g.code = ?) ORDER BY m.game_id",
        first,
    )
    assert opened == [(8 * 30 + col,) for col in range(9)]


def test_a_silent_connection_is_noticed_shown_and_mended_without_loss(play, proxy):
    board = play(*TWO_MINES, base_url=proxy.url, may_look_ahead=True)
    board.reveal(0, 0)
    board.part("connection").evaluate(RECORD_TEXTS)

    proxy.silence()
    board.flag(0, 1)
    board.cell(0, 0).click()

    board.expect_lines("1F###", "11###", "#####", "#####", "#####")
    texts = board.page.evaluate("texts")
    assert (texts[0], texts[-1]) == ("Connection lost. Reconnecting…", "")


def test_a_full_disk_is_explained_and_the_move_is_resent(play, tmp_path):
    with Server(tmp_path) as server:
        board = play(*TWO_MINES, visitor=Visitor(server))
        with server.disk_full():
            board.cell(0, 0).click()

            expect(board.part("connection")).to_contain_text("cannot reach its database")
            board.expect_cell(0, 0, "#")

        board.expect_cell(0, 0, "1")
        board.page.close()


def test_a_board_that_cannot_be_dealt_says_so_and_stays_ready(new_page, server):
    visitor = Visitor(server)
    game = visitor.new_game(rows=5, cols=5, mines=20)
    server.sql("UPDATE games_game SET no_guess = true WHERE code = ?", game["id"])
    board = BoardPage(new_page(visitor)).visit(game["url"])

    board.cell(2, 2).click()

    expect(board.page.get_by_text("No guess-free board was found")).to_be_visible()
    board.expect_status("ready")
    expect(board.page.locator(".waiting")).to_have_count(0)
