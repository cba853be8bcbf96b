"""What the Firefox tests do with a window. Input is real, and every look waits for its answer."""

import json
from contextlib import suppress

from tests.browser.bidi import CommandFailed
from tests.support.programs import wait_until
from tests.support.visitor import cells_marked

LEFT, RIGHT = 0, 2
# WebDriver's code points for keys that have no character.
ENTER, ARROW_LEFT, ARROW_RIGHT, F2 = "\ue006", "\ue012", "\ue014", "\ue032"

LINES = """() => [...document.querySelectorAll("[role=grid] [role=row]")].map(
    row => [...row.children].map(cell => cell.dataset.cell).join(""))"""
SHOWS = """(selector, text) => [...document.querySelectorAll(selector)].some(
    element => element.checkVisibility() && element.textContent.includes(text))"""
# The middle of an element, once the page's scripts have run and it lies still and uncovered.
POINT = """async selector => {
    const element = document.querySelector(selector);
    if (document.readyState !== "complete" || !element || element.disabled) return null;
    element.scrollIntoView({block: "nearest", behavior: "instant"});
    const middle = async () => {
        await new Promise(requestAnimationFrame);
        const box = element.getBoundingClientRect();
        return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    };
    const [before, now] = [await middle(), await middle()];
    return `${before}` === `${now}` && element.contains(document.elementFromPoint(...now)) && now;
}"""


def part(name):
    return f"[data-part='{name}']"


def cell(row, col):
    return f"[role=gridcell][data-row='{row}'][data-col='{col}']"


class Window:
    """A window with cookies of its own."""

    def __init__(self, session, server):
        self.server = server
        self._call = session.call
        self._user = self._call("browser.createUserContext")["userContext"]
        created = self._call("browsingContext.create", type="window", userContext=self._user)
        self._context = created["context"]
        size = {"width": 1280, "height": 800}
        self._call("browsingContext.setViewport", context=self._context, viewport=size)

    def close(self):
        self._call("browser.removeUserContext", userContext=self._user)

    def sign_in_as(self, visitor):
        for name, value in visitor.http.cookies.items():
            self._call(
                "storage.setCookie",
                cookie={
                    "name": name,
                    "value": {"type": "string", "value": value},
                    "domain": "127.0.0.1",
                },
                partition={"type": "storageKey", "userContext": self._user},
            )

    def visit(self, path):
        url = self.server.url + path
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")
        return self

    def evaluate(self, function, *arguments):
        """Call a function in the page. What goes in and comes out is JSON."""
        call = f"({function})(...{json.dumps(arguments)})"
        answer = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await {call} ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, function, *arguments):
        def ask():
            with suppress(CommandFailed):  # The page is giving way to the next.
                return self.evaluate(function, *arguments)

        return wait_until(ask, what=f"{arguments} in Firefox")

    def expect(self, selector, text=""):
        self.wait_for(SHOWS, selector, text)

    def click(self, selector, button=LEFT):
        x, y = self.wait_for(POINT, selector)
        strokes = [{"type": kind, "button": button} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *strokes])

    def press(self, *keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform("key", strokes)

    def fill(self, name, text):
        self.click(f"input[name={name}]")
        self.press(*text)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._context, actions=[source])

    # The page's one board

    @property
    def lines(self):
        return self.evaluate(LINES)

    def connected(self):
        self.expect("#game[data-connection=online]")
        return self

    def expect_status(self, status):
        self.expect(f"#game[data-status={status}]")

    def expect_lines(self, *lines):
        try:
            wait_until(lambda: self.lines == list(lines))
        except TimeoutError:
            assert self.lines == list(lines), self.lines

    def reveal(self, row, col):
        self.click(cell(row, col))
        self.expect(f"{cell(row, col)}:not([data-cell='#'])")

    def flag(self, row, col):
        self.click(cell(row, col), RIGHT)
        self.expect(f"{cell(row, col)}[data-cell=F]")

    def clear(self, layout):
        """Click every safe cell that is still hidden."""
        safe = set(cells_marked(layout, "."))
        while left := safe.intersection(cells_marked(self.lines, "#")):
            self.reveal(*min(left))
