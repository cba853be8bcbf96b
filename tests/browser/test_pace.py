"""The gap to one's own best."""

import re

from playwright.sync_api import expect

from tests.browser.pages import SMALL_PHONE, BoardPage, assert_accessible
from tests.support import ghosts
from tests.support.ghosts import OPENING, REST, WALLED
from tests.support.visitor import Visitor


def keeping_pace(server, best_ms):
    visitor = Visitor(server)
    ghosts.win(visitor, best_ms)
    visitor.send("PATCH", "/api/preferences", json={"pace": True})
    return visitor


def questions_of(page):
    asked = []
    page.on("request", lambda request: request.url.endswith("/pace") and asked.append(request))
    return asked


def test_it_shows_and_asks_nothing_until_it_is_turned_on(new_page, server):
    visitor = Visitor(server)
    ghosts.win(visitor, 600_000)
    board = BoardPage(new_page(visitor))
    asked = questions_of(board.page)
    board.visit(visitor.game_on(*WALLED)["url"]).clear(WALLED)
    board.expect_status("won")
    board.page.keyboard.press("F2")
    board.expect_status("ready")
    expect(board.part("gap-bar")).to_be_hidden()
    assert asked == []

    board.button("Settings").click()
    board.page.get_by_label("Show the gap to my best time").check()

    expect(board.part("rival-name")).to_have_text(re.compile(r"Best \d\d?\.\d\d s"))


def test_the_gap_runs_stops_in_a_pause_and_never_moves_the_board(play, server):
    board = play(*WALLED, visitor=keeping_pace(server, 90_000), **SMALL_PHONE)
    place, gap = board.grid.bounding_box(), board.part("gap")
    expect(board.part("rival-name")).to_have_text("Best 90.00 s")
    expect(gap).to_be_empty()

    for cell in OPENING, *REST[:2]:
        board.reveal(*cell)
    expect(gap).to_have_text(re.compile(r"[3-6]\d\.\d s ahead"))
    expect(gap).not_to_have_text(gap.text_content())
    assert board.grid.bounding_box() == place
    assert_accessible(board.page)

    board.button("Pause").click()
    expect(gap).to_have_text("Paused")
    expect(board.part("own-share")).to_have_js_property("value", 17 / 18)
    board.page.keyboard.press("p")
    expect(gap).to_contain_text("s ahead")


def test_a_win_is_measured_against_the_old_best_and_the_next_game_against_the_new(play, server):
    board = play(*WALLED, visitor=keeping_pace(server, 600_000))
    expect(board.part("rival-name")).to_have_text("Best 600.00 s")

    with board.page.expect_response("**/pace"):
        board.clear(WALLED)
    expect(board.part("gap")).to_have_text(re.compile(r"(5\d\d|600) s ahead"))
    expect(board.part("rival-name")).to_have_text("Best 600.00 s")
    board.button("Play again").click()

    expect(board.part("rival-name")).to_have_text(re.compile(r"Best \d\d?\.\d\d s"))
    expect(board.part("gap")).to_be_empty()


def test_a_restart_asks_nothing_and_another_board_has_a_best_of_its_own(play, server):
    board = play(*WALLED, visitor=keeping_pace(server, 600_000))
    expect(board.part("rival-name")).to_have_text("Best 600.00 s")
    asked, first = questions_of(board.page), board.game_id

    board.page.keyboard.press("F2")
    expect(board.part("share")).not_to_have_attribute("href", re.compile(first))
    expect(board.part("rival-name")).to_have_text("Best 600.00 s")
    board.part("presets").get_by_role("button", name="Expert").click()

    expect(board.part("rival-name")).to_have_text("No best yet")
    assert len(asked) == 1


def test_somebody_elses_game_has_no_bar(new_page, server):
    game = Visitor(server).new_game()

    board = BoardPage(new_page(keeping_pace(server, 9000))).visit(game["url"])

    expect(board.part("watching")).to_be_visible()
    expect(board.part("gap-bar")).to_be_hidden()
