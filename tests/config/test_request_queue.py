"""The order in which requests start."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import pytest
from asgiref.sync import sync_to_async

from config.server import request_queue
from config.server.request_queue import PER_ADDRESS, PER_VISITOR, RequestQueue
from games import pacing
from tests.support.server import Server
from tests.support.visitor import Visitor


class Requests:
    def __init__(self):
        self.queue, self.started, self.tasks = RequestQueue(), [], []

    async def arrive(self, address, visitor, times=1):
        self.tasks += [asyncio.create_task(self._run(address, visitor)) for _ in range(times)]
        await settle()

    async def answer(self, number):
        self.started[number][1].set()
        await settle()

    @property
    def visitors(self):
        return [visitor for visitor, _ in self.started]

    async def _run(self, address, visitor):
        with ExitStack() as held:
            await self.queue.wait(address, visitor, held)
            self.started.append((visitor, answered := asyncio.Event()))
            await answered.wait()


async def settle():
    for _ in range(1000):
        await asyncio.sleep(0)


@pytest.fixture
async def requests(monkeypatch):
    monkeypatch.setattr(request_queue, "TURN_SECONDS", 3600)
    monkeypatch.setattr(request_queue, "IDLE_SECONDS", 0)
    yield (requests := Requests())
    for task in requests.tasks:
        task.cancel()
    await settle()


@pytest.fixture
def slow_views(requests, monkeypatch):
    monkeypatch.setattr(request_queue, "TURN_SECONDS", 0)


async def test_a_request_starts_when_the_one_before_it_answers(requests):
    await requests.arrive("home", "ada")
    await requests.arrive("work", "bob")
    assert requests.visitors == ["ada"]

    await requests.answer(0)

    assert requests.visitors == ["ada", "bob"]


async def test_a_slow_view_does_not_hold_up_the_next(requests, slow_views):
    await requests.arrive("home", "ada")
    await requests.arrive("work", "bob")

    assert requests.visitors == ["ada", "bob"]


@pytest.mark.parametrize(("cpu_seconds", "started"), [(0, ["ada", "bob"]), (1, ["ada"])])
async def test_the_next_starts_early_only_if_the_process_is_idle(
    requests, monkeypatch, cpu_seconds, started
):
    monkeypatch.setattr(request_queue, "IDLE_SECONDS", 1e-6)
    monkeypatch.setattr(request_queue.time, "process_time", count(step=cpu_seconds).__next__)

    await requests.arrive("home", "ada")
    await requests.arrive("work", "bob")

    assert requests.visitors == started


async def test_a_view_that_steps_aside_lets_the_next_start(requests):
    with ExitStack() as held:
        await requests.queue.wait("home", "ada", held)
        await requests.arrive("work", "bob")
        assert requests.visitors == []

        await sync_to_async(pacing.step_aside, thread_sensitive=False)()
        await settle()

        assert requests.visitors == ["bob"]


async def test_another_address_does_not_wait_behind_a_flood_under_many_names(requests):
    for name in range(50):
        await requests.arrive("home", name)
    await requests.arrive("work", "bob")

    await requests.answer(0)
    await requests.answer(1)

    assert requests.visitors == [0, 1, "bob"]


async def test_the_visitors_at_one_address_take_turns(requests):
    await requests.arrive("school", "ada", 20)
    await requests.arrive("school", "bob")

    await requests.answer(0)
    await requests.answer(1)

    assert requests.visitors == ["ada", "ada", "bob"]


async def test_one_visitors_slow_requests_leave_room_for_a_classmate(requests, slow_views):
    await requests.arrive("school", "ada", 100)
    await requests.arrive("school", "bob")

    assert requests.visitors == ["ada"] * PER_VISITOR + ["bob"]


async def test_an_address_has_only_so_many_slow_requests(requests, slow_views):
    for name in range(PER_ADDRESS + 1):
        await requests.arrive("school", name)
    assert len(requests.started) == PER_ADDRESS

    await requests.answer(0)

    assert len(requests.started) == PER_ADDRESS + 1


async def test_requests_that_are_given_up_leave_nothing_held(requests):
    await requests.arrive("home", "ada", 20)
    for task in requests.tasks:
        task.cancel()

    await requests.arrive("home", "ada")

    assert requests.visitors == ["ada", "ada"]


def test_pages_are_served_while_one_visitors_requests_wait_for_the_database(tmp_path):
    with Server(tmp_path) as site, ThreadPoolExecutor(20) as threads:
        flooder, reader = Visitor(site), Visitor(site)
        flooder.new_game()
        with closing(sqlite3.connect(site.sqlite_file)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            flood = [threads.submit(flooder.new_game) for _ in range(20)]

            for _ in range(3):
                assert reader.get("/api/leaderboards/easy").status_code == 200
            assert not any(request.done() for request in flood)

        assert len({request.result()["id"] for request in flood}) == 20
