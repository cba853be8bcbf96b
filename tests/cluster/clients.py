"""Clients that follow the contract through any fault, and remember what they were told."""

import asyncio
import json
import uuid
from contextlib import suppress

from websockets import WebSocketException
from websockets.asyncio.client import connect

from tests.support.visitor import cells_marked

WINDOW = 4
LONGEST_PAUSE = 0.1


class Watcher:
    def __init__(self, visitor, game, random):
        self.game, self.random = game, random
        self.url = f"ws://127.0.0.1:{visitor.server.port}{game['socket']}"
        self.headers = {"Cookie": visitor.cookie_header}
        self.connection = self.cells = self.seat = None
        self.seq = 0
        self.outages = 0
        self.complaints = []
        self._is_wanted = asyncio.Event()
        self._is_wanted.set()

    @property
    def board(self):
        return ["".join(row) for row in self.cells or []]

    def leave(self):
        """And stay away until `come_back`."""
        self._is_wanted.clear()
        if self.connection:
            self.connection.transport.abort()

    def come_back(self):
        self._is_wanted.set()

    async def run(self):
        while await self._is_wanted.wait():
            with suppress(OSError, WebSocketException):
                async with connect(self.url, additional_headers=self.headers, proxy=None) as socket:
                    async for text in socket:
                        if not self._is_wanted.is_set():
                            socket.transport.abort()
                            break
                        await self.hear(socket, json.loads(text))
            self.connection = None
            await asyncio.sleep(self.random.uniform(0.05, 0.3))

    async def hear(self, socket, message):
        if message["type"] == "snapshot":
            if message["seq"] < self.seq:
                self.complaints.append(f"seq fell from {self.seq} to {message['seq']}")
            self.seq, self.seat = message["seq"], message["seat"]
            self.cells = [list(row) for row in message["board"]]
            if self.connection is None:
                await self.resume(socket)
        elif message["type"] == "diff":
            if message["seq"] != self.seq + 1:
                self.complaints.append(f"gap: seq {message['seq']} after {self.seq}")
            self.seq = message["seq"]
            for row, col, characters in message["cells"]:
                self.cells[row][col : col + len(characters)] = characters
        elif message["type"] == "error":
            if message["code"] == "unavailable":
                self.outages += 1
            else:
                self.complaints.append(f"refused: {message}")

    async def resume(self, socket):
        self.connection = socket


class Player(Watcher):
    """Clicks where it knows it is safe, so that the game lasts."""

    def __init__(self, visitor, game, random, layout):
        super().__init__(visitor, game, random)
        self.mines, self.safe = cells_marked(layout, "*"), cells_marked(layout, ".")
        self.unanswered = {}
        self.sent, self.answered = {}, []
        """The moves by id, in the order of their sending, and the ids that have been answered."""
        self.repeated = {}
        """Answered moves that have been sent again, until that is acknowledged."""
        self.repeats_acknowledged = 0
        self.cut_after_next_move = False
        self.longest_pause = LONGEST_PAUSE

    async def click_forever(self):
        while True:
            await asyncio.sleep(self.random.uniform(0, self.longest_pause))
            if (socket := self.connection) and len(self.unanswered) < WINDOW:
                await self._make(self._next_move())
                if self.cut_after_next_move:
                    self.cut_after_next_move = False
                    socket.transport.abort()

    async def hit_a_mine(self):
        await self._make(self._move("reveal", self.mines[-1]))

    async def repeat_old_moves(self):
        """The first, and two more from anywhere in the log."""
        some = self.random.sample(self.answered, min(2, len(self.answered)))
        for move_id in {*self.answered[:1], *some}:
            self.repeated[move_id] = json.dumps(self.sent[move_id])
            await self._send(self.repeated[move_id])

    async def resume(self, socket):
        done = set()
        while owed := [t for t in (self.unanswered | self.repeated).values() if t not in done]:
            for text in owed:
                await socket.send(text)
            done.update(owed)
        await super().resume(socket)

    async def hear(self, socket, message):
        await super().hear(socket, message)
        if message["type"] in ("diff", "ack") and self.unanswered.pop(message["id"], None):
            self.answered.append(message["id"])
        elif message["type"] in ("diff", "ack") and self.repeated.pop(message["id"], None):
            if message["type"] == "diff":
                self.complaints.append("an old move took effect again when it was resent")
            self.repeats_acknowledged += 1

    async def _make(self, move):
        self.sent[move["id"]] = move
        self.unanswered[move["id"]] = json.dumps(move)
        await self._send(json.dumps(move))

    async def _send(self, text):
        if self.connection:
            with suppress(OSError, WebSocketException):
                await self.connection.send(text)

    def _next_move(self):
        kind = self.random.choice(["reveal", "chord", "flag", "unflag"])
        # Everyone flags the same few cells, so that the order of their moves matters.
        cells = self.mines[:8] if "flag" in kind else self.safe[:3000]
        return self._move(kind, self.random.choice(cells))

    def _move(self, kind, cell):
        row, col = cell
        return {"type": kind, "row": row, "col": col, "id": uuid.uuid4().hex, "seen": self.seq}
