"""Clients that play whole games and time every answer."""

import asyncio
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from games.engine.layout import Layout
from games.engine.picture import runs
from games.engine.rules import play
from games.engine.state import Action, Kind, State

Message = dict[str, Any]
Click = tuple[str, int, int]

_ids = count()


async def open_socket(port: int, path: str, cookie: str = "") -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        additional_headers={"Cookie": cookie},
        proxy=None,
        compression=None,
        ping_interval=None,
        open_timeout=120,
        close_timeout=1,
        max_queue=None,
    )


@dataclass
class Bot:
    """Sends one move at a time, as a person does."""

    socket: ClientConnection
    game: str = ""
    round_trips: list[float] = field(default_factory=list)
    """Seconds, for clicks only."""
    games: list[tuple[list[str], list[tuple[Click, Message]]]] = field(default_factory=list)
    has_looked_ahead: bool = False

    async def ask(self, message: Message) -> Message:
        move_id = f"m{next(_ids)}"
        await self.socket.send(json.dumps({**message, "id": move_id}))
        while (answer := json.loads(await self.socket.recv())).get("id") != move_id:
            self.has_looked_ahead |= answer["type"] == "ahead"
        assert answer["type"] != "error", answer
        return answer

    async def click(self, kind: str, row: int, col: int) -> Message:
        started = perf_counter()
        answer = await self.ask({"type": kind, "row": row, "col": col})
        self.round_trips.append(perf_counter() - started)
        return answer

    async def echo(self, until: float) -> None:
        while perf_counter() < until:
            assert (await self.click("reveal", 8, 15))["col"] == 15

    async def play(self, peek: Callable[[str], list[str]], until: float, pace: float = 0) -> None:
        """Win Expert games, flagging every mine, with `pace` seconds between clicks on average."""
        random = Random()
        while perf_counter() < until:
            self.game = (await self.ask({"type": "new"}))["game"]
            answer = await self.click("reveal", 8, 15)
            layout = answer.get("layout") or peek(self.game)
            answers = [(("reveal", 8, 15), answer)]
            self.games.append((layout, answers))
            shown = set(cells_in(answer))
            for click in clicks_to_win(layout, random):
                if answer["status"] == "won" or perf_counter() >= until:
                    break
                if click[1:] not in shown:
                    if pace:
                        await asyncio.sleep(random.uniform(0, 2 * pace))
                    answers.append((click, answer := await self.click(*click)))
                    shown.update(cells_in(answer))

    def check(self) -> int:
        """Compare every answer with the engine, off the clock. Returns how many there were."""
        for lines, answers in self.games:
            layout = Layout.from_lines(lines)
            state = State(layout.grid, layout.mines.bit_count(), layout=layout)
            for (kind, row, col), answer in answers:
                state, changed = play(state, Action(Kind(kind), layout.grid.cell(row, col)))
                expected = state.seq, state.status, [list(run) for run in runs(state, changed)]
                assert (answer["seq"], answer["status"], answer["cells"]) == expected, answer
        return sum(len(answers) for _, answers in self.games)


def clicks_to_win(layout: list[str], random: Random) -> list[Click]:
    clicks = [
        ("flag" if mark == "*" else "reveal", row, col)
        for row, line in enumerate(layout)
        for col, mark in enumerate(line)
    ]
    random.shuffle(clicks)
    return clicks


def cells_in(diff: Message) -> Iterator[tuple[int, int]]:
    for row, col, characters in diff["cells"]:
        for offset in range(len(characters)):
            yield row, col + offset
