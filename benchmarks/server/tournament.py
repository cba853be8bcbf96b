"""A series for 200 racers with a screen open: their clicks and bytes, and a bystander's clicks."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from itertools import pairwise
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.measurements import Ratio
from benchmarks.server import bystander
from benchmarks.server.bots import Message
from benchmarks.server.bystander import Span
from benchmarks.server.racers import MOVES_PER_SECOND, Board, Line, Page
from benchmarks.server.subjects import Subject
from games.engine.layout import Layout
from games.engine.picture import runs
from games.engine.rules import play, reveal
from games.engine.state import Action, Kind, State
from tests.support.rooms import Party
from tests.support.visitor import Visitor

RACERS = 200
FEW = 16
SETUPS = {"sqlite": "SQLite", "postgresql": "two workers"}
LONE_SECONDS = 15
# The least that a room may ask for. Nobody clears the board in that time.
TIME_LIMIT_SECONDS = 10
HOST_ENDS_AFTER_SECONDS = 4
# A large room is shown about once a second, so a longer silence means that no more is coming.
SILENCE_SECONDS = 2
PATIENCE_SECONDS = 120

STARTS = "a round of 200 starts"
HOST_ENDS = "the host ends it, with all still playing"
TIME_ENDS = "its time runs out, with all still playing"
ENDINGS = [HOST_ENDS, TIME_ENDS] * 2


class Raced(NamedTuple):
    milliseconds: list[float]
    bytes_per_second: float


async def tournament() -> AsyncIterator[Ratio]:
    for database in bystander.databases():
        with serving(database) as (subject, party):
            async for ratio in racing(subject, party, SETUPS[database]):
                yield ratio
            async for ratio in starting_and_closing(subject, party, SETUPS[database]):
                yield ratio


async def arena() -> AsyncIterator[Ratio]:
    for database in bystander.databases():
        with serving(database) as (subject, party):
            alone = await _alone(subject, party.host)
            clicks, waits = await _arena(subject, party)
        name = f"Median click in an arena of 200 on {SETUPS[database]}, to a lone player's"
        yield Ratio(name, median(clicks), median(alone), "ms")
        name = "wait from a cleared board to the next, to the pause that the rules set"
        yield Ratio(f"Median {name}", median(waits), 1, "s")
        yield Ratio(f"Longest {name}", max(waits), 1, "s")


@contextmanager
def serving(database: str) -> Iterator[tuple[Subject, Party]]:
    flags = () if database == "sqlite" else ("--workers", "2")
    with bystander.serving(database, *flags, **bystander.ENVIRONMENT) as subject:
        assert subject.server
        yield subject, _party([Visitor(subject.server) for _ in range(RACERS)])
        assert " ERROR " not in subject.server.log, subject.server.log


async def racing(subject: Subject, party: Party, setup: str) -> AsyncIterator[Ratio]:
    alone = await _alone(subject, party.host)
    few = await _race(subject, _party(party.people[:FEW]))
    crowd = await _race(subject, party)
    name = f"Median click of 200 racers on {setup}, to a lone player's"
    yield Ratio(name, median(crowd.milliseconds), median(alone), "ms", at_most=3)
    name = f"Bytes a second to each of 200 racers on {setup}, to each of 16"
    yield Ratio(name, crowd.bytes_per_second, few.bytes_per_second, "B", at_most=3)


async def starting_and_closing(subject: Subject, party: Party, setup: str) -> AsyncIterator[Ratio]:
    def series() -> dict[str, list[Span]]:
        return asyncio.run(_series(subject, party))

    quiet, disturbed = await asyncio.to_thread(bystander.time_clicks_during, subject, series)
    for during, clicks in disturbed.items():
        yield bystander.ratio(setup, during, clicks, quiet)


class Hall:
    """A room, with everybody's page open."""

    def __init__(self, subject: Subject, party: Party) -> None:
        assert subject.server
        self.party, self._server = party, subject.server
        self._layouts: dict[object, asyncio.Future[list[str]]] = {}
        self.shown: Message = {}
        """On the screen."""
        self.screens: list[Line] = []
        self.pages = [
            Page(subject.port, party.link["socket"], each.cookie_header, self._peek)
            for each in party.people
        ]

    @property
    def boards(self) -> list[Board]:
        return [board for page in self.pages for board in page.boards]

    @property
    def lines(self) -> list[Line]:
        return [*self.screens, *(line for page in self.pages for line in page.lines)]

    def open_screen(self) -> None:
        key = self.party.link["screen_url"].split("/")[-2]
        self.screens.append(Line(self._server.port, f"/ws/screens/{key}/", "", self.shown.update))

    async def host(self, method: str, path: str, **body: object) -> Message:
        return await asyncio.to_thread(self.party.do, method, f"{path}?view=near", **body)

    async def until(self, is_so: Callable[[Page], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not all(map(is_so, self.pages)):
                await asyncio.sleep(0.1)
                faults = [line.faults for line in self.lines if line.faults]
                assert not faults, f"{len(faults)} sockets met a fault, such as {faults[0][0]}"

    async def go(self, number: int) -> float:
        """Returns when the last of them saw the board of this round open."""
        await self.until(lambda page: len(page.boards) == number and page.board.went_at)
        assert len({page.board.id for page in self.pages}) == len(self.pages)
        return max(page.board.went_at for page in self.pages)

    async def settled(self) -> float:
        """Waits for a silence, and returns when it began."""
        while (left := self._news_at() + SILENCE_SECONDS - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)
        return self._news_at()

    async def closed(self, number: int) -> float:
        """Returns when the last message of this round's close came, all being right."""
        await self.until(lambda page: page.board.ended_at)
        await self.until(lambda page: page.room["event"]["rounds_counted"] == number)
        settled_at, racers = await self.settled(), len(self.pages)
        whole = await asyncio.to_thread(self.party.seen_by)
        games = {line["game"]["id"] for line in whole["round"]["standings"] if line["place"]}
        assert games == {page.board.id for page in self.pages}
        assert len(whole["event"]["standings"]) == racers
        for page in self.pages:
            own = [line for line in page.room["round"]["standings"] if _is_own(line, page)]
            assert own
            assert own[0] in whole["round"]["standings"]
        assert (self.shown["round"]["racers"], self.shown["round"]["is_over"]) == (racers, True)
        return settled_at

    def _news_at(self) -> float:
        return max(line.news_at for line in self.lines)

    def _peek(self, round_: Message, game: str) -> asyncio.Future[list[str]]:
        key = round_["number"] if round_["mode"] == "race" else game
        if key not in self._layouts:
            self._layouts[key] = asyncio.create_task(asyncio.to_thread(self._server.layout, game))
        return self._layouts[key]


def _party(people: Sequence[Visitor]) -> Party:
    return Party(*people, mode="race", difficulty="intermediate")


@asynccontextmanager
async def _hall(subject: Subject, party: Party) -> AsyncIterator[Hall]:
    hall = Hall(subject, party)
    try:
        if len(party.people) > 1:
            hall.open_screen()
        await hall.until(lambda page: page.room)
        await hall.settled()
        yield hall
        assert not any(line.faults for line in hall.lines)
        for board in hall.boards:
            _check(board)
    finally:
        for each in *hall.pages, *hall.screens:
            each.close()
        await asyncio.sleep(SILENCE_SECONDS)


async def _alone(subject: Subject, player: Visitor) -> list[float]:
    async with _hall(subject, _party([player])) as hall:
        await hall.host("POST", "/start")
        await hall.go(1)
        await asyncio.sleep(LONE_SECONDS)
        await hall.host("POST", "/end")
    return _milliseconds(hall)


async def _race(subject: Subject, party: Party) -> Raced:
    """Until all have cleared the board."""
    async with _hall(subject, party) as hall:
        await hall.host("POST", "/events", format="series", rounds=1, break_s=0)
        await hall.go(1)
        await hall.closed(1)
    assert all(board.status == "won" for board in hall.boards)
    seconds = sum(board.ended_at - board.went_at for board in hall.boards)
    clicks = _milliseconds(hall)
    pace = len(clicks) / seconds
    assert pace > 0.97 * MOVES_PER_SECOND, f"They made only {pace:.2f} moves a second"
    spread = (
        f"median {median(clicks):.1f} ms, 99th percentile {quantiles(clicks, n=100)[98]:.1f} ms"
    )
    print(f"({len(hall.pages)} racers, {len(clicks)} clicks: {spread})", file=sys.stderr)
    return Raced(clicks, sum(page.bytes_racing for page in hall.pages) / seconds)


async def _series(subject: Subject, party: Party) -> dict[str, list[Span]]:
    """The host cuts each break short, so that it is known when the round is made."""
    spans: dict[str, list[Span]] = {STARTS: [], HOST_ENDS: [], TIME_ENDS: []}
    party.do("PATCH", time_limit_s=TIME_LIMIT_SECONDS)
    async with _hall(subject, party) as hall:
        for number, ending in enumerate(ENDINGS, 1):
            began = time.monotonic()
            if number == 1:
                plan = {"format": "series", "rounds": len(ENDINGS), "break_s": 60}
                event = await hall.host("POST", "/events", **plan)
            else:
                await hall.host("POST", f"/events/{event['number']}/next")
            spans[STARTS].append((began, await hall.go(number)))
            time_left = hall.pages[0].room["round"]["closes_at_ms"] / 1000 - time.time()
            await asyncio.sleep(time_left if ending == TIME_ENDS else HOST_ENDS_AFTER_SECONDS)
            began = time.monotonic()
            if ending == HOST_ENDS:
                await hall.host("POST", "/end")
            spans[ending].append((began, await hall.closed(number)))
            assert all(page.board.status == "abandoned" for page in hall.pages)
        assert hall.shown["event"]["status"] == "finished"
    return spans


async def _arena(subject: Subject, party: Party) -> tuple[list[float], list[float]]:
    """Milliseconds for each click, and seconds from each cleared board to the next "go"."""
    async with _hall(subject, party) as hall:
        await hall.host("POST", "/events", format="arena", minutes=5)
        await hall.until(lambda page: len(page.boards) > 1 and page.boards[1].went_at)
    pairs = [pair for page in hall.pages for pair in pairwise(page.boards)]
    return _milliseconds(hall), [new.went_at - old.ended_at for old, new in pairs if new.went_at]


def _milliseconds(hall: Hall) -> list[float]:
    return [seconds * 1000 for board in hall.boards for seconds in board.round_trips]


def _is_own(line: Message, page: Page) -> bool:
    return line["game"]["id"] == page.board.id


def _check(board: Board) -> None:
    """Compare every answer with the engine, off the clock."""
    if not board.answers:
        return
    layout = Layout.from_lines(board.layout.result())
    grid = layout.grid
    state = State(grid, layout.mines.bit_count(), layout=layout)
    state = reveal(state, grid.cell(grid.rows // 2, grid.cols // 2))
    for (kind, row, col), answer in board.answers:
        state, changed = play(state, Action(Kind(kind), grid.cell(row, col)))
        expected = state.status, [list(run) for run in runs(state, changed)]
        assert (answer["status"], answer["cells"]) == expected, answer
