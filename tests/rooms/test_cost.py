"""What a room's past costs, counted in SQLite's own steps rather than timed."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Round
from games.rooms import hosts, limits, presence, rounds
from tests.support import circles
from tests.support.clubs import Club, tick
from tests.support.games import account
from tests.support.steps import client_of

pytestmark = pytest.mark.django_db


def steps_of(work):
    counted = []
    connection.connection.set_progress_handler(lambda: counted.append(1), 1)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(counted)


def costs(scale):
    host = account(f"host{scale}")
    room, client = circles.room_with_a_past(host, scale), client_of(host)

    def ask(method, path):
        assert client.generic(method, path).status_code == 200

    def chores():
        rounds.settle(Round.objects.all())
        presence.forget_the_silent()
        hosts.replace_absent_hosts()

    return {
        "page": steps_of(lambda: ask("GET", f"/rooms/{room.code}/")),
        "answer": steps_of(lambda: ask("GET", f"/api/rooms/{room.code}")),
        "start": steps_of(lambda: ask("POST", f"/api/rooms/{room.code}/start")),
        "chores": steps_of(chores),
        "end": steps_of(lambda: ask("POST", f"/api/rooms/{room.code}/end")),
    }


def test_nothing_that_a_room_does_grows_with_its_past_or_the_sites():
    usual, long = costs(1), costs(20)

    assert [name for name in usual if long[name] > 1.25 * usual[name]] == []


def costs_of_a_series(club):
    def visit(path):
        assert club.owner.client.get(club.link["url"] + path).status_code == 200

    number = club.room.events.count() + 1
    return {
        "start": steps_of(lambda: club.plan("series", rounds=1)),
        "page": steps_of(lambda: visit("")),
        "answer": steps_of(club.seen_by),
        "tick": steps_of(tick),
        "end": steps_of(club.race),
        "podium": steps_of(club.seen_by),
        "results": steps_of(lambda: visit(f"events/{number}/")),
        "csv": steps_of(lambda: visit(f"events/{number}/results.csv")),
    }


def test_an_event_costs_no_more_after_a_hundred_others(ada, settings):
    settings.RATE_LIMITS = False
    club = Club(ada, "A", "B").watch_only()
    runs = [costs_of_a_series(club) for _ in range(101)]
    usual, long = runs[1], runs[-1]

    assert club.event(101)["status"] == "finished"
    assert [name for name in usual if long[name] > 1.25 * usual[name]] == []


def test_the_limit_on_rounds_counts_only_the_last_minutes(ada, settings):
    settings.RATE_LIMITS = True
    room = circles.room_with_a_past(ada, 2)
    start = f"/api/rooms/{room.code}/start"
    latest = room.rounds.filter(number__gt=room.rounds.count() - limits.MAX_ROUNDS_PER_MINUTE)
    latest.update(created_at=timezone.now())
    assert client_of(ada).post(start).status_code == 429

    latest.filter(pk=latest[0].pk).update(created_at=timezone.now() - timedelta(minutes=1))

    assert client_of(ada).post(start).status_code == 200
