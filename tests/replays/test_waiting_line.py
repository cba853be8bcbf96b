import asyncio

import pytest

from games.replays.waiting_line import (
    MAX_REQUESTS_PER_ADDRESS,
    MAX_REQUESTS_PER_PLAYER,
    WaitingLine,
)
from games.runtime.shares import Busy, Caller

ADA, BOB, CY, DI = Caller(1, "school"), Caller(2, "school"), Caller(3, "home"), Caller(4, "office")
IN_THE_WAY = {"yours": "Jobs that you asked for.", "your_networks": "Jobs from your network."}


class Scene:
    """No job ends before `finish`."""

    def __init__(self):
        self.line, self.begun, self.requests = WaitingLine(2, **IN_THE_WAY), [], []
        self._may_end = asyncio.Event()

    async def ask(self, caller, key):
        async def work():
            self.begun.append(key)
            await self._may_end.wait()
            return key

        self.requests.append(request := asyncio.create_task(self.line.join(caller, key, work)))
        for _ in range(3):
            await asyncio.sleep(0)
        if request.done():
            self.requests.pop().result()

    async def finish(self):
        self._may_end.set()
        return await asyncio.gather(*self.requests)


@pytest.fixture
def scene(settings):
    settings.RATE_LIMITS = True
    return Scene()


async def test_a_class_that_asks_for_one_thing_has_it_done_once(scene):
    for pupil in range(1, 117):
        await scene.ask(Caller(pupil, "school"), "a")

    assert (await scene.finish(), scene.begun) == (["a"] * 116, ["a"])


async def test_no_one_address_makes_another_wait_and_no_visitor_keeps_the_line(scene):
    for caller, key in (ADA, "a1"), (ADA, "a2"), (ADA, "a3"), (BOB, "b"), (CY, "c"), (DI, "d"):
        await scene.ask(caller, key)
    assert scene.begun == ["a1", "c"]

    await scene.finish()

    assert scene.begun == ["a1", "c", "d", "b", "a2", "a3"]


@pytest.mark.parametrize("key", ["{}", "the same"])
async def test_a_player_has_only_so_much_under_way(scene, key):
    for number in range(MAX_REQUESTS_PER_PLAYER):
        await scene.ask(ADA, key.format(number))

    with pytest.raises(Busy, match="that you asked for"):
        await scene.ask(ADA, "more")
    await scene.ask(BOB, "more")

    await scene.finish()
    await scene.ask(ADA, "more")


async def test_an_address_has_only_so_much_under_way(scene):
    for number in range(MAX_REQUESTS_PER_ADDRESS):
        await scene.ask(Caller(100 + number, "school"), str(number))

    with pytest.raises(Busy, match="your network"):
        await scene.ask(ADA, "more")
    await scene.ask(ADA, "0")
    await scene.ask(CY, "more")

    assert (await scene.finish())[-2:] == ["0", "more"]


async def test_a_job_outlives_the_request_that_began_it(scene):
    await scene.ask(ADA, "a")
    await scene.ask(BOB, "a")

    scene.requests.pop(0).cancel()

    assert await scene.finish() == ["a"]
