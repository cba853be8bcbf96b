"""What a first and a second visit fetch, counted where it crosses the proxy."""

import time

from playwright.sync_api import Browser, Page

from benchmarks.page import PING_SECONDS, Measurement
from tests.browser.pages import DESKTOP, BoardPage
from tests.support.server import Server
from tests.support.slow_proxy import SlowProxy

REQUESTS_TARGET = 10
ROUND_TRIPS_TARGET = 4
# So long that all the work together takes less than one.
COUNTING_PING_SECONDS = 2
SETTLING_MS = 4000
_WHEN_PLAYABLE = """new MutationObserver(() => {
    window.playableAt ??= document.querySelector("[data-connection=online]") && performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-connection"]})"""


def measure(browser: Browser, server: Server) -> list[Measurement]:
    with (
        SlowProxy(server.port, round_trip=COUNTING_PING_SECONDS) as proxy,
        browser.new_context(base_url=proxy.url, service_workers="block", **DESKTOP) as context,
    ):
        round_trips = int(_seconds_to_play(context.new_page()) / COUNTING_PING_SECONDS)
    with (
        SlowProxy(server.port, round_trip=PING_SECONDS) as proxy,
        browser.new_context(base_url=proxy.url, **DESKTOP) as context,
    ):
        page = context.new_page()
        seconds = _seconds_to_play(page)
        first = proxy.take_requests()
        BoardPage(page).reveal(4, 4)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.wait_for_timeout(SETTLING_MS)
        for_practice = proxy.take_requests()
        _seconds_to_play(page)
        page.wait_for_timeout(SETTLING_MS)
        second = proxy.take_requests()

        proxy.round_trip = COUNTING_PING_SECONDS
        began = time.monotonic()
        page.goto("/practice/")
        board = BoardPage(page)
        page.locator(".cell.start").wait_for()  # A newcomer's boards are no-guess.
        board.reveal(*board.marked("start")[0])
        practice_trips = int((time.monotonic() - began) / COUNTING_PING_SECONDS)
    return [
        Measurement(
            "A first visit to a playable board",
            f"{len(first)} requests, {round_trips} round trips, {seconds:.2f} s;"
            f" then {len(for_practice)} requests for practice",
            f"{REQUESTS_TARGET} and {ROUND_TRIPS_TARGET}",
            len(first) <= REQUESTS_TARGET and round_trips <= ROUND_TRIPS_TARGET,
        ),
        Measurement(
            "Fetched by a second visit",
            ", ".join(f"`{request}`" for request in second),
            "the page and its socket",
            [request.rstrip("/").rpartition("/")[0] for request in second] == ["", "GET /ws/games"],
        ),
        Measurement(
            "Round trips to the first number at `/practice/`",
            str(practice_trips),
            "0",
            not practice_trips,
        ),
    ]


def _seconds_to_play(page: Page) -> float:
    """Until the game's socket has brought its snapshot."""
    page.add_init_script(_WHEN_PLAYABLE)
    BoardPage(page).visit("/")
    return page.evaluate("playableAt") / 1000
