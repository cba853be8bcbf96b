"""What importing a collection costs a bystander."""

from collections.abc import AsyncIterator, Iterator
from functools import partial
from itertools import count
from random import Random

from benchmarks.measurements import Ratio
from benchmarks.server import bystander
from benchmarks.server.bystander import Disturbance
from benchmarks.server.subjects import Subject
from tests.support.imports import send, zip_of
from tests.support.replay_files import made, random_game
from tests.support.visitor import Visitor

GAMES_PER_ZIP = 100
LARGEST_BYTES = 99 * 1024 * 1024


def importing() -> AsyncIterator[Ratio]:
    return bystander.measure_each(
        {
            "ZIPs of Expert games are imported and reviewed": _collections,
            "uploads of 99 MB arrive": _largest_uploads,
        }
    )


def _collections(subject: Subject) -> Iterator[Disturbance]:
    visitor = Visitor(subject.server).sign_up()
    games = [random_game(Random(seed), 16, 30, 99, slips=0.002) for seed in range(GAMES_PER_ZIP)]

    def bring(collection: bytes) -> None:
        reports = send(visitor, collection).json()["files"]
        assert [report["outcome"] for report in reports] == ["imported"] * GAMES_PER_ZIP

    for take in count():
        files = {f"{n}.avf": made("avf", *game, player=f"{take}") for n, game in enumerate(games)}
        yield partial(bring, zip_of(files))


def _largest_uploads(subject: Subject) -> Iterator[Disturbance]:
    visitor = Visitor(subject.server).sign_up()
    largest = zip_of({"noise": Random(1).randbytes(LARGEST_BYTES)})

    def upload() -> None:
        assert send(visitor, largest).json()["count"] == 1

    while True:
        yield upload
