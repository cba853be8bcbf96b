import asyncio

import pytest
from django.db import OperationalError

from games.runtime.batcher import Batcher


class Divider:
    def __init__(self):
        self.batches, self.failure = [], None

    async def __call__(self, numbers):
        self.batches.append(numbers)
        await asyncio.sleep(0)
        if self.failure:
            raise self.failure
        return [ValueError(number) if number < 0 else 60 // number for number in numbers]


async def ask_all(batcher, numbers):
    return await asyncio.gather(*map(batcher.ask, numbers), return_exceptions=True)


async def test_what_is_asked_during_one_batch_makes_the_next():
    batcher = Batcher(divide := Divider(), at_most=5, gather_seconds=0.001)
    first = batcher.ask(1)
    await asyncio.sleep(0)

    assert await ask_all(batcher, [2, 3, 4, 5, 6, 10]) == [30, 20, 15, 12, 10, 6]
    assert (await first, divide.batches) == (60, [[1], [2, 3, 4, 5, 6], [10]])


async def test_a_lone_question_never_waits_for_company():
    batcher = Batcher(Divider(), at_most=5, gather_seconds=3600)

    async with asyncio.timeout(60):
        assert [await batcher.ask(number) for number in (1, 2, 3)] == [60, 30, 20]


@pytest.mark.parametrize(("bad", "error"), [(-1, ValueError), (0, ZeroDivisionError)])
async def test_one_questions_fault_is_its_askers_alone(bad, error):
    before, raised, after = await ask_all(Batcher(Divider(), at_most=5), [2, bad, 3])

    assert (before, type(raised), after) == (30, error, 20)


async def test_an_outage_is_met_once_for_the_whole_batch():
    divide = Divider()
    divide.failure = OperationalError("The database is away.")

    assert await ask_all(Batcher(divide, at_most=5), [1, 2]) == [divide.failure] * 2
    assert divide.batches == [[1, 2]]


async def test_an_asker_may_give_up():
    batcher = Batcher(Divider(), at_most=5)
    batcher.ask(1).cancel()

    assert await batcher.ask(2) == 30
