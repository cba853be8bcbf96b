"""The storm's room, in which one series follows another. Nobody touches it between rounds."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from random import Random

import httpx
import psycopg
from websockets import WebSocketException
from websockets.asyncio.client import connect

from tests.cluster.clients import Watcher
from tests.support.rooms import Party
from tests.support.visitor import cells_marked

ROUNDS = 4
BREAK_S = 1
RACERS = 4
# How many cells a racer opens before hitting a mine. Two with none tie, and None clears the board.
_STAYING_POWERS = (0, 0, 3, None, None)
_RETRY_SECONDS = 0.2


class Club:
    """Make it on a thread."""

    def __init__(self, server, seed):
        self.server = server
        self.party = Party.of_guests(*[server] * RACERS, mode="race")
        random = Random(seed)
        self.racers = [Racer(self.party, v, Random(random.random())) for v in self.party.people]
        self.ended = []
        """Each series that is over, as the API gave it then."""
        self._wants_more = True

    def begin(self):
        self._racing = [asyncio.create_task(racer.run()) for racer in self.racers]
        self._hosting = asyncio.create_task(self._host())

    def play_no_more(self):
        """The series that is on goes on to its end."""
        self._wants_more = False

    @property
    def is_over(self):
        return self._hosting.done()

    def is_in_a_break(self):
        waiting = "SELECT 1 FROM games_event WHERE status = 'running' AND next_at > now()"
        return bool(self.server.sql(waiting))

    def rounds_begun(self):
        return self.server.sql("SELECT count(*) FROM games_round WHERE event_id IS NOT NULL")[0][0]

    async def close(self):
        tasks = [self._hosting, *self._racing]
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
        for visitor in self.party.people:
            visitor.http.close()

    async def _host(self):
        while True:
            if event := await asyncio.to_thread(self._plan_or_fetch_if_over, len(self.ended) + 1):
                self.ended.append(event)
                if not self._wants_more:
                    return
            else:
                await asyncio.sleep(_RETRY_SECONDS)

    def _plan_or_fetch_if_over(self, number):
        """It asks the database, as asking the API would itself move the event on."""
        host, events = self.party.host, f"{self.party.api}/events"
        with suppress(httpx.HTTPError, psycopg.OperationalError):
            found = self.server.sql("SELECT ended_at FROM games_event WHERE number = ?", number)
            if not found:
                host.post(events, json={"format": "series", "rounds": ROUNDS, "break_s": BREAK_S})
            elif found[0][0]:
                return host.get(f"{events}/{number}").raise_for_status().json()
        return None


class Racer:
    """Learns of each round from the room's socket, as a page does, and plays it to its end."""

    def __init__(self, party, visitor, random):
        self.visitor, self.random = visitor, random
        self.username = party.member(visitor)["player"]
        self.url = f"ws://127.0.0.1:{visitor.server.port}{party.link['socket']}?view=near"
        self.told = defaultdict(set)
        """The ids of the games that it was given, by the room's number for the round."""
        self.complaints = []

    async def run(self):
        headers = {"Cookie": self.visitor.cookie_header}
        async with asyncio.TaskGroup() as playing:
            while True:
                with suppress(OSError, WebSocketException):
                    async with connect(self.url, additional_headers=headers, proxy=None) as socket:
                        async for text in socket:
                            if game := self._new_game_in(json.loads(text)):
                                playing.create_task(self._play(game))
                await asyncio.sleep(_RETRY_SECONDS)

    def _new_game_in(self, message):
        if message["type"] != "room" or not (game := message["game"]):
            return None
        told = self.told[message["round"]["number"]]
        is_new = game["id"] not in told
        told.add(game["id"])
        return game if is_new else None

    async def _play(self, game):
        layout, staying_power = await self._peek(game), self.random.choice(_STAYING_POWERS)
        safe = cells_marked(layout, ".")
        cells = self.random.sample(safe, len(safe))[:staying_power] + cells_marked(layout, "*")
        board = Board(self.visitor, game, self.random, cells)
        try:
            await board.run()
        except GameOver:
            self.complaints += board.complaints

    async def _peek(self, game):
        while True:
            with suppress(psycopg.OperationalError):
                return await asyncio.to_thread(self.visitor.server.layout, game["id"])
            await asyncio.sleep(_RETRY_SECONDS)


class GameOver(Exception):
    pass


class Board(Watcher):
    """Reveals these cells one at a time, from "go" until the game ends."""

    def __init__(self, visitor, game, random, cells):
        super().__init__(visitor, game, random)
        self._plan = cells

    async def hear(self, socket, message):
        await super().hear(socket, message)
        if message["type"] not in ("snapshot", "diff") or message["status"] == "ready":
            return
        if message["status"] != "playing":
            raise GameOver
        row, col = next((row, col) for row, col in self._plan if self.cells[row][col] == "#")
        move = {"type": "reveal", "row": row, "col": col, "id": f"{row}-{col}"}
        await socket.send(json.dumps(move))
