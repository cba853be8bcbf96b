"""Everything that a real server says during the release's tour, and a few steps more."""

import json
import re
from types import SimpleNamespace

from tests.promises.caller import Caller
from tests.promises.tour import ask, move, say
from tests.wire import cursors, evening, files, ghosts, leaderboards, learning

_PAGE_DATA = re.compile(r'<script id="(\w+)" type="application/json">(.*?)</script>', re.DOTALL)


def further_steps(site, ids):
    """What the tour does not meet. A new route or message goes here, until a release has it."""
    yield ask("stranger", "GET /api/time")
    yield ask("bob", "GET /api/visibility")
    yield ask("bob", "PUT /api/visibility", json={"visibility": "friends"})
    yield ask("bob", "PATCH /api/preferences", json={"zoom": 1.5, "sound": False})
    yield ask("bob", "GET /rooms/{race room}/")
    yield ask("ada", "POST /api/rooms/{team room}/end")

    yield ask("stranger", "GET /practice/")
    yield ask("stranger", "GET /api/practice")
    yield ask("stranger", "GET /api/practice/stock")
    yield ask("stranger", "GET /api/practice/boards?difficulty=beginner")

    # Errors that no route makes.
    yield ask("bob", "GET /api/nothing")
    yield ask("bob", "PUT /api/time")
    yield ask("bob", "PUT /api/preferences", json={"too large": "x" * 100_000})

    # A hint where nothing can be proved.
    board = {"rows": 5, "cols": 5, "mines": 3}
    yield ask("bob", "POST /api/games", json=board, keep={"toss-up": ["json", "id"]})
    site.plant(ids["toss-up"], ["*....", ".*...", ".....", ".....", "....*"])
    yield move("bob", "toss-up", "reveal", 2, 2)
    yield move("bob", "toss-up", "hint")

    # Numbers sent ahead.
    yield ask("dee", "POST /api/games", json=board, keep={"far": ["json", "id"]})
    site.plant(ids["far"], ["*...*", ".*...", ".....", ".....", "....."])
    yield move("dee", "far", "reveal", 4, 4)
    yield say("dee", "/ws/games/{far}/", "lookahead", {"type": "ahead"})

    # A friends page with somebody blocked, and a friend at that game.
    yield ask("ada", "GET /api/friends?limit=50&name=b")
    yield ask("ada", "PUT /api/blocks/dee")
    yield {"name": "friends", "who": "ada", "socket": "/ws/friends/", "until": {"type": "friends"}}

    yield from cursors.steps(site, ids)
    yield from learning.steps(site, ids)
    yield from ghosts.steps(site, ids)
    yield from leaderboards.steps(site, ids)
    yield from files.steps(site, ids)
    yield from evening.steps(site, ids)

    # A round whose games are gone.
    site.sql("DELETE FROM games_entry")
    yield ask("bob", "GET /api/rooms/{race room}")


class Eavesdropper(Caller):
    """Keeps every response and every frame, also those that a step passes over."""

    def __init__(self, server, cookies, ids):
        super().__init__(server, cookies, ids)
        self.responses = []
        self.frames = []
        """Each with its socket's path, and the way that it went."""

    def page_data(self):
        """The path, the id and the value of each `json_script`."""
        for response in self.responses:
            if response.headers.get("Content-Type", "").startswith("text/html"):
                for name, text in _PAGE_DATA.findall(response.text):
                    yield response.url.path, name, json.loads(text)

    def _open_browser(self, who):
        http = super()._open_browser(who)
        http.event_hooks = {"response": [self.responses.append]}
        return http

    def _connect(self, who, path):
        connection = super()._connect(who, path)

        def recv(timeout):
            text = connection.recv(timeout)
            self.frames.append((path, "sends", json.loads(text)))
            return text

        def send(text):
            self.frames.append((path, "takes", json.loads(text)))
            connection.send(text)

        return SimpleNamespace(recv=recv, send=send)
