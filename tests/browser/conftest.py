import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.pages import DESKTOP, STAY_NEAR, BoardPage, sign_in_as
from tests.support import programs
from tests.support.slow_proxy import SlowProxy
from tests.support.visitor import Visitor

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

# Chromium logs each failed request. A refusal or an outage is an answer that pages must handle.
HANDLED = re.compile(
    r"status of (400|40[3-9]|42[29]|50[23])|net::ERR_|WebSocket connection to"
    r"|error occurred when fetching the script"  # The service worker's.
)


@pytest.fixture(scope="session")
def browser():
    executable = programs.chromium(shell=True)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, server):
    """Opens a page with cookies of its own, or a `Visitor`'s. Options go to its context.

    Only a page that `may_look_ahead` asks for the lookahead, however slow its pings.
    A script error, a policy violation or a missing static file fails the test.
    """
    contexts, errors = [], []

    def note(message):
        static = "/static/" in message.location["url"] and "status of 404" in message.text
        if message.type == "error" and (static or not HANDLED.search(message.text)):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_page(visitor=None, *, may_look_ahead=False, **options):
        site = visitor.server if visitor else server
        context = browser.new_context(**{"base_url": site.url, **DESKTOP, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        if not may_look_ahead:
            context.add_init_script(f"({STAY_NEAR})()")
        if visitor:
            sign_in_as(context, visitor)
        return context.new_page()

    yield open_page
    for context in contexts:
        # Closing a page in the middle of a navigation can hang for good.
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank")
        context.close()
    assert errors == []


@pytest.fixture
def proxy(server):
    with SlowProxy(server.port) as running:
        yield running


@pytest.fixture
def play(new_page, server):
    """Opens a guest's game: on a preset, or on mines drawn as rows of `*` and `.`."""

    def open_game(*lines, difficulty="beginner", visitor=None, **options):
        visitor = visitor or Visitor(server)
        game = visitor.game_on(*lines) if lines else visitor.new_game(difficulty=difficulty)
        return BoardPage(new_page(visitor, **options)).visit(game["url"])

    return open_game
