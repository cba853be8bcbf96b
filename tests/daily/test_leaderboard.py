from datetime import timedelta

import pytest
from django.utils import timezone

from games.daily import calendar, leaderboard
from games.daily.calendar import ONE_DAY
from games.daily.leaderboard import DailyLeaderboard
from games.daily.models import Attempt
from games.daily.sharing import share_text
from games.daily.streaks import Streak, streak_of
from games.leaderboards import ranking
from games.models import Best, Standing
from games.players.models import Friendship, Player
from tests.daily.tries import begun, cleared, failed
from tests.support.games import account

pytestmark = pytest.mark.usefixtures("clock")


def log_in(client, player):
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")


def leaders(client, **query):
    entries = client.get("/api/daily", query).json()["entries"]
    return [(entry["rank"], entry["player"], entry["time_ms"]) for entry in entries]


def test_only_wins_rank_and_a_tie_goes_to_the_earlier(client, clock):
    failed(account("quick-loser"), 300)
    begun(account("still-playing"))
    for name, time_ms in ("ada", 10_000), ("bob", 9500), ("cat", 9500):
        clock.now += timedelta(seconds=1)
        cleared(account(name), time_ms)

    assert leaders(client) == [(1, "bob", 9500), (2, "cat", 9500), (3, "ada", 10_000)]
    day = DailyLeaderboard(calendar.today())
    assert [day.line_of(entry.player).rank for entry in day.page(None)] == [1, 2, 3]
    assert (day.played(), day.cleared()) == (5, 3)
    assert not Best.objects.exists()


def test_held_disqualified_and_banned_wins_are_left_out(client):
    for standing in Standing.HELD, Standing.DISQUALIFIED, Standing.RELEASED:
        ranking.set_standing([cleared(account(standing.value), 1000)], standing)
    cleared(account("banned"), 1000)
    Player.objects.filter(username="banned").update(is_active=False)
    log_in(client, ada := account("ada"))
    cleared(ada, 2000)

    assert leaders(client) == [(1, "released", 1000), (2, "ada", 2000)]
    assert client.get("/api/daily").json()["you"]["rank"] == 2


def test_the_friends_table_holds_me_and_those_who_accepted(client):
    ada, friend, asked, stranger = map(account, ["ada", "friend", "asked", "stranger"])
    Friendship.objects.create(sender=friend, receiver=ada, accepted_at=timezone.now())
    Friendship.objects.create(sender=ada, receiver=asked)
    for place, player in enumerate([stranger, asked, friend, ada], 1):
        cleared(player, place)
    assert client.get("/api/daily?friends=true").status_code == 403
    log_in(client, ada)

    assert leaders(client, friends=True) == [(1, "friend", 3), (2, "ada", 4)]
    assert "stranger" not in client.get("/daily/?friends=true").text
    assert "stranger" in client.get("/daily/").text


def test_my_line_is_shown_however_far_down_it_is(client, monkeypatch):
    monkeypatch.setattr(leaderboard, "PAGE_SIZE", 2)
    for place in range(1, 6):
        cleared(last := account(f"p{place}"), place)
    log_in(client, last)

    assert leaders(client, page=2) == [(3, "p3", 3), (4, "p4", 4)]
    assert [entry.rank for entry in client.get("/daily/").context["lines"]] == [1, 2, 5]


def test_a_time_links_to_its_game_only_for_those_who_may_see_it(client):
    game = cleared(account("bob"), 1000)
    cleared(account("shy", default_visibility="private"), 2000)
    log_in(client, ada := account("ada"))

    def links():
        return [entry["game"] for entry in client.get("/api/daily").json()["entries"]]

    begun(ada)
    assert links() == [None, None]
    failed(ada)
    assert links() == [game.code, None]


def test_an_earlier_day_keeps_its_table_and_opens_its_replays(client, clock):
    day, game = calendar.today(), cleared(account("ada"), 61_234)
    failed(account("bob"))
    clock.now += ONE_DAY

    assert leaders(client) == []
    assert leaders(client, day=day) == [(1, "ada", 61_234)]
    assert game.code in client.get(f"/daily/{day}/").text
    [(listed, _)] = client.get("/daily/archive/").context["rows"]
    assert (listed.date, listed.winner, listed.best_ms, listed.played) == (day, "ada", 61_234, 2)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/daily/2030-03-10/", 302),
        ("/daily/2030-03-11/", 404),
        ("/daily/2030-02-30/", 404),
        ("/daily/2001-01-01/?page=x&friends=true", 200),
        ("/daily/archive/?page=99999999999999999999", 200),
        ("/api/daily?day=9999-12-31", 404),
        ("/api/daily?day=0001-01-01", 200),
        ("/api/daily?day=soon", 400),
        ("/api/daily?page=0", 400),
        ("/api/daily?page=99999999999999999999", 400),
    ],
)
def test_odd_addresses_get_a_plain_answer(client, path, status):
    assert client.get(path).status_code == status


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("-", Streak(0, 0, 0, 0)),
        ("WWW", Streak(3, 3, 3, 3)),
        ("WW-", Streak(2, 2, 2, 2)),
        ("WWP", Streak(2, 2, 2, 3)),
        ("WWL", Streak(0, 2, 2, 3)),
        ("WW--", Streak(0, 2, 2, 2)),
        ("WW-W", Streak(1, 2, 3, 3)),
        ("WDW", Streak(1, 1, 2, 3)),
    ],
)
def test_a_streak_counts_days_cleared_in_a_row(clock, days, streak):
    """Each day is Won, Lost, still Playing, Disqualified or missed. The last is today."""
    ada = account("ada")
    for letter in days:
        clock.now += ONE_DAY
        if letter in "WLPD":
            game = {"L": failed, "P": begun}.get(letter, cleared)(ada)
        if letter == "D":
            ranking.set_standing([game], Standing.DISQUALIFIED)

    assert streak_of(ada, calendar.today()) == streak


def test_a_shared_result_holds_the_outcome_rank_and_streak_and_no_more(clock):
    ada = account("ada")
    cleared(ada)
    clock.now += ONE_DAY
    games = cleared(ada, 83_412), failed(account("bob"), 4100), begun(account("cat"))

    assert [share_text(Attempt.objects.get(game=game), "URL") for game in games] == [
        "Minesweeper Live daily, 2030-03-11\n"
        "✅ Cleared in 83.412 s\n🏆 Rank 1 of 3\n🔥 2 days in a row\nURL",
        "Minesweeper Live daily, 2030-03-11\n💥 Hit a mine at 4.100 s\nURL",
        None,
    ]


def test_a_held_winner_is_told_why_and_nobody_else_is(client):
    ada = account("ada")
    ranking.set_standing([cleared(ada)], Standing.HELD, hold_reason="It was very fast.")
    assert "It was very fast." not in client.get("/daily/").text

    log_in(client, ada)

    assert "It was very fast." in client.get("/daily/").text
