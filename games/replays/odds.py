"""The probability overlay of a replay. Anyone may ask for it, so its queue is short."""

import asyncio
from collections.abc import Sequence

from games import solver
from games.engine.state import Action, State
from games.errors import Refusal
from games.replays import jobs
from games.runtime import pool

SOLVER_SECONDS = 2
WAIT_SECONDS = 10

_places = asyncio.Semaphore(4)


async def after(start: State, actions: Sequence[Action]) -> list[list[float | None]]:
    if _places.locked():
        raise Refusal("busy", "The solver is busy. Try again in a moment.", status=429)
    try:
        async with _places, asyncio.timeout(WAIT_SECONDS):
            return await pool.run_aside(jobs.odds_after, start, actions, seconds=SOLVER_SECONDS)
    except (solver.OutOfTime, TimeoutError):
        message = "This position's exact odds could not be worked out in time."
        raise Refusal("out_of_time", message, status=422) from None
