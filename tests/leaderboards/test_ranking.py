from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.accounts import bans
from games.engine.state import Action, Kind
from games.leaderboards import ranking, reading
from games.leaderboards.reading import Leaderboard, Period
from games.models import Best, Game, Standing
from tests.support.games import account, lost, play, reloaded, started, win, won
from tests.support.steps import befriend, leaders, on_shared_layout, stored_games

pytestmark = pytest.mark.django_db

WEDNESDAY = datetime(2025, 12, 31, 12, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return set_to


def stored_bests():
    columns = "player", "difficulty", "no_guess", "flagless", "period", "game", "time_ms", "won_at"
    return set(Best.objects.values_list(*columns))


def test_only_a_players_best_is_listed_and_an_equal_time_does_not_replace_it(ada):
    won(ada, 9000)
    best = won(ada, 8000)
    won(ada, 8000), won(ada, 8001), lost(ada, 300)
    assert [entry.game for entry in Leaderboard("beginner").top(None)] == [best]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"status": "lost"}, "Only wins"),
        ({"mode": "retry"}, "seen before"),
        ({"mode": "coop"}, "Co-op"),
        ({"mode": "race"}, "race"),
        ({"mode": "daily"}, "daily"),
        ({"difficulty": "custom"}, "Custom"),
        ({"was_paused": True}, "paused"),
        ({"hinted": True}, "hint"),
        ({"standing": "held", "hold_reason": "too fast"}, "too fast"),
        ({"standing": "disqualified"}, "disqualified"),
    ],
)
def test_an_unranked_game_says_why_and_does_not_hide_a_slower_ranked_win(ada, fields, reason):
    [unranked] = stored_games(ada, time_ms=5000, **fields)
    stored_games(ada, time_ms=7000)

    ranking.record(unranked)
    assert leaders() == []
    ranking.rebuild(ada.pk)

    assert reason in ranking.result_of(unranked)["unranked_because"]
    assert ranking.result_of(unranked)["rank"] is None
    assert leaders() == [("ada", 7000)]


def test_no_guess_and_no_flag_wins_have_tables_of_their_own(ada):
    game = started(ada)
    mine = game.dealt_layout.mines.bit_length() - 1
    win(play(game, Action(Kind.FLAG, mine)), 5000)
    won(ada, 6000), won(ada, 4000, no_guess=True), won(ada, 3000, "easy")

    assert leaders() == [("ada", 5000)]
    assert leaders(flagless=True) == [("ada", 6000)]
    assert leaders(no_guess=True) == leaders(no_guess=True, flagless=True) == [("ada", 4000)]


def test_days_and_weeks_turn_at_midnight_utc_and_on_monday(ada, clock):
    monday = datetime(2025, 12, 29, tzinfo=UTC)
    tick = timedelta(microseconds=1)
    wednesday = monday + timedelta(days=2)
    for time_ms, moment in enumerate([monday - tick, monday, wednesday - tick, wednesday], 1):
        clock(moment)
        won(ada, time_ms * 1000)

    clock(WEDNESDAY)
    expected = [[("ada", 1000)], [("ada", 2000)], [("ada", 4000)]]
    assert [leaders(period=period) for period in Period] == expected
    ranking.rebuild(ada.pk)
    assert [leaders(period=period) for period in Period] == expected

    clock(WEDNESDAY + timedelta(days=1))  # A new year, but the same week.
    assert [leaders(period=period) for period in Period] == [*expected[:2], []]


def test_rebuilding_gives_what_recording_each_win_gave(ada, clock):
    clock(WEDNESDAY)
    for number in range(60):
        [game] = stored_games(
            ada,
            time_ms=number * 7919 % 11,
            ended_at=WEDNESDAY - timedelta(hours=120 - 2 * number),
            no_guess=number % 2 == 0,
            flagless=number % 3 == 0,
            hinted=number % 5 == 0,
        )
        ranking.record(game)
    recorded = stored_bests()

    ranking.rebuild(ada.pk)

    assert stored_bests() == recorded
    assert len(recorded) > 9


def test_a_result_gives_the_place_that_the_win_takes_or_would_take(ada, bob):
    won(bob, 7000)
    best, slower = won(ada, 6000), won(ada, 6500)
    results = [ranking.result_of(game) for game in (best, slower)]
    assert [(result["rank"], result["personal_best"]) for result in results] == [
        (1, True),
        (2, False),
    ]
    assert ranking.result_of(started(ada)) is None


def test_a_disqualified_win_gives_way_to_the_next_best_until_it_is_released(ada):
    best = won(ada, 5000)
    won(ada, 6000)
    ranking.set_standing([best], Standing.DISQUALIFIED)
    assert leaders() == [("ada", 6000)]
    ranking.set_standing([best], Standing.RELEASED)
    assert leaders() == [("ada", 5000)]
    assert reloaded(best).revision == 2


def test_a_ban_takes_a_player_off_the_tables_until_it_is_lifted(ada):
    won(ada, 6000)
    running = started(ada)
    bans.set_banned([ada], banned=True)
    win(running, 5000)
    assert leaders() == []
    bans.set_banned([ada], banned=False)
    assert leaders() == [("ada", 5000)]


def test_the_friends_table_holds_the_player_and_their_friends(ada, bob, cy):
    befriend(bob, ada)
    won(cy, 1000), won(ada, 3000), won(bob, 2000)
    assert leaders(friends_of=ada) == [("bob", 2000), ("ada", 3000)]
    assert Leaderboard("beginner", friends_of=ada).line_of(ada).rank == 2


def test_pages_and_own_ranks_agree_even_when_times_and_moments_tie(monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 2)
    players = [account(f"p{number}") for number in range(4)]
    for player in players:
        ranking.record(stored_games(player, ended_at=WEDNESDAY)[0])

    first, second = (Leaderboard("beginner").page(players[3], number) for number in (1, 2))

    entries = first.lines + second.lines
    assert [(entry.rank, entry.player) for entry in entries] == list(enumerate(players, 1))
    assert (first.previous, first.next, second.previous, second.next) == (None, 2, 1, None)
    assert first.own == entries[3]


def test_a_page_takes_the_same_few_queries_however_long_it_is(ada, django_assert_max_num_queries):
    for number in range(20):
        ranking.record(stored_games(account(f"p{number}"))[0])
    Game.objects.update(visibility="friends")
    with django_assert_max_num_queries(5):
        assert len(Leaderboard("beginner").page(ada).lines) == 20


@pytest.mark.parametrize("sealed", [True, False])
def test_a_sealed_result_has_no_3bv_and_no_review(ada, sealed):
    game = on_shared_layout(ada, "race", sealed=sealed)
    game.review = {"review": "done"}
    result = ranking.result_of(game)
    withheld = result["bbbv"] is None, result["solved_bbbv"] is None, "review" not in result
    assert withheld == (sealed,) * 3
