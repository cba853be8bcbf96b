from datetime import UTC, date, datetime

import pytest
from django.db import IntegrityError

from games import access, solver
from games.daily import attempts, calendar
from games.daily.calendar import ONE_DAY
from games.daily.models import Attempt, Day
from games.errors import Refusal
from games.models import Game, SharedLayout
from games.runtime import pool
from tests.daily.tries import begun, cleared
from tests.support.games import account, reloaded


@pytest.fixture
def ada(db, client):
    player = account("ada")
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return player


def test_looking_spends_nothing_and_deals_nothing(client, ada):
    for path in "/daily/", "/api/daily", "/daily/archive/":
        assert client.get(path).status_code == 200

    assert client.get("/api/daily/attempt").status_code == 405
    assert not Attempt.objects.exists()
    assert not Day.objects.exists()


def test_asking_again_leads_to_the_same_try(client, ada):
    first, second = client.post("/api/daily/attempt"), client.post("/api/daily/attempt")

    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json()["id"] == second.json()["id"] == Game.objects.get().code
    assert first.json()["snapshot"]["status"] == "playing"
    assert "0" in "".join(first.json()["snapshot"]["board"])


def test_the_database_refuses_a_second_try(clock, ada):
    begun(ada)

    with pytest.raises(IntegrityError):
        Attempt.objects.create(day=Day.objects.get(), player=ada)


def test_a_try_stays_spent_when_its_game_is_deleted(client, ada):
    begun(ada).delete()

    assert client.post("/api/daily/attempt").json()["code"] == "already_played"
    assert "You have had your try" in client.get("/daily/").text


def test_a_guest_is_asked_to_sign_up(db, client):
    client.post("/api/games", {"difficulty": "beginner"}, content_type="application/json")

    refusal = client.post("/api/daily/attempt")

    assert (refusal.status_code, refusal.json()["code"]) == (403, "login_required")
    assert "Sign up to play" in client.get("/daily/").text
    assert not Day.objects.exists()


def test_everyone_gets_one_board_and_the_next_day_another(clock, ada):
    today, same_day = begun(ada), begun(account("bob"))
    clock.now += ONE_DAY
    tomorrow = begun(ada)

    assert today.shared_layout == same_day.shared_layout
    assert today.dealt_layout != tomorrow.dealt_layout


def test_the_day_is_the_utc_day_whatever_the_time_zone(clock, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    clock.now = datetime(2030, 3, 10, 23, 59, 59, tzinfo=UTC)

    assert calendar.today() == date(2030, 3, 10)


@pytest.mark.parametrize("days", [-1, 1])
def test_a_page_from_another_day_starts_nothing(client, ada, days):
    answer = client.post(f"/api/daily/attempt?day={calendar.today() + days * ONE_DAY}")

    assert (answer.status_code, answer.json()["code"]) == (409, "not_today")
    assert not Day.objects.exists()


def test_the_loser_of_a_race_to_deal_takes_the_winners_board(clock, monkeypatch):
    deal = attempts._deal

    def deal_while_another_does(opening):
        monkeypatch.setattr(attempts, "_deal", deal)
        winners.append(attempts.dealt_day(calendar.today()))
        return deal(opening)

    winners = []
    monkeypatch.setattr(attempts, "_deal", deal_while_another_does)

    assert attempts.dealt_day(calendar.today()).layout == winners[0].layout
    assert SharedLayout.objects.count() == 1


def test_a_failed_deal_spends_no_try(client, ada, monkeypatch):
    async def give_up(*arguments, **options):
        raise solver.CannotDeal("No board was found.")

    monkeypatch.setattr(pool, "run_for", give_up)

    answer = client.post("/api/daily/attempt")

    assert (answer.status_code, answer.json()["code"]) == (409, "cannot_deal")
    assert not Attempt.objects.exists()


def test_midnight_ends_the_running_tries_and_opens_the_board_to_all(clock, ada):
    running, won = begun(ada), cleared(account("bob"))
    attempts.abandon_overdue()
    assert reloaded(running).status == "playing"
    with pytest.raises(Refusal):
        access.visible_game(None, won.code)

    clock.now = running.closes_at
    tomorrows = begun(ada)
    attempts.abandon_overdue()

    assert running.closes_at == datetime(2030, 3, 11, tzinfo=UTC)
    statuses = [reloaded(game).status for game in (running, won, tomorrows)]
    assert statuses == ["abandoned", "won", "playing"]
    assert access.visible_game(None, won.code)[0] == won
