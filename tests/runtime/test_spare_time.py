import asyncio

import pytest

from games.pacing import RightOfWay
from games.runtime import spare_time


@pytest.fixture(autouse=True)
def _no_slice_is_running(monkeypatch):
    monkeypatch.setattr(spare_time, "_slices", type(spare_time._slices)())


async def let_the_loop_turn(times=50):
    for _ in range(times):
        await asyncio.sleep(0)


@pytest.fixture
def clicks(monkeypatch):
    monkeypatch.setattr(spare_time, "clicks", clicks := RightOfWay())
    return clicks


async def test_long_work_waits_for_a_click(clicks, monkeypatch):
    monkeypatch.setattr(spare_time, "PATIENCE_SECONDS", 3600)
    clicks.claim()

    work = asyncio.create_task(spare_time.wait())
    await let_the_loop_turn()
    assert not work.done()

    clicks.release()
    await asyncio.wait_for(work, 60)


async def test_long_work_goes_on_though_clicks_never_stop(clicks):
    clicks.claim()

    await asyncio.wait_for(spare_time.wait(), 60)

    assert clicks.is_claimed


async def test_two_long_jobs_take_turns():
    turns = []

    async def work(name):
        for _ in range(5):
            await spare_time.wait(setting_off=2 * spare_time.SLICE_SECONDS)
            turns.append(name)

    await asyncio.gather(work("a"), work("b"))

    assert "b" in turns[:5] and "a" in turns[:5]
