from datetime import date, timedelta

import pytest
from django.utils import timezone

from games import access
from games.accounts import bans
from games.accounts.chart import chart_of
from games.accounts.statistics import GAMES_PER_PAGE, WEEKS, Category, Record, Summary, Week
from games.leaderboards import ranking
from games.models import Game
from games.players import friends
from games.players.models import Visibility
from tests.support.games import account, started, won
from tests.support.steps import befriend, client_of, on_shared_layout, rows_of, stored_games

pytestmark = pytest.mark.django_db

BEGINNER = Category("beginner", no_guess=False)


def profile(viewer, query=""):
    return client_of(viewer).get(f"/players/ada/?{query}")


def test_a_profile_is_found_in_any_letter_case_unless_banned(client, ada):
    assert "No games to show" in client.get("/players/ADA/").text
    bans.set_banned([ada], banned=True)
    assert client.get("/players/ada/").status_code == 404


def test_the_summary_counts_finished_solo_games_and_times_only_unaided_wins(ada):
    for status in "won", "won", "won", "lost", "abandoned":
        stored_games(ada, status=status, time_ms=10_000 if status == "won" else 100)
    stored_games(ada, time_ms=4000, clicks=20)
    stored_games(ada, time_ms=1000, hinted=True)
    for other in {"mode": "retry"}, {"mode": "daily"}, {"no_guess": True}, {"difficulty": "easy"}:
        stored_games(ada, time_ms=1, **other)
    stored_games(ada, status="abandoned", bbbv=None)
    started(ada)

    summary = Record(ada, ada).summary(BEGINNER)

    assert summary == Summary(
        played=7,
        won=5,
        streak=2,
        longest_streak=3,
        best_ms=4000,
        mean_speed=2.75,
        best_speed=5,
        mean_efficiency=62.5,
    )
    assert "<dd>71%</dd>" in profile(ada).text


def test_a_win_in_no_time_at_all_divides_nothing_by_zero(ada):
    stored_games(ada, time_ms=0, clicks=0)
    page = profile(ada)
    assert page.context["summary"].best_speed is None
    assert rows_of(page.text)[0][2:5] == ["0.000 s", "\N{EN DASH}", "\N{EN DASH}"]


def test_each_viewer_gets_the_figures_of_exactly_the_games_they_may_see(ada, bob, cy):
    blocked = account("dee")
    befriend(ada, bob), friends.block(ada, blocked)
    times = zip(Visibility, (9000, 8000, 7000), strict=True)
    games = [won(ada, time_ms, visibility=visibility) for visibility, time_ms in times]

    for viewer, count in (ada, 3), (bob, 2), (cy, 1), (None, 1), (blocked, 0):
        page = profile(viewer, "board=beginner")
        visible = access.visible_among(viewer, games)
        assert len(visible) == page.context["summary"].played == count
        assert [game for game in games if game.code in page.text] == visible
        assert [week.best_ms for week in page.context["weeks"]] == [g.time_ms for g in visible[-1:]]
        assert page.context["bests"][BEGINNER].game.time_ms == 7000


def test_a_sealed_layout_gives_away_no_figure(ada, bob):
    race, daily = on_shared_layout(ada, "race"), on_shared_layout(ada, "daily")

    own = rows_of(profile(ada).text)

    assert own[1][3:5] == ["\N{EN DASH}"] * 2
    assert own[0][4].endswith("%")
    assert profile(bob).context["games"] == []
    assert profile(ada).context["games"] == [daily, race]


def test_older_games_are_reached_page_by_page(ada):
    games = stored_games(ada, GAMES_PER_PAGE + 2)[::-1]
    first = profile(None).context
    second = profile(None, f"before={first['older']}").context
    assert first["games"] + second["games"] == games
    assert second["older"] is None


def test_old_games_that_are_imported_today_bury_nothing(ada):
    played = stored_games(ada, 2)[::-1]
    long_ago = timezone.now() - timedelta(days=5000)
    imported = stored_games(ada, GAMES_PER_PAGE, mode="imported", ended_at=long_ago)[::-1]

    first = profile(ada)
    second = profile(ada, f"before={first.context['older']}").context

    assert first.context["games"] + second["games"] == played + imported
    assert 'href="/players/ada/games/"' in first.text
    assert ["Import replays" in profile(viewer).text for viewer in (ada, None)] == [True, False]


@pytest.mark.parametrize("change", ["deleted", "hidden"])
def test_a_link_to_older_games_outlives_the_game_that_it_names(ada, change):
    [oldest], [older], [named], _ = (stored_games(ada) for _ in range(4))
    games = Game.objects.filter(pk=named.pk)
    games.delete() if change == "deleted" else games.update(visibility="private")

    assert profile(None, f"before={named.pk}").context["games"] == [older, oldest]
    assert profile(None, f"before={oldest.pk}").context["games"] == []


@pytest.mark.parametrize("query", ["board=custom", "before=x", f"before={2**63}"])
def test_a_bad_address_is_refused(ada, query):
    assert profile(None, query).status_code == 400


def test_the_queries_do_not_grow_with_the_games(ada, django_assert_max_num_queries):
    stored_games(ada, 1200, ended_at=timezone.now() - timedelta(hours=1))
    ranking.rebuild(ada.pk)
    profile(None)
    with django_assert_max_num_queries(13):
        assert profile(None).context["summary"].played == 1200


def test_the_plot_has_the_best_and_the_median_of_each_recent_week(ada):
    for weeks_ago, time_ms in (WEEKS, 1), (2, 30_000), (2, 10_000), (2, 14_000), (0, 8000):
        stored_games(ada, time_ms=time_ms, ended_at=timezone.now() - timedelta(weeks=weeks_ago))

    page = profile(ada)

    assert [week[1:] for week in page.context["weeks"]] == [(3, 10_000, 14_000), (1, 8000, 8000)]
    assert {week.monday.weekday() for week in page.context["weeks"]} == {0}
    assert page.text.count("<circle") == 4


def test_the_plot_is_to_scale():
    weeks = [Week(date(2025, 1, day), 1, ms, 14_000) for day, ms in [(6, 12_000), (27, 3000)]]
    chart = chart_of(weeks)
    assert [label for _, label in chart.seconds] == ["0 s", "5 s", "10 s", "15 s"]
    assert [(point.x, point.y) for point in chart.series[1].points] == [(4, 20), (96, 80)]


@pytest.mark.parametrize("time_ms", [0, 1, 999, 20_000, 7 * 24 * 3600 * 1000])
def test_any_time_fits_the_plot(time_ms):
    chart = chart_of([Week(date(2025, 1, 6), 1, time_ms, time_ms)])
    assert 0 < chart.series[0].points[0].y <= 100
    assert 2 <= len(chart.seconds) <= 6


def test_a_profile_offers_the_next_step_of_a_friendship(ada, bob):
    assert "Add friend" in profile(bob).text
    sent = client_of(bob).post("/friends/", {"name": "ada", "from_profile": ""}, follow=True)
    assert (sent.request["PATH_INFO"], "Cancel request" in sent.text) == ("/players/ada/", True)
    assert "Accept request" in client_of(ada).get("/players/bob/").text
    friends.accept(ada, bob)
    assert "Remove friend" in profile(bob).text
    friends.block(bob, ada)
    assert "Unblock" in profile(bob).text
