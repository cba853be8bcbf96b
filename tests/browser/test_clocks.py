"""Clocks and dates, on a server whose time passes only when it is told to."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.pages import TWO_MINES, BoardPage
from tests.promises.still_server import StillServer
from tests.support import daily
from tests.support.lobby import playing
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor

# Still to come, so that the browser keeps the server's cookies.
EVENING = datetime(datetime.now(UTC).year + 1, 3, 31, 22, tzinfo=UTC)
HOUR = 3600


@pytest.fixture
def still(tmp_path):
    with StillServer(tmp_path, int(EVENING.timestamp() * 1000)) as server:
        yield server
    assert "Traceback" not in server.log, server.log


class Device:
    """A page whose wall clock can move without `performance.now`, as a real one does."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.board = BoardPage(page)
        page.add_init_script(
            "window.ahead = 0; { const now = Date.now; Date.now = () => now() + ahead; }"
        )

    def visit(self, path):
        self.page.goto(path, wait_until="networkidle")
        return self

    def set_clock_on(self, seconds):
        self.page.evaluate("ms => { ahead += ms; }", seconds * 1000)
        self.page.wait_for_timeout(1500)  # Every clock ticks at least once.

    def sleep(self, seconds):
        asked = "performance.getEntriesByName(location.origin + '/api/time').length"
        told = "(Mines.pageData('boot') || {}).now_ms"
        wait_until(
            lambda: self.page.evaluate(f"{told} || {asked}"),
            what="the page to learn the server's time",
        )
        self.server.pass_time(seconds)
        self.set_clock_on(seconds)


def test_the_timer_counts_a_sleep_and_not_a_change_of_the_clock(new_page, still):
    ada = Visitor(still)
    game = ada.game_on(*TWO_MINES)
    device = Device(new_page(ada), still).visit(game["url"])
    device.board.reveal(0, 0)

    device.sleep(620)
    expect(device.board.timer).to_have_text(re.compile(r"^6\d\d$"))

    for seconds in HOUR, -2 * HOUR:
        device.set_clock_on(seconds)
        expect(device.board.timer).to_have_text(re.compile(r"^6\d\d$"))


def test_a_miniature_counts_a_sleep(new_page, still):
    _, socket = playing(Visitor(still))
    with socket:
        device = Device(new_page(Visitor(still)), still).visit("/lobby/")
        clock = device.board.part("clock")
        expect(clock).to_have_text(re.compile(r"^0:"))

        device.set_clock_on(HOUR)
        device.sleep(50)

        expect(clock).to_have_text(re.compile(r"^(0:5|1:)"))


def test_a_race_counts_down_by_the_server(new_page, still):
    party = Party.of_guests(still, still, mode="race")
    party.do("PATCH", party.path_of(party.people[1]), head_start_s=60)
    party.start()
    device = Device(new_page(party.host), still).visit(party.link["url"])
    countdown, left = device.page.locator(".countdown strong"), device.board.part("time-left")
    expect(countdown).to_have_text(re.compile(r"^[456]\d$"))
    minutes = int(left.inner_text().split(":")[0])

    device.set_clock_on(HOUR)
    expect(left).to_have_text(re.compile(rf"^({minutes}|{minutes - 1}):"))

    device.sleep(45)
    expect(countdown).to_have_text(re.compile(r"^1?\d$"))


def test_the_daily_page_across_a_midnight(new_page, still):
    ada, bob = Visitor(still).sign_up(), Visitor(still).sign_up()
    daily.begin(ada)
    trying = Device(new_page(ada), still).visit("/daily/")
    waiting = Device(new_page(Visitor(still).sign_up()), still).visit("/daily/")
    trying.set_clock_on(5 * HOUR)
    expect(trying.page.locator("#closes")).to_have_text("closes in 2 h 0 min")

    trying.sleep(2 * HOUR - 300)
    expect(trying.page.get_by_text("closes in under ten minutes")).to_be_visible()
    daily.lose(Visitor(still).sign_up())
    trying.sleep(600)
    waiting.set_clock_on(2 * HOUR + 300)
    daily.clear(bob)

    trying.board.expect_status("abandoned")
    expect(trying.page.locator("#share-text")).to_contain_text("Ran out of time")
    expect(trying.page.get_by_text("closes in under ten minutes")).to_be_hidden()
    expect(trying.page.locator("#table")).not_to_contain_text(bob.name)
    expect(waiting.board.button("Start my one try")).to_be_disabled()
    trying.page.get_by_role("link", name="Go to today").click()
    expect(trying.page.get_by_text("1 April")).to_be_visible()
    expect(trying.board.button("Start my one try")).to_be_enabled()


def test_dates_are_the_readers_own_or_are_marked_utc(new_page, still):
    ada = Visitor(still).sign_up()
    game = ada.new_game()
    with ada.join(game) as socket:
        socket.move("reveal", 4, 4)
        still.pass_time(60)
        socket.clear(still.layout(game["id"]))
    tokyo = new_page(ada, timezone_id="Asia/Tokyo")
    scriptless = new_page(ada, timezone_id="Asia/Tokyo", java_script_enabled=False)
    there = EVENING + timedelta(hours=9)

    for path in "/leaderboards/beginner/", f"{game['url']}replay/":
        tokyo.goto(path)
        expect(tokyo.locator("main")).to_contain_text(f"1 Apr {there.year}")
        scriptless.goto(path)
        expect(scriptless.locator("main")).to_contain_text(f"31 Mar {there.year} UTC")
    tokyo.goto(f"/players/{ada.name}/")
    expect(tokyo.locator("main")).to_contain_text("Playing since April")
    tokyo.goto("/daily/")
    expect(tokyo.locator("main")).to_contain_text("31 March (UTC)")
