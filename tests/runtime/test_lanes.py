"""The pool with real processes. Calls wait on files and count CPU time, so load changes nothing."""

import asyncio
import os
import signal
from functools import partial

import psutil
import pytest

from games.runtime import pool as pools
from games.runtime.pool import Pool
from games.runtime.shares import Busy, Caller
from tests.runtime import jobs

FLOODER, CLASSMATE, STRANGER = Caller(1, "school"), Caller(2, "school"), Caller(3, "home")
AMPLE = 600
SLOW = 1


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


@pytest.fixture
def pool(gate, settings, monkeypatch):
    settings.RATE_LIMITS = True
    # At the real priorities they would starve beside the other tests.
    monkeypatch.setattr(pools, "QUICK_NICENESS", 0)
    monkeypatch.setattr(pools, "SLOW_NICENESS", 1)
    monkeypatch.setattr("games.runtime.shares.HALF_LIFE_SECONDS", AMPLE)
    pool = Pool(1)
    yield pool
    gate.touch()
    pool.close()


def ask(pool, caller, function, *args, seconds=AMPLE, expected=0):
    call = pool.run_for(caller, partial(function, *args), seconds=seconds, expected=expected)
    return asyncio.ensure_future(call)


def pids_in(file):
    return [int(line) for line in file.read_text().split()] if file.exists() else []


async def holders(gate, count):
    async with asyncio.timeout(60):
        while len(pids := pids_in(gate.with_suffix(".held"))) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return pids


def is_slow(pid):
    return psutil.Process(pid).nice() > psutil.Process().nice()


async def test_others_are_served_in_both_lanes_while_a_players_calls_never_end(pool, gate):
    flood = [ask(pool, FLOODER, jobs.hold, gate, expected=SLOW) for _ in range(12)]
    await holders(gate, 1)

    for caller in CLASSMATE, STRANGER:
        assert not is_slow(await ask(pool, caller, os.getpid))
        assert is_slow(await ask(pool, caller, os.getpid, expected=SLOW))

    assert not any(call.done() for call in flood)
    gate.touch()
    assert len(set(await asyncio.gather(*flood))) == 1


async def test_a_stranger_is_served_while_guests_hold_all_that_their_address_may(pool, gate):
    flood = [
        ask(pool, Caller(guest, "school"), jobs.hold, gate, expected=guest % 2)
        for guest in range(100, 120)
    ]
    await holders(gate, 3)

    assert not is_slow(await ask(pool, STRANGER, os.getpid))
    assert is_slow(await ask(pool, STRANGER, os.getpid, expected=SLOW))

    gate.touch()
    await asyncio.gather(*flood)


async def test_a_class_behind_one_router_is_served_whole(pool):
    calls = [ask(pool, Caller(pupil, "school"), abs, -pupil) for pupil in range(1, 31)]

    assert await asyncio.gather(*calls) == list(range(1, 31))


async def test_a_long_call_moves_to_the_slow_lane_and_its_player_stays_there(pool, tmp_path):
    starts = tmp_path / "starts"

    finisher = await ask(pool, FLOODER, jobs.burn, 2 * pools.QUICK_CPU_SECONDS, starts)

    first, second = pids_in(starts)
    assert (is_slow(first), is_slow(second), finisher) == (False, True, second)
    assert await ask(pool, FLOODER, os.getpid) == second
    assert await ask(pool, CLASSMATE, os.getpid) == first


async def test_a_player_has_one_call_at_a_time_in_the_quick_lane(pool):
    processes = await asyncio.gather(*(ask(pool, FLOODER, os.getpid) for _ in range(3)))

    assert list(map(is_slow, processes)) == [False, True, True]


async def test_a_call_is_stopped_at_its_deadline_and_frees_its_place(pool, gate):
    process = await ask(pool, FLOODER, os.getpid, expected=SLOW)

    with pytest.raises(TimeoutError):
        await ask(pool, FLOODER, jobs.hold, gate, seconds=1, expected=SLOW)

    assert await ask(pool, FLOODER, os.getpid, expected=SLOW, seconds=60) == process


async def test_a_call_that_never_had_its_turn_is_told_so_and_never_made(pool, gate, tmp_path):
    holding = ask(pool, CLASSMATE, jobs.hold, gate)
    await holders(gate, 1)

    with pytest.raises(Busy, match="is busy"):
        await ask(pool, FLOODER, jobs.burn, 0, tmp_path / "starts", seconds=0.1)

    gate.touch()
    await holding
    await ask(pool, FLOODER, os.getpid)
    assert pids_in(tmp_path / "starts") == []


@pytest.mark.parametrize(("has_limits", "refused"), [(True, 2), (False, 0)])
async def test_hopeless_calls_are_refused_while_the_first_still_runs(
    pool, gate, settings, has_limits, refused
):
    settings.RATE_LIMITS = has_limits
    calls = [ask(pool, FLOODER, jobs.hold, gate, expected=0.4 * AMPLE) for _ in range(4)]
    await holders(gate, 1)

    assert [type(call.exception()) for call in calls if call.done()] == [Busy] * refused

    gate.touch()
    await asyncio.gather(*calls, return_exceptions=True)


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
async def test_a_process_that_dies_with_cancelled_calls_behind_it_is_replaced(pool, gate):
    running, *queued = [ask(pool, FLOODER, jobs.hold, gate, expected=SLOW) for _ in range(5)]
    [victim] = await holders(gate, 1)
    for call in queued:
        call.cancel()
    await asyncio.wait(queued)

    os.kill(victim, signal.SIGKILL)
    gate.touch()

    assert await running != victim


async def test_a_cancelled_call_keeps_its_place_until_it_ends(pool, gate):
    abandoned = ask(pool, FLOODER, jobs.hold, gate, expected=SLOW)
    [process] = await holders(gate, 1)
    abandoned.cancel()
    await asyncio.wait([abandoned])

    assert await ask(pool, STRANGER, os.getpid, expected=SLOW, seconds=60) != process


async def test_an_error_comes_back_with_where_it_was_raised(pool):
    with pytest.raises(ValueError, match="no good") as raised:
        await ask(pool, STRANGER, jobs.fail)

    assert "jobs.py" in raised.value.__notes__[0]


async def test_a_plain_call_is_made_once_however_long_it_takes(pool, tmp_path):
    starts = tmp_path / "starts"

    finisher = await pool.run(jobs.burn, 2 * pools.QUICK_CPU_SECONDS, starts=starts)

    assert pids_in(starts) == [finisher]
