"""Clients that do what a room's page does: hold its socket, follow it to each game, and race."""

import asyncio
import json
from collections.abc import Callable
from random import Random
from time import monotonic
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.server.bots import Click, Message, cells_in, clicks_to_win
from benchmarks.server.onlookers import PING_SECONDS

MOVES_PER_SECOND = 3


class Line(asyncio.Protocol):
    """One socket. Lighter than the library's own client, so that 400 keep up on one thread."""

    def __init__(self, port: int, path: str, cookie: str, hear: Callable[[Message], None]) -> None:
        self.bytes_read = 0
        self.news_at = 0.0
        """When it last read anything but a pong."""
        self.faults: list[object] = []
        self._cookie, self._hear = cookie, hear
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"), max_size=None)
        self._is_closed = False
        loop = asyncio.get_running_loop()
        self._opening = loop.create_task(loop.create_connection(lambda: self, "127.0.0.1", port))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        request = self._protocol.connect()
        request.headers["Cookie"] = self._cookie
        self._protocol.send_request(request)
        self._flush()

    def data_received(self, data: bytes) -> None:
        self.bytes_read += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT and not self._is_closed:
                self._read(json.loads(bytes(event.data)))
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        if not self._is_closed:
            self.faults.append("closed by the server")
        self._is_closed = True

    def send(self, message: Message) -> None:
        if not self._is_closed:
            self._protocol.send_text(json.dumps(message).encode())
            self._flush()

    def close(self) -> None:
        was_closed, self._is_closed = self._is_closed, True
        if not self._opening.done():
            self._opening.cancel()
        elif not was_closed:
            self._protocol.send_close()
            self._flush()

    def _read(self, message: Message) -> None:
        if message["type"] == "pong":
            return
        is_first, self.news_at = not self.news_at, monotonic()
        try:
            self._hear(message)
        except AssertionError as fault:
            self.faults.append(fault)
        if is_first:
            self._keep_pinging()

    def _keep_pinging(self) -> None:
        if not self._is_closed:
            self.send({"type": "ping"})
            asyncio.get_running_loop().call_later(PING_SECONDS, self._keep_pinging)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._transport.write(data) if data else self._transport.close()


class Board:
    """One racer's game. From "go" it clicks on a schedule, answered or not, and hits no mine."""

    def __init__(
        self, port: int, link: Message, cookie: str, layout: asyncio.Future[list[str]]
    ) -> None:
        self.id = link["id"]
        self.status = ""
        self.went_at = self.ended_at = 0.0
        self.on_change: Callable[[], None] = lambda: None
        """Called at "go" and at the end."""
        self.round_trips: list[float] = []
        self.answers: list[tuple[Click, Message]] = []
        self.layout = layout
        self.next_game: Message | None = None
        self._seq = 0
        self._shown: set[tuple[int, int]] = set()
        self._unanswered: dict[str, tuple[Click, float]] = {}
        self._playing: asyncio.Task[None] | None = None
        self.line = Line(port, link["socket"], cookie, self._hear)

    def close(self) -> None:
        if self._playing:
            self._playing.cancel()
        self.line.close()

    def _hear(self, message: Message) -> None:
        kind, sent = message["type"], self._unanswered.pop(message.get("id", ""), None)
        if kind == "error":
            assert message["code"] == "game_over", message
        elif sent:
            self.round_trips.append(monotonic() - sent[1])
        if kind == "diff":
            assert message["seq"] == self._seq + 1, message
            self._shown.update(cells_in(message))
            if sent:
                self.answers.append((sent[0], message))
        elif kind == "snapshot":
            assert (message["game"], message["role"]) == (self.id, "player"), message
            rows = enumerate(message["board"])
            self._shown = {(r, c) for r, row in rows for c, face in enumerate(row) if face != "#"}
        elif kind == "next_game":
            self.next_game = {"id": message["game"], "socket": message["socket"]}
            self.on_change()
        if kind in ("diff", "snapshot"):
            self._seq = message["seq"]
            self._become(message["status"])

    def _become(self, status: str) -> None:
        before, self.status = self.status, status
        if status in (before, "ready"):
            return
        if status == "playing":
            self.went_at = monotonic()
            self._playing = asyncio.create_task(self._play())
        else:
            self.ended_at = monotonic()
        self.on_change()

    async def _play(self) -> None:
        """Each click falls anywhere in its third of a second."""
        random, sent = Random(), 0
        clicks = clicks_to_win(await asyncio.shield(self.layout), random)
        while True:
            due = self.went_at + (sent + random.random()) / MOVES_PER_SECOND
            await asyncio.sleep(due - monotonic())
            while clicks and clicks[-1][1:] in self._shown:
                clicks.pop()
            if self.ended_at or not clicks:
                return
            kind, row, col = click = clicks.pop()
            sent += 1
            self._unanswered[move_id := f"move-{sent}"] = click, monotonic()
            self.line.send({"type": kind, "row": row, "col": col, "id": move_id})


class Page:
    """`peek` gives the mines of a game in a round, by the round's number and the game's id."""

    def __init__(
        self,
        port: int,
        room_socket: str,
        cookie: str,
        peek: Callable[[Message, str], asyncio.Future[list[str]]],
    ) -> None:
        self._port, self._cookie, self._peek = port, cookie, peek
        self.room: Message = {}
        self.boards: list[Board] = []
        self.bytes_racing = 0
        """On both sockets, between "go" and the end of each of its games."""
        self._bytes_at_go: int | None = None
        self._line = Line(port, f"{room_socket}?view=near", cookie, self._hear)

    @property
    def board(self) -> Board:
        return self.boards[-1]

    @property
    def lines(self) -> list[Line]:
        return [self._line, *(board.line for board in self.boards)]

    def close(self) -> None:
        self._line.close()
        for board in self.boards:
            board.close()

    def _hear(self, message: Message) -> None:
        assert message["type"] in ("room", "standings"), message
        if message["type"] == "room":
            self.room = message
            # After an event, its podium takes the board's place.
            if message["game"] and not message["round"]["is_over"]:
                self._open(message["game"])

    def _open(self, link: Message) -> None:
        if any(board.id == link["id"] for board in self.boards):
            return
        if self.boards:
            self.board.close()
        layout = self._peek(self.room["round"], link["id"])
        self.boards.append(Board(self._port, link, self._cookie, layout))
        self.board.on_change = self._follow_board

    def _follow_board(self) -> None:
        board, read = self.board, self._line.bytes_read + self.board.line.bytes_read
        if board.next_game:
            self._open(board.next_game)
        elif not board.ended_at:
            self._bytes_at_go = read
        elif self._bytes_at_go is not None:
            self.bytes_racing += read - self._bytes_at_go
            self._bytes_at_go = None
