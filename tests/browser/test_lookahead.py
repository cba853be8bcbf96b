"""Clicks that are painted before the server has answered them."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.engine.layout import Layout
from tests.browser.pages import BoardPage
from tests.secrecy.recording import LAYOUT as INTERMEDIATE
from tests.support import daily
from tests.support.lookahead import cells_in
from tests.support.rooms import Party
from tests.support.server import Server
from tests.support.slow_proxy import SlowProxy
from tests.support.visitor import Visitor, cells_marked

# Opening (4, 4) leaves the top row and two cells under it. The rule then finds every safe one.
CORNER = ("*...*", ".*...", ".....", ".....", ".....")
OPENED = ("#####", "##111", "11100", "00000", "00000")
# Opening (4, 5) proves (2, 1), which is empty.
POCKET = (".*....", "......", "......", "...*..", "..*...")
NEXT_FRAME = """() => {
    window.nextFrame = new Promise(resolve => addEventListener("mouseup", ({target}) => {
        requestAnimationFrame(() => resolve(target.dataset.cell));
    }, {once: true}));
}"""
# Every number that is shown, and any change to a cell that has shown one.
WATCH = """() => {
    Object.assign(window, {shown: {}, takenBack: []});
    new MutationObserver(changes => changes.forEach(({target: {dataset: {row, col, cell}}}) => {
        if ([row, col] in shown && shown[[row, col]] !== cell) takenBack.push([row, col]);
        if (/\\d/.test(cell)) shown[[row, col]] = cell;
    })).observe(document.body, {subtree: true, attributeFilter: ["data-cell"]});
}"""


class FarBoard(BoardPage):
    """It keeps what its sockets say of the lookahead."""

    def __init__(self, page):
        super().__init__(page)
        self.requests, self.ahead = 0, {}
        page.on("websocket", self._listen)

    def until(self, condition):
        for _ in range(600):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError

    def open_corner(self):
        self.reveal(4, 4)
        self.until(lambda: len(self.ahead) == 4)
        return self

    def _listen(self, socket):
        socket.on("framesent", self._note)
        socket.on("framereceived", self._note)

    def _note(self, frame):
        message = json.loads(frame)
        self.requests += message["type"] == "lookahead"
        if message["type"] == "ahead":
            self.ahead |= cells_in(message)


@pytest.fixture
def far(new_page, proxy):
    def open_page(visitor, path):
        return FarBoard(new_page(visitor, base_url=proxy.url, may_look_ahead=True)).visit(path)

    return open_page


@pytest.fixture
def guest(server):
    return Visitor(server)


@pytest.fixture
def corner(far, guest):
    return far(guest, guest.game_on(*CORNER)["url"]).open_corner()


def stored(visitor, board):
    return visitor.get(f"/api/games/{board.game_id}").json()


def test_a_click_is_painted_in_the_next_frame_and_still_committed(corner, guest):
    corner.page.evaluate(NEXT_FRAME)

    corner.cell(0, 2).click()

    assert corner.page.evaluate("nextFrame") == "1"
    corner.until(lambda: stored(guest, corner)["board"][0] == "##1##")


def test_chords_need_no_answer_and_none_shows_a_win(corner, guest, proxy):
    proxy.go_down()

    corner.flag(1, 1)
    corner.cell(1, 2).click()
    corner.cell(2, 0).click()

    assert corner.lines == ["#211#", "2F111", *OPENED[2:]]
    expect(corner.cell(0, 1)).to_have_class(re.compile("unconfirmed"))
    corner.expect_status("playing")
    expect(corner.part("result")).to_be_hidden()
    assert stored(guest, corner)["board"] == list(OPENED)

    proxy.come_up()
    corner.expect_status("won")
    assert corner.marked("unconfirmed") == []
    assert stored(guest, corner)["result"]["clicks"] == 4


def test_a_flood_needs_no_answer(far, guest, proxy):
    board = far(guest, guest.game_on(*POCKET)["url"])
    board.reveal(4, 5)
    board.until(lambda: (2, 1) in board.ahead)
    proxy.go_down()

    board.cell(2, 1).click()

    flooded = ["##1000", "111000", "001110", "012#10", "01##10"]
    assert board.lines == flooded
    proxy.come_up()
    board.until(lambda: stored(guest, board)["board"] == flooded)


def test_nothing_marks_those_cells_before_they_are_clicked(corner, new_page, guest):
    unasked = new_page(guest)
    unasked.route_web_socket("**/ws/**", lambda socket: None)
    unasked.goto(corner.page.url.replace(corner.page.url.split("/")[2], guest.server.url[7:]))
    other = BoardPage(unasked)
    corner.page.mouse.move(0, 0)

    def looks(board):
        markup = re.sub(r' tabindex="-?\d"', "", board.grid.evaluate("grid => grid.outerHTML"))
        return markup, board.grid.aria_snapshot(), board.grid.screenshot()

    expect(corner.page.locator(".ripple")).to_have_count(0)
    assert corner.lines == list(OPENED)
    assert looks(corner) == looks(other)


def test_a_refused_click_is_taken_back(corner, guest, proxy):
    proxy.go_down()
    corner.cell(0, 2).click()
    corner.expect_cell(0, 2, "1")
    with guest.join({"socket": f"/ws/games/{corner.game_id}/"}) as other_device:
        other_device.move("reveal", 0, 0)

    proxy.come_up()

    corner.expect_status("lost")
    corner.expect_lines("X###*", "#*111", *OPENED[2:])
    assert corner.marked("unconfirmed") == corner.marked("waiting") == []


def test_the_next_board_shows_none_of_the_last_ones_numbers(corner, proxy):
    proxy.go_down()

    corner.button("New").click()
    corner.cell(0, 2).click()

    assert corner.lines == ["#####"] * 5
    assert corner.marked("waiting") == [(0, 2)]


def test_clicks_that_were_shown_outlive_a_reload(corner, guest, proxy):
    proxy.silence()
    corner.cell(0, 2).click()
    corner.flag(1, 1)
    proxy.cut()

    corner.page.reload()

    corner.until(lambda: stored(guest, corner)["board"][:2] == ["##1##", "#F111"])
    corner.expect_lines("##1##", "#F111", *OPENED[2:])


@pytest.mark.parametrize("since", ["a restart", "another device"])
def test_clicks_are_not_carried_into_a_game_that_has_moved_on(corner, guest, proxy, since):
    address, page = corner.page.url, corner.page
    proxy.go_down()
    if since == "a restart":
        corner.button("New").click()
    corner.cell(0, 0).click()
    page.goto("about:blank")
    with guest.join({"socket": f"/ws/games/{address.split('/')[-2]}/"}) as other_device:
        for col in (2, 3) if since == "another device" else ():
            other_device.move("reveal", 0, col)
    proxy.come_up()

    corner.visit(address).flag(1, 1)

    corner.until(lambda: stored(guest, corner)["board"][1] == "#F111")
    assert (page.url, stored(guest, corner)["status"]) == (address, "playing")


def start_in(mode, server):
    """Returns a player, and the page of their game on a known board."""
    ada = Visitor(server).sign_up()
    if mode == "daily":
        daily.begin(ada)
        path = "/daily/"
    else:
        party = Party(ada, Visitor(server), mode=mode, difficulty="intermediate")
        game, path = party.start()[0], party.link["url"]
    if mode == "coop":
        server.plant(game["id"], INTERMEDIATE)
    elif mode == "race":
        mines = Layout.from_lines(INTERMEDIATE).to_bytes()
        of_game = "(SELECT shared_layout_id FROM games_game WHERE code = ?)"
        change = f"UPDATE games_sharedlayout SET mines = ?, opening = 0 WHERE id = {of_game}"
        server.sql(change, mines, game["id"])
    return ada, path


@pytest.mark.parametrize("mode", ["coop", "race", "daily"])
def test_it_works_in_the_other_modes(far, server, proxy, mode):
    ada, path = start_in(mode, server)
    board = far(ada, path)
    if mode == "coop":
        board.reveal(0, 0)
    if mode == "daily":  # Its opening may prove nothing by this rule.
        layout = server.layout(daily.begin(ada)["id"])
        board.until(lambda: board.requests)
        while not board.ahead:
            board.reveal(*min(set(cells_marked(layout, ".")) & set(cells_marked(board.lines, "#"))))
            board.page.wait_for_timeout(300)
    board.until(lambda: set(board.ahead) & set(cells_marked(board.lines, "#")))
    cell = min(set(board.ahead) & set(cells_marked(board.lines, "#")))
    proxy.go_down()

    board.cell(*cell).click()

    board.expect_cell(*cell, board.ahead[cell])


def test_where_the_host_refuses_it_a_click_waits_as_before(new_page, tmp_path):
    with Server(tmp_path, LOOKAHEAD="off") as server, SlowProxy(server.port) as proxy:
        guest = Visitor(server)
        game = guest.game_on(*CORNER)
        page = new_page(guest, base_url=proxy.url, may_look_ahead=True)
        board = FarBoard(page).visit(game["url"])
        board.until(lambda: board.requests)
        board.reveal(4, 4)
        proxy.go_down()

        board.cell(0, 2).click()

        assert (board.lines, board.marked("waiting"), board.ahead) == (list(OPENED), [(0, 2)], {})


def test_the_other_tests_pages_are_sent_nothing_ahead(new_page, guest, proxy):
    game = guest.game_on(*CORNER)
    board = FarBoard(new_page(guest, base_url=proxy.url)).visit(game["url"])

    board.reveal(4, 4)
    board.page.wait_for_timeout(1000)

    assert (board.requests, board.ahead) == (0, {})


def test_expert_is_won_at_150_ms_through_cuts_and_stored_as_shown(far, guest, proxy, server):
    game = guest.new_game(difficulty="expert", no_guess=True)
    board = far(guest, game["url"])
    board.until(lambda: board.requests)
    board.page.evaluate(WATCH)
    board.reveal(8, 15)
    safe, clicks, early = set(cells_marked(server.layout(game["id"]), ".")), 1, 0
    box = board.grid.bounding_box()

    while left := safe.intersection(cells_marked(board.lines, "#")):
        row, col = min(left & board.ahead.keys() or left)
        side = box["width"] / 30
        board.page.mouse.click(box["x"] + (col + 0.5) * side, box["y"] + (row + 0.5) * side)
        clicks, early = clicks + 1, early + ((row, col) in board.ahead)
        if clicks % 30 == 0:
            proxy.cut()
        expect(board.cell(row, col)).not_to_have_attribute("data-cell", "#")

    board.expect_status("won")
    snapshot = stored(guest, board)
    digits = {f"{r},{c}": snapshot["board"][r][c] for r, c in safe}
    assert (snapshot["status"], snapshot["board"]) == ("won", board.lines)
    assert board.page.evaluate("[shown, takenBack]") == [digits, []]
    assert snapshot["result"]["clicks"] == clicks >= 100
    assert early > clicks / 2 and board.requests > 1
