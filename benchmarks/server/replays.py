"""What it costs to end a large race, and to look back on it or on a long game."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count, cycle
from random import Random

from benchmarks.measurements import Ratio
from benchmarks.server import bystander
from benchmarks.server.bystander import Disturbance
from benchmarks.server.subjects import Subject, ours, release
from tests.support.rooms import Party, at_go
from tests.support.visitor import GameSocket, Visitor, cells_marked

LARGE = {"rows": 100, "cols": 100, "mines": 2000}
LONG = 50_000
CROWD = 16
# Just short of a checkpoint, which leaves the most to fold.
RACERS_MOVES = 2099
RACES_TO_END = 6
RETRIES = 5


def race_ending() -> AsyncIterator[Ratio]:
    return bystander.measure("races of 16 on 100x100 are ended", _ending_races)


def _ending_races(subject: Subject) -> Iterator[Disturbance]:
    """It lasts until every racer's socket has been told."""

    def end(party: Party, sockets: list[GameSocket]) -> None:
        assert party.do("POST", "/end")["round"]["is_over"]
        for socket in sockets:
            while socket.status != "abandoned":
                socket.read()

    for party in _long_races(subject, RACES_TO_END):
        with ExitStack() as stack:
            games = [(racer, party.seen_by(racer)["game"]) for racer in party.people]
            sockets = [at_go(stack.enter_context(racer.join(game))) for racer, game in games]
            yield partial(end, party, sockets)


def race_replays() -> AsyncIterator[Ratio]:
    during = "all 16 load such a race's room, side-by-side page and timelines"
    return bystander.measure(during, _looking_back)


def _looking_back(subject: Subject) -> Iterator[Disturbance]:
    [party] = _long_races(subject, 1)
    race = party.do("POST", "/end")["round"]

    def look(racer: Visitor) -> None:
        racer.get(party.link["url"]).raise_for_status()
        racer.get(race["replay_url"]).raise_for_status()
        for line in race["standings"]:
            assert _moves_in(racer, line["game"], "timeline") == RACERS_MOVES

    with ThreadPoolExecutor(CROWD) as threads:
        while True:
            yield lambda: list(threads.map(look, party.people))


def _long_races(subject: Subject, number: int) -> list[Party]:
    racers = [Visitor(subject.server) for _ in range(CROWD)]
    parties = [Party(*racers, mode="race", **LARGE) for _ in range(number)]
    for party in parties:
        party.do("POST", "/start")
    rooms = [party.link["id"] for party in parties]
    subject.run_module("benchmarks.server.long_races", str(RACERS_MOVES), *rooms)
    return parties


def long_replay() -> AsyncIterator[Ratio]:
    return bystander.measure_each(
        {
            "a game of 50,000 moves is retried": _retrying,
            "16 visitors ask for its timeline and its replay": _replaying,
        }
    )


def _retrying(subject: Subject) -> Iterator[Disturbance]:
    game, visitor = _long_game(subject), Visitor(subject.server)
    for number, move in zip(count(), cycle([LONG, LONG // 2])):
        yield partial(_retry, visitor, game, move - 10 * number)


def _replaying(subject: Subject) -> Iterator[Disturbance]:
    """Each time it is another game, whose answers have not been kept."""
    visitors = [Visitor(subject.server) for _ in range(CROWD)]

    def ask(game: dict[str, str], visitor: Visitor) -> None:
        assert _moves_in(visitor, game, "timeline") == _moves_in(visitor, game, "replay") == LONG

    def ask_together(game: dict[str, str]) -> None:
        list(threads.map(partial(ask, game), visitors))

    with ThreadPoolExecutor(CROWD) as threads:
        while True:
            yield partial(ask_together, _long_game(subject))


def _long_game(subject: Subject) -> dict[str, str]:
    game: dict[str, str] = Visitor(subject.server).new_game(**LARGE, visibility="public")
    subject.lengthen(game["id"], moves=LONG, ending="lost")
    return game


def _moves_in(visitor: Visitor, game: dict[str, str], route: str) -> int:
    answer = visitor.get(f"/api/games/{game['id']}/{route}").raise_for_status()
    return answer.content.count(b'"elapsed_ms"')


def _retry(visitor: Visitor, game: dict[str, str], move: int) -> dict[str, str]:
    answer = visitor.post(f"/api/games/{game['id']}/retry", json={"move": move})
    return dict(answer.raise_for_status().json())


async def replay_sizes() -> AsyncIterator[Ratio]:
    """The games are played over their sockets, which both servers take alike."""
    sizes = []
    for serve in ours, release:
        with serve() as subject:
            race = await asyncio.to_thread(_kilobytes_of_a_race, subject)
            sizes.append(race + await asyncio.to_thread(_kilobytes_of_retries, subject))
    names = (
        "The side-by-side page of a race of 16 on 100x100",
        "That page with all its moves, as sent",
        "Stored by a retry from move 50,000",
        "Stored by a retry from move 20,000, about the most that is copied whole",
    )
    for name, now, then in zip(names, *sizes, strict=True):
        yield Ratio(f"{name}, to the release's", now, then, "kB", at_most=0.25)


def _kilobytes_of_a_race(subject: Subject) -> list[float]:
    party = Party.of_guests(*[subject.server] * CROWD, mode="race", **LARGE)
    for racer, game in zip(party.people, party.start(), strict=True):
        with racer.join(game, max_queue=None) as socket:
            _flag_at_random(at_go(socket), RACERS_MOVES)
    race = party.do("POST", "/end")["round"]
    page = party.host.get(race["replay_url"]).raise_for_status()
    paths = [f"/api/games/{line['game']['id']}/timeline" for line in race["standings"]]
    answers = [page] if b'id="timelines"' in page.content else [page, *map(party.host.get, paths)]
    assert sum(answer.content.count(b'"elapsed_ms"') for answer in answers) == CROWD * RACERS_MOVES
    sent = [answer.num_bytes_downloaded / 1000 for answer in answers]
    return [sent[0], sum(sent)]


def _kilobytes_of_retries(subject: Subject) -> list[float]:
    """The growth of the database, averaged over several."""
    server = subject.server
    assert server
    player = Visitor(server)
    game = player.new_game(**LARGE)
    with player.join(game, max_queue=None) as socket:
        socket.move("reveal", 50, 50)
        _flag_at_random(socket, LONG - 2)
        mines = set(cells_marked(server.layout(game["id"]), "*"))
        socket.move("reveal", *min(mines.intersection(cells_marked(socket.board, "#"))))
        board = [line.replace("*", "#").replace("X", "#") for line in socket.board]
    copy = player.get(f"/api/games/{_retry(player, game, LONG)['id']}").json()
    assert copy["board"] == [line.replace("W", "F") for line in board]

    def stored() -> int:
        [[size]] = server.sql(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        return int(size)

    growth = []
    for move in LONG, 20_000:
        before = stored()
        for earlier in range(RETRIES):
            _retry(player, game, move - 2 - earlier)
        growth.append((stored() - before) / RETRIES / 1000)
    return growth


def _flag_at_random(socket: GameSocket, moves: int) -> None:
    """Each one changes the board."""
    hidden, random = cells_marked(socket.board, "#"), Random(0)
    flagged: set[tuple[int, int]] = set()
    for number in range(1, moves + 1):
        cell = random.choice(hidden)
        flagged ^= {cell}
        sent = socket.send("flag" if cell in flagged else "unflag", *cell)
        if number % 200 == 0 or number == moves:
            assert socket.answer_to(sent)["type"] == "diff"
