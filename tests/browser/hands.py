"""Input that carries its own timestamps, so that a busy machine cannot stretch a double click."""

import time

KEYS = {"Enter": {"key": "Enter", "text": "\r"}, "Space": {"key": " ", "text": " "}}
KEY_CODES = {"Enter": 13, "Space": 32}


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Hand:
    """Presses with a "mouse", a "touch", a "pen", "Enter" or "Space"."""

    def __init__(self, page, tool):
        self.page, self.tool = page, tool
        self._send = page.context.new_cdp_session(page).send
        self._point = None
        self._at = 0

    def press(self, locator):
        if self.tool in KEYS:
            locator.focus()
        self._point = middle_of(locator)
        # Far enough from the last press to be a gesture of its own.
        self._at = max(time.time(), self._at + 1)
        self._stroke()

    @property
    def pressed_at_ms(self):
        return self._at * 1000

    def again(self, *, after_ms=150, **options):
        """The second half, on whatever is there by now."""
        self._at += after_ms / 1000
        self._stroke(**options)
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def _stroke(self, *, count=1, held=False):
        x, y = self._point
        if self.tool in KEYS:
            key = {**KEYS[self.tool], "windowsVirtualKeyCode": KEY_CODES[self.tool]}
            self._dispatch("Key", type="keyDown", autoRepeat=held, **key)
            self._dispatch("Key", type="keyUp", **key)
        elif self.tool == "touch":
            self._dispatch("Touch", type="touchStart", touchPoints=[{"x": x, "y": y}])
            self._dispatch("Touch", type="touchEnd", touchPoints=[])
        else:
            button = {"button": "left", "clickCount": count, "pointerType": self.tool}
            self._dispatch("Mouse", type="mousePressed", x=x, y=y, **button)
            self._dispatch("Mouse", type="mouseReleased", x=x, y=y, **button)

    def _dispatch(self, kind, **event):
        self._send(f"Input.dispatch{kind}Event", {"timestamp": self._at, **event})
