"""Playing a day that is over."""

from datetime import timedelta

import pytest

from games.daily import attempts, calendar
from games.daily.leaderboard import DailyLeaderboard
from games.models import Game
from tests.daily.tries import begun
from tests.support.games import reloaded, win

pytestmark = pytest.mark.django_db


def ask(client, day):
    return client.post(f"/api/daily/copy?day={day}")


def board_of(client, game):
    return client.get(f"/api/games/{game['id']}").json()


def test_anyone_plays_a_past_day_unranked_and_no_midnight_ends_it(client, clock, ada):
    day, original = calendar.today(), begun(ada)
    clock.now += timedelta(days=1)

    response = ask(client, day)
    copy = reloaded(Game.objects.get(code=response.json()["id"]))
    clock.now += timedelta(days=1)
    attempts.abandon_overdue()

    assert response.status_code == 201 and copy.owner.is_guest
    assert copy.dealt_layout == original.dealt_layout
    snapshot = board_of(client, response.json())
    assert (snapshot["status"], snapshot["mode"]) == ("playing", "archive")
    assert sum(face != "#" for face in "".join(snapshot["board"])) == (
        original.initial_state().opened.bit_count()
    )
    win(copy, 60_000)
    result = board_of(client, response.json())["result"]
    assert not result["ranked"] and "past daily" in result["unranked_because"]
    assert (DailyLeaderboard(day, None).played(), DailyLeaderboard(day, None).cleared()) == (1, 0)


def test_asking_again_goes_back_to_an_unfinished_copy(client, clock, ada):
    day, _ = calendar.today(), begun(ada)
    clock.now += timedelta(days=1)

    first, second = ask(client, day), ask(client, day)
    win(reloaded(Game.objects.get(code=first.json()["id"])), 60_000)

    assert (second.status_code, second.json()) == (200, first.json())
    assert ask(client, day).status_code == 201


def test_today_tomorrow_and_a_day_without_a_board_are_refused(client, clock, ada):
    today, _ = calendar.today(), begun(ada)

    answers = [ask(client, today + timedelta(days=days)) for days in (0, 1, -1)]

    assert [each.json()["code"] for each in answers] == ["not_over", "not_over", "not_found"]
    assert Game.objects.count() == 1
    assert b"play-copy" not in client.get(f"/daily/{today - timedelta(days=1)}/").content
