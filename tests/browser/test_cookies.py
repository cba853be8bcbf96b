from datetime import UTC, datetime, timedelta

from tests.browser.pages import BoardPage
from tests.support.visitor import Visitor

STORE_SOMETHING = """() => new Promise((done) => Mines.request(
  "PUT", "/api/preferences", { theme: "dark" }, (error) => done(error && error.code)))"""


def test_a_guest_plays_on_after_another_site_has_replaced_djangos_cookies(play, server):
    board = play()
    guests = server.sql("SELECT count(*) FROM players_player")

    board.page.context.add_cookies(
        [
            {"name": name, "value": "not-ours", "url": server.url}
            for name in ("sessionid", "csrftoken")
        ]
    )

    assert board.page.evaluate(STORE_SOMETHING) is None
    assert server.sql("SELECT count(*) FROM players_player") == guests


def test_a_tab_that_is_never_reloaded_keeps_its_cookie_fresh(new_page, server):
    guest = Visitor(server)
    game, page = guest.new_game(), new_page(guest)
    page.clock.install()
    BoardPage(page).visit(game["url"])
    server.sql(
        "UPDATE django_session SET expire_date = ? WHERE session_key = ?",
        f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d %H:%M:%S}",
        guest.http.cookies["sessionid"],
    )

    with page.expect_response("**/api/preferences") as answer:
        page.clock.fast_forward("07:00:00")

    assert "Max-Age=7776000" in answer.value.header_value("set-cookie")
