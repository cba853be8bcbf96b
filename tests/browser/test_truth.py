"""The board says only what has happened."""

import io

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browser.pages import TWO_MINES, BoardPage, assert_accessible, sign_in_as
from tests.support.boards import PROVABLE
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor


class Line:
    """Stands between a page and its sockets, and can hold back what the page sends."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/ws/games/**", self._connect)

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for frame in held:
            self._server.send(frame)

    def _connect(self, route):
        self._server = server = route.connect_to_server()
        route.on_message(lambda frame: self._pass_on(server, frame))

    def _pass_on(self, server, frame):
        if self.held is None or "ping" in frame:
            server.send(frame)
        else:
            self.held.append(frame)


@pytest.fixture
def on_a_poor_line(new_page, server):
    ada = Visitor(server)
    game = ada.game_on(*PROVABLE.layout)
    page = new_page(ada)
    line = Line(page)
    return BoardPage(page).visit(game["url"]), line


def picture_of(board, cell):
    board.page.mouse.move(0, 0)
    shot = board.cell(*cell).screenshot(animations="disabled")
    picture = Image.open(io.BytesIO(shot)).convert("RGB")
    return picture.crop((4, 4, picture.width - 4, picture.height - 4))


def differ(one, other):
    return ImageChops.difference(one, other).convert("L").getextrema()[1] > 60


def test_an_unanswered_click_looks_neither_open_nor_untouched(on_a_poor_line):
    board, line = on_a_poor_line
    board.reveal(*PROVABLE.opening)
    line.hold()

    board.cell(0, 0).click()

    pending = picture_of(board, (0, 0))
    assert differ(pending, picture_of(board, (3, 3)))
    assert differ(pending, picture_of(board, (0, 4)))
    line.release()
    board.expect_cell(0, 0, "1")


def test_the_clock_is_said_to_have_stopped_only_once_it_has(on_a_poor_line):
    board, line = on_a_poor_line
    board.reveal(*PROVABLE.opening)
    line.hold()

    board.button("Pause").click()

    expect(board.part("veil")).to_contain_text("The clock runs until the server answers.")
    expect(board.timer).not_to_have_text(board.timer.inner_text())
    line.release()
    expect(board.part("veil")).to_contain_text("The clock has stopped.")


def test_only_a_win_that_is_on_the_leaderboard_is_given_a_rank(new_page, server):
    ada = Visitor(server).sign_up()
    board = BoardPage(new_page(ada))
    games = []
    for _ in range(2):
        games.append(game := ada.new_game(difficulty="easy"))
        with ada.join(game) as socket:
            socket.move("reveal", 4, 4)
            socket.clear(server.layout(game["id"]))
    results = [ada.get(f"/api/games/{game['id']}").json()["result"] for game in games]
    assert sorted(result["personal_best"] for result in results) == [False, True]

    for game, result in zip(games, results, strict=True):
        board.visit(game["url"])
        expect(board.part("result")).to_be_visible()
        expect(board.part("rank")).to_be_visible(visible=result["personal_best"])
        expect(board.page.get_by_text("Not a personal best")).to_be_visible(
            visible=not result["personal_best"]
        )


def log_out(visitor):
    visitor.post("/accounts/logout/")


def ban(visitor):
    server = visitor.server
    admin = Visitor(server).sign_up()
    server.sql("UPDATE players_player SET is_staff=1, is_superuser=1 WHERE username=?", admin.name)
    [(pk,)] = server.sql("SELECT id FROM players_player WHERE username = ?", visitor.name)
    done = admin.post("/admin/players/player/", data={"action": "ban", "_selected_action": pk})
    assert done.status_code == 302


@pytest.mark.parametrize("visibility", ["public", "private"])
@pytest.mark.parametrize(("oust", "reason"), [(log_out, "logged out"), (ban, "banned")])
def test_a_player_who_loses_their_seat_is_told_why(new_page, server, oust, reason, visibility):
    ada = Visitor(server).sign_up()
    game = ada.game_on(*TWO_MINES, visibility=visibility)
    board = BoardPage(new_page(ada)).visit(game["url"])
    board.reveal(0, 0)

    oust(ada)

    notice = board.page.get_by_role("alert").filter(has_text=f"You have been {reason}.")
    expect(notice).to_be_visible()
    expect(board.part("watching")).to_be_hidden()
    assert_accessible(board.page)


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_tab_gets_its_seat_back_after_a_login_in_another(new_page, server, visibility):
    ada = Visitor(server).sign_up()
    game = ada.game_on(*TWO_MINES, visibility=visibility)
    board = BoardPage(new_page(ada)).visit(game["url"])
    log_out(ada)
    notice = board.page.get_by_text("You have been logged out.")
    expect(notice).to_be_visible()
    ada.post("/accounts/login/", data={"username": ada.name, "password": PASSWORD})
    sign_in_as(board.page.context, ada)

    board.page.evaluate("dispatchEvent(new Event('focus'))")

    expect(notice).to_be_hidden()
    board.reveal(0, 0)
    board.expect_cell(0, 0, "1")


def test_a_hint_leaves_a_flag_in_sight_and_notices_when_it_is_off(play):
    board = play(*PROVABLE.layout)
    board.reveal(*PROVABLE.opening)
    for col in 0, 2, 4:
        board.flag(0, col)
    board.page.keyboard.press("h")
    expect(board.button("Next")).to_be_visible()
    board.page.keyboard.press("h")
    [safe] = board.marked("hint-safe")
    board.page.evaluate("document.activeElement.blur()")
    expect(board.part("hint-sentence")).to_contain_text("Take the flag off")
    flagged = picture_of(board, safe)

    board.cell(*safe).click(button="right")

    board.expect_cell(*safe, "#")
    expect(board.part("hint-sentence")).not_to_contain_text("Take the flag off")
    assert differ(flagged, picture_of(board, safe))


def test_an_unanswered_flag_or_restart_fades_until_it_is_confirmed(on_a_poor_line):
    board, line = on_a_poor_line
    board.reveal(*PROVABLE.opening)
    faded = board.page.locator(".unconfirmed")
    for act in lambda: board.flag(0, 1), board.part("new").click:
        line.hold()

        act()

        expect(faded).to_have_css("opacity", "0.45")
        line.release()
        expect(faded).to_have_count(0)


def test_a_room_says_that_you_have_been_logged_out(new_page, server):
    party = Party(Visitor(server).sign_up())
    party.start()
    board = BoardPage(new_page(party.host)).visit(party.link["url"])

    party.host.post("/accounts/logout/")

    expect(board.page.get_by_text("You are not logged in here.")).to_be_visible()


def test_a_game_that_has_lost_moves_says_so_and_another_can_be_played(new_page, tmp_path):
    with Server(tmp_path) as server:
        ada = Visitor(server)
        game = ada.game_on(*PROVABLE.layout)
        with ada.join(game) as socket:
            socket.move("flag", 0, 0)
        page = new_page(ada)
        BoardPage(page).visit(game["url"])
        server.stop()
        server.sql("DELETE FROM games_move")
        server.start()

        expect(page.get_by_text("moves are missing from the database")).to_be_visible()
        expect(page.get_by_text("logged out")).to_be_hidden()

        page.goto(server.url)
        page.locator("[role=gridcell]").first.click()
        wait_until(lambda: server.sql("SELECT 1 FROM games_move"), what="a move in a new game")
