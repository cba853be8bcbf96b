"""The order in which sockets that are in doubt get their access checked."""

import pytest

from games.live import revocation
from games.live.consumer import GameConsumer
from tests.support.stand_ins import idle


@pytest.fixture
def rechecks():
    return revocation._Rechecks()


def sockets(count):
    return [GameConsumer() for _ in range(count)]


async def test_one_logout_does_not_wait_for_a_crowd(rechecks, monkeypatch):
    batches, [logged_out] = [], sockets(1)

    async def recheck(batch):
        batches.append(batch)

    monkeypatch.setattr(revocation, "recheck", recheck)

    rechecks.add(sockets(1000))
    rechecks.add([logged_out])
    await idle(rechecks)

    assert logged_out in batches[0]
    assert sum(map(len, batches)) == 1001


async def test_nobody_waits_for_ever_behind_a_crowd_that_is_doubted_again_and_again(
    rechecks, monkeypatch
):
    checked, others, crowd = [], sockets(100), sockets(100)

    async def recheck(batch):
        checked.extend(batch)
        if len(checked) < 1000:
            rechecks.add(crowd)

    monkeypatch.setattr(revocation, "recheck", recheck)

    rechecks.add(others)
    await idle(rechecks)

    assert set(others) <= set(checked[:200])
