"""Sixteen players on one board, eight on each of two processes."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.measurements import Ratio
from benchmarks.server.bots import Click, clicks_to_win, open_socket
from benchmarks.server.subjects import Subject, ours
from tests.support.rooms import Party
from tests.support.services import Postgres, Redis, stack_environment
from tests.support.visitor import Visitor

PACE = 0.2


async def coop() -> AsyncIterator[Ratio]:
    # Two servers rather than `--workers 2`, whose split the kernel would choose.
    with Postgres() as postgres, Redis() as redis:
        environment = stack_environment(postgres, redis)
        with ours(**environment) as first, ours(**environment) as second:
            alone = await _round([first], players=1, moves=100)
            together = await _round([first, second], players=16, moves=70)
    name = "Median click of 16 in co-op on two processes, to a lone player's"
    yield Ratio(name, median(together) * 1000, median(alone) * 1000, "ms", at_most=3)


async def _round(subjects: Sequence[Subject], players: int, moves: int) -> list[float]:
    server = subjects[0].server
    assert server
    team = [Visitor(server) for _ in range(players)]
    game = Party(*team, difficulty="dense-advanced").start()[0]
    with team[0].join(game) as socket:
        socket.move("reveal", 20, 20)
    clicks = clicks_to_win(server.layout(game["id"]), Random())
    mates = [
        await Teammate.join(subjects[number % len(subjects)], game["socket"], visitor)
        for number, visitor in enumerate(team)
    ]
    await asyncio.gather(*(mate.play(clicks, moves) for mate in mates))

    stored = team[0].get(f"/api/games/{game['id']}").json()
    async with asyncio.timeout(10):
        while any(mate.seq < stored["seq"] for mate in mates):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    for mate in mates:
        assert ["".join(row) for row in mate.board] == stored["board"]
        await mate.socket.close()
        await mate.listening
    return [seconds for mate in mates for seconds in mate.round_trips]


class Teammate:
    """Unlike a `Bot`, it reads others' moves between its own."""

    @classmethod
    async def join(cls, subject: Subject, path: str, visitor: Visitor) -> "Teammate":
        mate = cls()
        mate.socket = await open_socket(subject.port, path, visitor.cookie_header)
        snapshot = json.loads(await mate.socket.recv())
        mate.seq, mate.board = snapshot["seq"], [list(row) for row in snapshot["board"]]
        mate.round_trips, mate.answered, mate.move_id = [], asyncio.Event(), ""
        mate.listening = asyncio.create_task(mate.listen())
        return mate

    async def listen(self) -> None:
        async for text in self.socket:
            message = json.loads(text)
            assert message["type"] != "error", message
            if message["type"] == "diff":
                assert message["seq"] == self.seq + 1
                self.seq += 1
                for row, col, characters in message["cells"]:
                    self.board[row][col : col + len(characters)] = characters
            if message.get("id") == self.move_id:
                self.round_trips.append(perf_counter() - self.sent_at)
                self.answered.set()

    async def play(self, clicks: list[Click], moves: int) -> None:
        """Takes its clicks from a list that the whole team shares."""
        random, due = Random(), perf_counter()
        while len(self.round_trips) < moves:
            kind, row, col = clicks.pop()
            if self.board[row][col] != "#":
                continue
            due += random.uniform(0, 2 * PACE)
            await asyncio.sleep(due - perf_counter())
            self.answered.clear()
            self.move_id, self.sent_at = f"{row},{col}", perf_counter()
            move = {"type": kind, "row": row, "col": col, "id": self.move_id, "seen": self.seq}
            await self.socket.send(json.dumps(move))
            await asyncio.wait_for(self.answered.wait(), 30)
