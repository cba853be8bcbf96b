"""What it takes to open a game with a long log."""

import asyncio
from collections.abc import AsyncIterator, Callable
from statistics import median
from time import perf_counter

from benchmarks.measurements import Ratio
from benchmarks.server.subjects import Subject, ours
from tests.support.rooms import Party
from tests.support.visitor import Visitor

BOARD = {"rows": 100, "cols": 100, "mines": 2500, "visibility": "public"}
# The long game is as far past a checkpoint as a game can be, and one move short of the cap.
SHORT, LONG, AFTER_THE_CHECKPOINT = 50, 49_999, 99
OPENINGS = 60

Link = dict[str, str]


async def opening() -> AsyncIterator[Ratio]:
    with ours() as subject:
        for mode in "solo", "co-op":
            for ratio in await asyncio.to_thread(_ratios, subject, mode):
                yield ratio


def _ratios(subject: Subject, mode: str) -> list[Ratio]:
    player = Visitor(subject.server)
    long = _game(subject, player, mode, LONG - AFTER_THE_CHECKPOINT)
    with player.join(long) as socket:
        flagged = divmod("".join(socket.board).index("F"), BOARD["cols"])
        for number in range(AFTER_THE_CHECKPOINT):
            assert socket.move(("unflag", "flag")[number % 2], *flagged)["type"] == "diff"
    short = _game(subject, player, mode, SHORT)
    seqs = {
        game["id"]: player.get(f"/api/games/{game['id']}").json()["seq"] for game in (long, short)
    }
    assert seqs[long["id"]] == socket.seq > LONG / 2

    def by_page(game: Link) -> None:
        assert f'"seq": {seqs[game["id"]]},' in player.get(f"/games/{game['id']}/").text

    def by_api(game: Link) -> None:
        assert f'"seq": {seqs[game["id"]]},' in player.get(f"/api/games/{game['id']}").text

    def by_socket(game: Link) -> None:
        with player.connect(game["socket"]) as socket:
            assert f'"seq":{seqs[game["id"]]},' in socket.recv()

    def resending(game: Link) -> None:
        with player.join(game) as socket:
            assert socket.move("flag", 0, 0, id="k3x9w2m7qa-1")["type"] == "ack"

    ways = {"page": by_page, "API": by_api, "socket": by_socket}
    return [
        *(
            Ratio(
                f"Opening a {mode} game of 50,000 moves by {name}, to 50",
                *_ms(way, long, short),
                "ms",
                at_most=2,
            )
            for name, way in ways.items()
        ),
        Ratio(
            f"Opening that {mode} game and resending its first move",
            *_ms(resending, long, short),
            "ms",
        ),
    ]


def _game(subject: Subject, player: Visitor, mode: str, moves: int) -> Link:
    if mode == "solo":
        game: Link = player.new_game(**BOARD)
    else:
        game = Party(player, Visitor(subject.server), **BOARD).start()[0]
    subject.lengthen(game["id"], moves=moves)
    return game


def _ms(open_it: Callable[[Link], None], long: Link, short: Link) -> tuple[float, float]:
    """The medians, taking turns. No table stays open in between."""
    times: dict[str, list[float]] = {long["id"]: [], short["id"]: []}
    for game in [long, short] * OPENINGS:
        began = perf_counter()
        open_it(game)
        times[game["id"]].append((perf_counter() - began) * 1000)
    return median(times[long["id"]]), median(times[short["id"]])
