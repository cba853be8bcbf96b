"""What long games and their visitors cost a bystander."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial

import psutil

from benchmarks.measurements import Ratio
from benchmarks.server import bystander, prompt_pruning
from benchmarks.server.bystander import Disturbance
from benchmarks.server.subjects import Subject, ours, release
from games.runtime.throttle import BURST
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor

LARGE = {"rows": 100, "cols": 100, "mines": 2000}
LONG = 50_000
VISITORS = 16
TOGGLES = CHORDS = 4000
ROUNDS_TO_END = 24
OLD_GAMES = 150


def stale_chords() -> AsyncIterator[Ratio]:
    return bystander.measure_each(
        {
            "a co-op player sends 4,000 flags and 4,000 stale chords": _sending_stale_chords,
            "strangers fetch that game": _fetching_stale_chords,
            "such rounds are ended": _ending_stale_chords,
        }
    )


def _sending_stale_chords(subject: Subject) -> Iterator[Disturbance]:
    while True:
        yield partial(_send_stale_chords, *_own_room(subject))


def _fetching_stale_chords(subject: Subject) -> Iterator[Disturbance]:
    game, anonymous = _played_game(subject), Visitor(subject.server)

    def fetch() -> None:
        assert anonymous.get(f"/api/games/{game}").json()["seq"] == 1 + TOGGLES

    while True:
        yield fetch


def _ending_stale_chords(subject: Subject) -> Iterator[Disturbance]:
    """One ending meets only a few clicks, so the game is copied into more rooms."""
    rooms = [_own_room(subject) for _ in range(ROUNDS_TO_END)]
    copies = [game["id"] for _, game in rooms]
    subject.run_module("benchmarks.server.copied_logs", _played_game(subject), *copies)

    def end(party: Party) -> None:
        assert party.do("POST", "/end")["round"]["is_over"]

    for party, _ in rooms:
        yield partial(end, party)


def _played_game(subject: Subject) -> str:
    """The id of one that the first scene has left."""
    assert subject.server
    played = "SELECT code FROM games_game WHERE mode = 'coop' AND length = ?"
    return subject.server.sql(played, 1 + TOGGLES + CHORDS)[0][0]


def _own_room(subject: Subject) -> tuple[Party, dict[str, str]]:
    party = Party(Visitor(subject.server), **LARGE, visibility="public")
    return party, party.start()[0]


def _send_stale_chords(party: Party, game: dict[str, str]) -> None:
    """As fast as the limits allow: each whole burst at once, on a new socket."""
    with party.host.join(game) as socket:
        socket.move("reveal", 50, 50)
        hidden = divmod("".join(socket.board).index("#"), LARGE["cols"])
    clicks = [(("flag", "unflag")[number % 2], *hidden) for number in range(TOGGLES)]
    clicks += [("chord", 50, 50)] * CHORDS
    for start in range(0, len(clicks), BURST):
        with party.host.join(game, max_queue=None) as socket:
            sent = [socket.send(*click, seen=0) for click in clicks[start : start + BURST]]
            assert all(socket.answer_to(move_id)["type"] != "error" for move_id in sent)
    assert socket.seq == 1 + TOGGLES


def crowded_game() -> AsyncIterator[Ratio]:
    return bystander.measure("16 visitors open a game of 50,000 moves", _opening_a_long_game)


def _opening_a_long_game(subject: Subject) -> Iterator[Disturbance]:
    game = Visitor(subject.server).new_game(**LARGE, visibility="public")
    subject.lengthen(game["id"], moves=LONG)
    with _crowd_at(subject, game) as open_it:
        while True:
            yield open_it


@contextmanager
def _crowd_at(subject: Subject, game: dict[str, str]) -> Iterator[Disturbance]:
    """Gives a call in which all the visitors open the game at once, in each of the three ways."""
    visitors = [Visitor(subject.server) for _ in range(VISITORS)]
    seq = visitors[0].get(f"/api/games/{game['id']}").json()["seq"]
    assert seq > LONG / 2

    def by_page(visitor: Visitor) -> None:
        assert f'"seq": {seq},' in visitor.get(f"/games/{game['id']}/").text

    def by_api(visitor: Visitor) -> None:
        assert visitor.get(f"/api/games/{game['id']}").json()["seq"] == seq

    def by_socket(visitor: Visitor) -> None:
        with visitor.join(game) as socket:
            assert socket.seq == seq

    def open_it() -> None:
        for way in by_page, by_api, by_socket:
            list(threads.map(way, visitors))

    with ThreadPoolExecutor(VISITORS) as threads:
        yield open_it


async def crowded_memory() -> AsyncIterator[Ratio]:
    growth = []
    for serve in ours, release:
        with serve() as subject:
            growth.append(await asyncio.to_thread(_megabytes_to_open, subject))
    name = "Growth of memory as 16 visitors open a game of 50,000 moves, to the release's"
    yield Ratio(name, *growth, "MB")


def _megabytes_to_open(subject: Subject) -> float:
    """The game is played over its socket, which both servers take alike."""
    assert subject.server
    player = Visitor(subject.server)
    game = player.new_game(**LARGE, visibility="public")
    with player.join(game, max_queue=None) as socket:
        for _ in range(LONG // 200):
            socket.answer_to([socket.send(kind, 0, 0) for kind in ("flag", "unflag") * 100][-1])
    subject.server.stop()  # What it has freed since would hide the growth.
    process = psutil.Process(subject.server.start().process.pid)
    Visitor(subject.server)
    before = most = process.memory_info().rss
    with _crowd_at(subject, game) as open_it, ThreadPoolExecutor(1) as thread:
        opening = thread.submit(open_it)
        while wait([opening], timeout=0.01).not_done:
            most = max(most, process.memory_info().rss)
        opening.result()
    return (most - before) / 1e6


def packing() -> AsyncIterator[Ratio]:
    settings = f"{prompt_pruning.__name__}.settings"
    return bystander.measure(
        "the server packs old games", _packing, DJANGO_SETTINGS_MODULE=settings
    )


def _packing(subject: Subject) -> Iterator[Disturbance]:
    server = subject.server
    assert server
    long, *usual = [seat["socket"].split("/")[-2] for seat in subject.seed("players", OLD_GAMES)]
    subject.lengthen(long, moves=LONG, ending="lost")
    subject.lengthen(*usual, moves=250, ending="lost")
    server.sql(
        "UPDATE games_game SET ended_at = '2020-01-01 00:00:00', review_due_at = NULL"
        " WHERE status = 'lost'"
    )
    unpacked = (
        "SELECT 1 FROM games_game g WHERE status = 'lost'"
        " AND EXISTS (SELECT 1 FROM games_move WHERE game_id = g.id) LIMIT 1"
    )

    def pack() -> None:
        (server.directory / prompt_pruning.SIGNAL).touch()
        wait_until(lambda: not server.sql(unpacked), what="the games to be packed")
        assert server.sql("SELECT count(*) FROM games_packedlog") == [(OLD_GAMES,)]

    yield pack
