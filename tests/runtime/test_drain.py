import asyncio

from games.runtime.drain import Drain
from tests.support.stand_ins import idle


class Steps(Drain):
    """Each step waits to be let, and then returns or raises the next of `outcomes`."""

    def __init__(self, *outcomes):
        super().__init__()
        self.outcomes, self.log, self.let = list(outcomes), [], asyncio.Event()

    async def step(self):
        self.log.append("begin")
        await self.let.wait()
        self.log.append("end")
        if isinstance(outcome := self.outcomes.pop(0), Exception):
            raise outcome
        return outcome

    def when_idle(self):
        self.log.append("busy" if self.is_busy else "idle")


async def test_it_steps_until_nothing_is_left_and_can_be_woken_again():
    drain = Steps(True, False, False)
    drain.let.set()
    for _ in range(2):
        drain.wake()
        await idle(drain)
    assert drain.log == ["begin", "end", "begin", "end", "idle", "begin", "end", "idle"]


async def test_wakings_during_a_step_make_one_more_which_waits_for_it():
    drain = Steps(False, False)
    for _ in range(10):
        drain.wake()
        await asyncio.sleep(0)

    drain.let.set()
    await idle(drain)

    assert drain.log == ["begin", "end", "begin", "end", "idle"]


async def test_a_failed_step_is_logged_and_loses_no_waking(caplog):
    drain = Steps(ValueError("a fault"), False)
    drain.wake()
    await asyncio.sleep(0)
    drain.wake()

    drain.let.set()
    await idle(drain)

    assert drain.outcomes == [] and "a fault" in caplog.text
