"""Replays whose moves are fetched after the page."""

import pytest
from playwright.sync_api import expect

from games.replays.long_games import MAX_SHORT_MOVES
from tests.browser.pages import SMALL_PHONE, BoardPage, assert_accessible, fits_the_width
from tests.support.boards import PROVABLE, lose_slowly
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor

RACERS = 8
SILENT_SECONDS = 15  # What Mines.request waits.


@pytest.fixture(scope="module")
def race(server):
    party = Party.of_guests(*[server] * RACERS, mode="race", rows=50, cols=50, mines=400)
    party.start()
    return party.host, party.do("POST", "/end")["round"]


def hold_timelines(page):
    held = []
    page.route("**/timeline", lambda route: held.append(route))
    return held


def arrived(page, held, count):
    wait_until(lambda: page.evaluate("true") and len(held) == count)
    return held[-1]


def test_a_long_replay_says_that_it_is_loading_and_can_be_loaded_again(new_page, server):
    game = lose_slowly(Visitor(server), PROVABLE, MAX_SHORT_MOVES)
    board = BoardPage(page := new_page(**SMALL_PHONE))
    held = hold_timelines(page)
    page.goto(f"{game['url']}replay/")
    expect(page.get_by_text("Loading the moves…")).to_be_visible()
    for name in "Play", "Odds", "Try again from here":
        expect(board.button(name)).to_be_disabled()

    arrived(page, held, 1).abort()
    expect(page.get_by_text("The moves could not be loaded. The server did not")).to_be_visible()
    assert_accessible(page)
    board.button("Load again").press("Enter")
    page.keyboard.press("Enter")
    arrived(page, held, 2).continue_()

    board.expect_cell(*PROVABLE.fatal, "X")
    expect(board.part("position")).to_have_text("Move 1002 of 1002")
    expect(board.button("Play")).to_be_focused()
    expect(board.button("Try again from here")).to_be_enabled()
    assert len(held) == 2


def test_moves_that_keep_coming_over_a_slow_line_are_waited_for(new_page, server):
    visitor = Visitor(server)
    game = lose_slowly(visitor, PROVABLE, MAX_SHORT_MOVES)
    size = len(visitor.get(f"/api/games/{game['id']}/timeline").content)
    board = BoardPage(page := new_page())
    page.route("**/timeline", lambda route: route.abort(), times=1)
    page.goto(f"{game['url']}replay/")
    expect(board.button("Load again")).to_be_visible()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setExtraHTTPHeaders", {"headers": {"Accept-Encoding": "identity"}})
    line = {"downloadThroughput": size / (SILENT_SECONDS + 2), "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 0, **line})

    board.button("Load again").click()

    expect(board.part("position")).to_have_text("Move 1002 of 1002", timeout=45_000)


def test_side_by_side_the_boards_that_failed_are_told_of_and_fetched_again(new_page, race):
    host, round_ = race
    board = BoardPage(page := new_page(host, **SMALL_PHONE))
    held = hold_timelines(page)
    page.goto(round_["replay_url"])
    expect(board.button("Play")).to_be_disabled()
    arrived(page, held, 2)
    held[0].continue_()
    expect(page.get_by_text(f"1 of {RACERS} boards are here.")).to_be_in_viewport()

    arrived(page, held, 3)
    for route in held[1:]:
        route.fulfill(status=429, json={"code": "rate_limited", "message": "Wait a little."})
    failure = page.get_by_text(f"7 of {RACERS} boards could not be loaded. Wait a little.")
    expect(failure).to_be_in_viewport()
    expect(page.get_by_text("This board could not be loaded.")).to_have_count(7)
    expect(board.button("Play")).to_be_enabled()
    assert fits_the_width(page)
    assert len(held) == 3

    page.unroute("**/timeline")
    board.button("Load again").tap()

    expect(board.part("stand-in")).to_have_count(0)
    expect(board.button("Load again")).to_be_hidden()


def test_side_by_side_a_large_board_is_built_when_it_comes_into_sight(new_page, race):
    host, round_ = race
    board = BoardPage(page := new_page(host, **SMALL_PHONE))
    page.goto(round_["replay_url"])
    expect(board.button("Play")).to_be_enabled()
    expect(board.grid.first.locator("[data-cell]")).to_have_count(2500)
    expect(board.grid.last.locator("[data-cell]")).to_have_count(0)

    board.part("board").last.scroll_into_view_if_needed()

    expect(board.grid.last.locator("[data-cell]")).to_have_count(2500)
