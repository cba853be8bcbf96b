"""One player's slow reviews keep nobody else from a verdict."""

import asyncio
from types import SimpleNamespace

import pytest

from games import solver
from games.replays import backlog, chores
from games.runtime import pool
from games.runtime.shares import CROWDED, Busy

SLOW, TURNED_AWAY, QUICK = 1, 2, 3


@pytest.fixture
def stored(monkeypatch):
    """The owners of the games whose reviews have been stored."""
    owners = []

    async def database(function, game, review):
        owners.append(game.owner_id)

    monkeypatch.setattr(chores.background, "database", database)
    return owners


@pytest.fixture
def slow_one_may_end(monkeypatch):
    may_end = asyncio.Event()

    async def run(caller, call, seconds):
        if caller.player_id == TURNED_AWAY:
            raise Busy(CROWDED)
        if caller.player_id == SLOW:
            await may_end.wait()
        return solver.Review().as_message()

    monkeypatch.setattr(pool, "run_aside_for", run)
    return may_end


async def test_a_slow_review_ends_after_later_ones_and_a_refused_one_stays_due(
    stored, slow_one_may_end
):
    for owner in SLOW, TURNED_AWAY, QUICK:
        game = SimpleNamespace(pk=owner, owner_id=owner, initial_state=lambda: None)
        await asyncio.wait_for(chores._review(backlog.Claim(game, [])), 60)
    assert stored == [QUICK]

    slow_one_may_end.set()
    await asyncio.sleep(0)

    assert stored == [QUICK, SLOW]
