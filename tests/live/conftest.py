import asyncio

import pytest

from games.live import watchers
from games.live.table import tables
from games.runtime import spare_time
from tests.live.scene import Scene
from tests.support.server import Server
from tests.support.visitor import Visitor

BOARD_A = (".....", ".....", ".....", ".....", "....*")


@pytest.fixture
def guest(server):
    return Visitor(server)


@pytest.fixture
def game(guest):
    """5x5, with one mine at (4, 4)."""
    return guest.game_on(*BOARD_A)


@pytest.fixture
def socket(guest, game):
    with guest.join(game) as joined:
        yield joined


@pytest.fixture
def scene(ada, monkeypatch):
    monkeypatch.setattr(watchers, "_here", type(watchers._here)())
    monkeypatch.setattr(watchers, "_changed", set())
    yield Scene(ada)
    tables.clear()


@pytest.fixture
def spare(monkeypatch):
    """There is no spare time once it is cleared, until it is set again."""
    spare = asyncio.Event()
    spare.set()

    async def wait(setting_off=0):
        await spare.wait()

    monkeypatch.setattr(spare_time, "wait", wait)
    return spare


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("strict"), RATE_LIMITS="on") as running:
        yield running
    assert "Traceback" not in running.log, running.log
