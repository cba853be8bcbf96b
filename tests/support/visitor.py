"""A program that uses the site as docs/api.md describes it."""

import json
import uuid

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PASSWORD = "correct horse battery"
ANSWERS = ("diff", "ack", "error", "snapshot", "hint")


def unique_name(prefix="player"):
    return f"{prefix}-{uuid.uuid4().hex[:8]}"


def cells_marked(lines, marks):
    return [(r, c) for r, line in enumerate(lines) for c, mark in enumerate(line) if mark in marks]


def close_code(socket):
    """Read on until the server closes it."""
    try:
        while True:
            socket.read()
    except ConnectionClosed as closed:
        return closed.rcvd.code


class Visitor:
    """One browser's worth of cookies. A guest, until `sign_up`.

    Its `address` is sent as a proxy would, so the server needs TRUSTED_PROXIES=1.
    """

    def __init__(self, server, address=None):
        self.server = server
        self.forwarded = {"X-Forwarded-For": address} if address else {}
        self.name = None
        self.http = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60)
        self.http.headers.update(self.forwarded)
        self.http.get("/")

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    def get(self, path, **options):
        return self.http.get(path, **options)

    def send(self, method, path, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], **options.pop("headers", {})}
        return self.http.request(method, path, headers=headers, **options)

    def post(self, path, **options):
        return self.send("POST", path, **options)

    def sign_up(self, name=None):
        self.name = name or unique_name()
        form = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/accounts/signup/", data=form).status_code == 302
        return self

    def befriend(self, other):
        self.post("/api/friends", json={"player": other.name}).raise_for_status()
        other.post(f"/api/friends/{self.name}/accept").raise_for_status()

    def new_game(self, **settings):
        response = self.post("/api/games", json=settings or {"difficulty": "beginner"})
        assert response.status_code == 201, response.text
        return response.json()

    def game_on(self, *lines, **settings):
        """A custom game with its mines where `lines` has `*`."""
        mines = "".join(lines).count("*")
        game = self.new_game(rows=len(lines), cols=len(lines[0]), mines=mines, **settings)
        self.server.plant(game["id"], list(lines))
        return game

    def connect(self, path, *, server=None, **options):
        """A bare WebSocket with this visitor's cookies."""
        url = f"ws://127.0.0.1:{(server or self.server).port}{path}"
        headers = {"Cookie": self.cookie_header, **self.forwarded}
        options = {"proxy": None, "open_timeout": 60, "legacy": True, **options}
        return connect(url, additional_headers=headers, **options)

    def join(self, game, **options):
        return GameSocket(self.connect(game["socket"], **options))


class GameSocket:
    """Keeps a board from the frames it reads, and fails on any gap in `seq`."""

    def __init__(self, connection):
        self.connection = connection
        self.frames = []
        self.snapshot = None
        self.read()
        assert self.snapshot, self.frames

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.connection.close()

    @property
    def board(self):
        return ["".join(row) for row in self._cells]

    def read(self, timeout=30):
        self.frames.append(self.connection.recv(timeout))
        message = json.loads(self.frames[-1])
        if message["type"] == "snapshot":
            self.snapshot, self.seq, self.status = message, message["seq"], message["status"]
            self._cells = [list(row) for row in message["board"]]
        elif message["type"] == "diff":
            assert message["seq"] == self.seq + 1
            self.seq, self.status = message["seq"], message["status"]
            for row, col, characters in message["cells"]:
                self._cells[row][col : col + len(characters)] = characters
        return message

    def until(self, kind, /, **fields):
        """Read on to the first message of this type with these fields."""
        while True:
            message = self.read()
            if message["type"] == kind and fields.items() <= message.items():
                return message

    def send(self, kind, row=None, col=None, **fields):
        """Send a move without waiting, and return its id."""
        cell = {} if row is None else {"row": row, "col": col}
        message = {"type": kind, "id": uuid.uuid4().hex, **cell, **fields}
        self.connection.send(json.dumps(message))
        return message["id"]

    def answer_to(self, move_id):
        while True:
            message = self.read()
            if message["type"] in ANSWERS and message.get("id") == move_id:
                return message

    def move(self, kind, row=None, col=None, **fields):
        return self.answer_to(self.send(kind, row, col, **fields))

    def clear(self, layout):
        """Reveal every safe cell that is still hidden, and return the last answer."""
        for row, col in cells_marked(layout, "."):
            if self._cells[row][col] == "#":
                answer = self.move("reveal", row, col)
        return answer
