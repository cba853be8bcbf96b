import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SMALL_PHONE, TWO_MINES, BoardPage, assert_accessible
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor

TIP = """arrow => {
    const box = arrow.getBoundingClientRect();
    return [box.left, box.top];
}"""


class Player(BoardPage):
    def __init__(self, page):
        super().__init__(page)
        self.cursors = []
        page.on("websocket", self._listen)

    def _listen(self, socket):
        if "/games/" in socket.url:
            socket.on("framesent", lambda frame: self._note(json.loads(frame)))

    def _note(self, message):
        if message["type"] == "cursor":
            self.cursors.append((message["row"], message["col"]))

    def aim(self, row, col, down=0.5, across=0.5):
        self.page.mouse.move(*spot(self, row, col, down, across))

    def sweep(self):
        """Move about for much longer than a page waits to report it."""
        for col in range(5):
            self.aim(1, col)
            self.page.wait_for_timeout(60)


def spot(board, row, col, down, across):
    box = board.cell(row, col).bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def arrow(board):
    return board.page.locator(".mouse-arrow")


def expect_tip(board, row, col, down=0.5, across=0.5):
    def is_there():
        return arrow(board).evaluate(TIP) == pytest.approx(
            spot(board, row, col, down, across), abs=2
        )

    expect(arrow(board)).to_be_visible()
    wait_until(is_there, what=f"the arrow to reach {row}, {col}")


@pytest.fixture
def pair(new_page, server):
    """A player, and somebody who follows them."""

    def open_both(*lines, player_has=None, watcher_has=None, through=None):
        visitor = Visitor(server).sign_up()
        game = visitor.game_on(*lines) if lines else visitor.new_game(difficulty="expert")
        player = Player(new_page(visitor, **player_has or {}))
        player.visit(f"{through.url if through else ''}{game['url']}")
        player.reveal(0, 0)
        watcher = BoardPage(new_page(**watcher_has or {})).visit(f"/players/{visitor.name}/live/")
        expect(player.part("watchers")).to_have_text("1 watching")
        return player, watcher

    return open_both


def test_a_page_sends_its_cursor_only_while_somebody_watches(new_page, server):
    visitor = Visitor(server)
    game = visitor.game_on(*TWO_MINES)
    player = Player(new_page(visitor)).visit(game["url"])
    player.sweep()
    assert player.cursors == []

    watcher = BoardPage(new_page()).visit(game["url"])
    expect_tip(watcher, 1, 4)  # where it has rested since before they came
    assert_accessible(watcher.page)
    expect(arrow(player)).to_have_count(0)

    watcher.page.goto("about:blank")
    expect(player.part("watchers")).to_be_hidden()
    player.cursors.clear()
    player.sweep()
    assert player.cursors == []


def test_it_is_in_the_right_part_of_the_cell_on_an_upright_and_a_zoomed_board(pair):
    player, watcher = pair(watcher_has=SMALL_PHONE)
    expect(watcher.page.locator(".board-sheet.upright")).to_be_visible()

    player.aim(2, 7, down=0.2, across=0.8)
    expect_tip(watcher, 2, 7, down=0.8, across=0.2)

    for board in player, watcher:
        board.page.keyboard.press("+")
    player.aim(3, 5, down=0.7, across=0.3)
    expect_tip(watcher, 3, 5, down=0.3, across=0.7)


def test_a_tap_on_an_upright_board_shows_for_a_moment(pair):
    player, watcher = pair(player_has=SMALL_PHONE)
    player.page.mouse.move(0, 0)
    expect(arrow(watcher)).to_have_count(0)
    player.cursors.clear()

    player.page.touchscreen.tap(*spot(player, 0, 1, down=0.25, across=0.75))

    wait_until(lambda: player.moves() and player.cursors[-1:] == [(None, None)])
    assert player.cursors[-2] == pytest.approx((0.75, 1.25), abs=0.05)


def test_it_follows_the_keyboard_and_goes_when_that_or_the_mouse_leaves(pair):
    player, watcher = pair(*TWO_MINES)
    expect_tip(watcher, 0, 0)
    player.page.mouse.move(1, 1)
    expect(arrow(watcher)).to_have_count(0)

    for key in "ArrowDown", "ArrowDown", "ArrowRight":
        player.page.keyboard.press(key)
    expect_tip(watcher, 1, 1)

    player.page.keyboard.press("Tab")
    expect(arrow(watcher)).to_have_count(0)


def test_it_goes_for_a_pause_and_at_the_end_and_comes_back_in_the_next_game(pair):
    player, watcher = pair(*TWO_MINES)
    player.aim(0, 2)
    expect_tip(watcher, 0, 2)

    player.page.keyboard.press("p")
    watcher.expect_status("paused")
    assert not arrow(watcher).is_visible()
    player.page.keyboard.press("p")
    expect_tip(watcher, 0, 2)

    player.reveal(0, 1)
    watcher.expect_status("lost")
    assert not arrow(watcher).is_visible()

    player.page.keyboard.press("F2")
    watcher.expect_status("ready")
    player.aim(4, 3)
    expect_tip(watcher, 4, 3)


def test_a_resting_cursor_is_repeated_and_goes_when_its_connection_falls_silent(pair, proxy):
    player, watcher = pair(*TWO_MINES, through=proxy)
    expect_tip(watcher, 0, 0)
    player.cursors.clear()
    wait_until(lambda: player.moves() and len(player.cursors) >= 3)
    assert arrow(watcher).is_visible()

    proxy.answer("/ws/", "503 Service Unavailable")  # Or the page would soon be back.
    proxy.silence()

    expect(arrow(watcher)).to_have_count(0)


def test_a_fast_mouse_is_reported_twenty_times_a_second_at_most(pair):
    player, _ = pair(*TWO_MINES)
    player.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            window.sentAt = [];
            WebSocket.prototype.send = function (text) {
                if (text.includes('"cursor"')) sentAt.push(performance.now());
                send.call(this, text);
            };
        }"""
    )

    player.page.mouse.move(*player.centre(4, 4), steps=60)

    times = player.page.evaluate("sentAt")
    assert 2 <= len(times) <= 2 + (times[-1] - times[0]) / 48


@pytest.mark.parametrize(("motion", "glide"), [("no-preference", "0.08s"), ("reduce", "0s")])
def test_it_glides_unless_motion_is_reduced(pair, motion, glide):
    _, watcher = pair(*TWO_MINES, watcher_has={"reduced_motion": motion})

    expect(arrow(watcher)).to_have_css("transition-duration", glide)


def test_co_op_keeps_to_the_rooms_own_cursors(new_page, server):
    party = Party(Visitor(server))
    party.admit(onlooker := Visitor(server), watch=True)
    party.start()
    player = Player(new_page(party.host)).visit(party.link["url"])
    watcher = BoardPage(new_page(onlooker)).visit(party.link["url"])
    expect(player.part("watchers")).to_have_text("1 watching")

    player.sweep()

    expect(watcher.page.locator(".teammate")).to_be_visible()
    assert (player.cursors, arrow(watcher).count()) == ([], 0)
