import pytest

from games.live import watchers
from games.live.table import tables
from tests.live.scene import Scene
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
