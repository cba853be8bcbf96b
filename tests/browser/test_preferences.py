"""A change saves only itself, and a zoom stays with its device and its size of board."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import BoardPage
from tests.support.programs import wait_until
from tests.support.visitor import Visitor


def saved(visitor):
    return visitor.get("/api/preferences").json()


def cell_size(board):
    return board.cell(0, 0).bounding_box()["width"]


@pytest.mark.parametrize("is_same_browser", [True, False], ids=["tab", "device"])
def test_an_older_page_undoes_no_change(play, new_page, server, is_same_browser):
    ada = Visitor(server)
    older = play(visitor=ada)
    newer = older.page.context.new_page() if is_same_browser else new_page(ada)
    newer.goto("/how-to-play/")
    newer.get_by_label("Theme").select_option("classic")
    wait_until(lambda: saved(ada).get("theme") == "classic")

    older.button("Larger cells").click()
    older.button("Settings").click()
    older.page.get_by_label("Sound").check()

    wait_until(lambda: saved(ada).get("sound"))
    assert saved(ada).get("theme") == "classic"
    newer.reload()
    expect(newer.locator("html")).to_have_attribute("data-theme", "classic")


def test_a_change_made_offline_is_saved_by_the_next_page(play, server):
    ada = Visitor(server)
    board = play(visitor=ada)
    board.page.route("**/api/preferences", lambda route: route.abort())
    board.page.locator("footer").get_by_label("Theme").select_option("classic")
    ada.send("PUT", "/api/preferences", json={"theme": "dark", "sound": True})

    board.page.unroute("**/api/preferences")
    board.page.reload()

    wait_until(lambda: saved(ada)["theme"] == "classic")
    assert saved(ada)["sound"]


def test_a_zoom_belongs_to_a_device_and_a_size_of_board(play, new_page, server):
    ada = Visitor(server)
    board = play(visitor=ada)
    small = cell_size(board)
    board.button("Expert").click()
    board.expect_lines(*["#" * 30] * 16)
    fitted = cell_size(board.connected())

    board.button("Smaller cells").click()
    zoomed = cell_size(board)

    assert zoomed < fitted
    assert cell_size(board.visit("/")) == zoomed
    assert cell_size(BoardPage(new_page(ada)).visit("/")) == fitted
    board.button("Beginner").click()
    board.expect_lines(*["#" * 9] * 9)
    assert cell_size(board) == small


@pytest.mark.parametrize("unsent", [True, False])
def test_what_the_first_release_kept_in_the_browser_still_opens(play, server, unsent):
    ada = Visitor(server)
    board = play(visitor=ada)
    kept = {"values": {"theme": "classic", "cellSize": 30}, "unsent": unsent}
    board.page.evaluate("kept => localStorage.setItem('preferences', kept)", json.dumps(kept))

    board.visit("/")

    expect(board.page.locator("html")).to_have_attribute("data-theme", "classic")
    assert cell_size(board) == 30
    if unsent:
        wait_until(lambda: kept["values"].items() <= saved(ada).items())
    board.button("Fit to the window").click()
    assert cell_size(board.visit("/")) > 30
    wait_until(lambda: not saved(ada).get("cellSize"))
    assert board.page.evaluate("Mines.preferences.get('cellSize')") == 0
