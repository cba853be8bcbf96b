"""Other threads stand still for a click, but never when the click may be waiting for them."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.contrib.auth import hashers
from django.db import connection, transaction

from games import pacing
from games.models import Game
from games.players.hashers import PBKDF2PasswordHasher


@pytest.fixture
def thread(monkeypatch):
    """Another thread, while this one has a click waiting."""
    monkeypatch.setattr(pacing, "PATIENCE_SECONDS", 3600)
    monkeypatch.setattr(pacing, "_WORK_SECONDS", -1)
    monkeypatch.setattr(pacing, "clicks", pacing.RightOfWay())
    pacing.clicks.claim()
    with ThreadPoolExecutor(1) as other:
        yield other
        pacing.clicks.release()
        other.submit(lambda: connection.close()).result()


def loop():
    return list(pacing.paced("abc"))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("work", [loop, pacing.give_way, lambda: Game.objects.count()])
def test_work_stands_still_until_the_click_is_answered(thread, work):
    working = thread.submit(work)
    assert wait([working], timeout=0.2).not_done

    pacing.clicks.release()

    working.result(60)


def test_work_goes_on_if_the_click_is_never_answered(thread, monkeypatch):
    monkeypatch.setattr(pacing, "PATIENCE_SECONDS", 0.01)

    assert thread.submit(loop).result(60) == ["a", "b", "c"]


@pytest.mark.django_db(transaction=True)
def test_a_transaction_that_has_begun_does_not_stand_still(thread):
    pacing.clicks.release()
    begun, claimed = threading.Event(), threading.Event()

    @transaction.atomic
    def work():
        begun.set()
        claimed.wait()
        pacing.give_way()
        return loop(), Game.objects.count()

    working = thread.submit(work)
    begun.wait()
    pacing.clicks.claim()
    claimed.set()

    assert working.result(60) == (["a", "b", "c"], 0)


def test_neither_the_writer_nor_the_event_loop_stands_still(thread):
    thread.submit(pacing.take_duty, pacing.Duty.MOVES)

    assert thread.submit(loop).result(60) == loop() == ["a", "b", "c"]


def test_our_hashes_are_djangos_own():
    stored = hashers.PBKDF2PasswordHasher().encode("secret", "a salt", iterations=10)

    assert PBKDF2PasswordHasher().verify("secret", stored)
    assert not PBKDF2PasswordHasher().verify("Secret", stored)


def test_a_view_that_hashes_lets_the_next_request_start():
    let_by = []

    def hash_in_a_view():
        pacing.on_stepping_aside.set(lambda: let_by.append("next"))
        PBKDF2PasswordHasher().encode("secret", "a salt", iterations=10)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(hash_in_a_view).result()

    assert let_by == ["next"]
