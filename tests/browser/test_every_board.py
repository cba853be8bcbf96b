"""What the daily board and a room's board have in common with Play's."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import BoardPage, assert_accessible
from tests.support import daily
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor


def on_the_daily(visitor):
    return "/daily/", daily.begin(visitor)


def in_a_room(visitor):
    party = Party(visitor, Visitor(visitor.server))
    return party.link["url"], party.start()[0]


@pytest.mark.parametrize("begin", [on_the_daily, in_a_room])
def test_settings_say_who_may_watch(new_page, server, begin):
    ada, stranger = Visitor(server).sign_up(), Visitor(server).sign_up()
    daily.clear(stranger)
    path, game = begin(ada)
    board = BoardPage(new_page(ada)).visit(path)
    assert stranger.get(f"/api/games/{game['id']}").status_code == 200

    board.button("Settings").click()
    assert_accessible(board.page)
    board.page.get_by_label("Who may watch").select_option("private")

    wait_until(lambda: stranger.get(f"/api/games/{game['id']}").status_code == 404)
    assert ada.get("/api/visibility").json() == {"visibility": "private"}


def test_the_daily_result_is_copied_over_plain_http(new_page, server):
    ada = Visitor(server).sign_up()
    daily.clear(ada)
    page = new_page(ada, permissions=["clipboard-read"])
    # Outside a secure context there is no navigator.clipboard.
    page.add_init_script("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.goto("/daily/")

    page.get_by_role("button", name="Share result").click()

    expect(page.get_by_text("Result copied.")).to_be_visible()
    assert page.evaluate("kept.readText()") == page.locator("#share-text").text_content()
