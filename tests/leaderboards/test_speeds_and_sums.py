from datetime import timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.utils import timezone

from games.accounts import bans, deletion, guests, signing_up
from games.common.sweeps import ago
from games.leaderboards import fair_play, ranking, reading
from games.leaderboards.reading import SpeedLeaderboard
from games.leaderboards.sums import SumLeaderboard
from games.models import BestSpeed, BestSum, Game, History, Standing
from games.models.best import CLASSIC
from games.players.models import Player
from tests.leaderboards.wins import (
    all_three,
    assert_tables_follow_from_the_games,
    recorded,
    speediest,
    stored_win,
    sums,
)
from tests.support.games import account, won
from tests.support.steps import leaders

pytestmark = pytest.mark.django_db

MIGRATION = import_module("games.migrations.0016_fill_speed_table")
LAST_WEEK = timedelta(days=7)


def test_a_players_line_is_their_most_3bv_a_second_and_not_their_fastest_win(ada, bob):
    recorded(ada, 4000, bbbv=6)
    hers, his = recorded(ada, 10_000, bbbv=30), recorded(bob, 5000, bbbv=10)
    recorded(ada, 11_000, bbbv=30)

    assert (speediest(), leaders()) == ([hers, his], [("ada", 4000), ("bob", 5000)])


def test_a_win_that_is_played_enters_both_tables(ada):
    game = won(ada, 7000)
    assert speediest() == [game]
    assert SumLeaderboard().line_of(ada).times["beginner"] == 7000


def test_an_equal_speed_goes_to_the_earlier_win_however_it_is_made_up(ada, bob):
    hers = recorded(ada, 9000, bbbv=21)
    his = recorded(bob, 3000, bbbv=7)
    recorded(ada, 6000, bbbv=14)
    assert speediest() == [hers, his]
    ranking.rebuild(ada.pk)
    assert speediest() == [hers, his]


def test_a_win_in_no_time_has_no_speed_but_counts_in_the_sum(ada):
    all_three(ada, 0, 0, 0)
    assert (speediest(), sums()) == ([], [(1, "ada", 0)])
    timed = recorded(ada, 9000)
    ranking.rebuild(ada.pk)
    assert (speediest(), sums()) == ([timed], [(1, "ada", 0)])


def test_other_boards_have_neither(ada):
    recorded(ada, 5000, "easy")
    ranking.rebuild(ada.pk)
    assert leaders("easy") == [("ada", 5000)]
    assert not (BestSpeed.objects.exists() or BestSum.objects.exists())


def test_only_a_whole_sum_ranks_and_those_who_lack_least_come_next(ada, bob, cy):
    recorded(cy, 1000)
    recorded(bob, 2000), recorded(bob, 3000, "expert")
    recorded(bob, 1, "intermediate", no_guess=True)
    all_three(ada, 10_000, 50_000, 200_000)
    assert sums() == [(1, "ada", 260_000), (None, "bob", None), (None, "cy", None)]
    assert [board.key for board in SumLeaderboard().line_of(bob).missing] == ["intermediate"]

    recorded(bob, 4000, "intermediate"), recorded(ada, 9000)
    assert sums() == [(1, "bob", 9000), (2, "ada", 259_000), (None, "cy", None)]


@pytest.mark.parametrize("table", [SpeedLeaderboard("expert"), SumLeaderboard()])
def test_pages_and_own_ranks_agree_even_when_everything_ties(table, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 2)
    now, players = timezone.now(), [account(f"p{number}") for number in range(5)]
    all_three(players[0], 1, 1, 1)
    for player in players[1:4]:
        all_three(player, 5, 5, 5, ended_at=now)
    all_three(players.pop(), 5, 5, 5, ended_at=now - LAST_WEEK)

    lines = [line for number in (1, 2, 3) for line in table.page(None, number).lines]

    assert [line.player.username for line in lines] == ["p0", "p4", "p1", "p2", "p3"]
    assert [table.line_of(line.player) for line in lines] == lines
    assert [line.rank for line in lines] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("luck", [None, {"guesses": 30, "chance": 1e-9}])
def test_a_win_that_tops_only_the_table_of_speeds_is_screened(ada, settings, luck):
    settings.HOLD_SPEED_FACTOR = 1
    honest = recorded(ada, 1500, bbbv=6)
    suspect = recorded(ada, 2000, bbbv=20 if luck else 40, review_due_at=timezone.now())
    assert (speediest(), leaders()) == ([suspect], [("ada", 1500)])

    assert fair_play.screen([suspect.pk]) == ([suspect.pk] if luck else [])
    fair_play.judge(suspect, luck)
    assert speediest() == [honest]

    ranking.set_standing([suspect], Standing.RELEASED)
    assert speediest() == [suspect]


def test_a_hold_keeps_an_old_speed_that_the_last_rebuild_did_not_look_for(ada):
    long_ago = ago(LAST_WEEK * 2)
    fastest = recorded(ada, 4000, bbbv=6, ended_at=long_ago)
    speedy = recorded(ada, 10_000, bbbv=30, ended_at=long_ago)
    History.objects.create(player=ada, sifted_before=ago(LAST_WEEK), contenders=[fastest.pk])
    MIGRATION.empty(apps, None)
    MIGRATION.fill(apps, None)

    for _ in range(2):
        fair_play.hold(recorded(ada, 1).pk, "Too fast.")
        assert speediest() == [speedy]


def varied_wins(player, count, random, store=stored_win, days=30):
    for _ in range(count):
        store(
            player,
            random.randrange(6) * 3000,
            random.choice([*CLASSIC, "easy"]),
            bbbv=random.randrange(1, 5) * 7,
            ended_at=ago(timedelta(days=random.uniform(0, days))),
            mode=random.choice(["solo"] * 8 + ["retry", "imported", "daily"]),
            status=random.choice(["won"] * 8 + ["lost"]),
            standing=random.choice(["clear"] * 5 + Standing.values),
            **{name: random.random() < 0.1 for name in ("hinted", "was_paused")},
            **{name: random.random() < 0.4 for name in ("no_guess", "flagless")},
            **({"mines": 11} if random.random() < 0.1 else {}),
        )


def guest_with_wins(random):
    guest = Player.objects.create(username=f"Guest {random.random()}", is_guest=True)
    varied_wins(guest, 15, random, recorded)
    return guest


@pytest.mark.parametrize("seed", range(2))
def test_the_tables_hold_through_play_judgements_bans_sign_ups_merges_and_deletions(seed, ada):
    random = Random(seed)
    varied_wins(ada, 60, random)
    ranking.rebuild(ada.pk)

    def sign_up():
        name = f"p{Player.objects.count()}-{random.randrange(10**6)}"
        return signing_up.register(Player(username=name), guest_with_wins(random), joined_from="")

    def ban_and_unban():
        bans.set_banned([ada], banned=True)
        assert_tables_follow_from_the_games()
        bans.set_banned([ada], banned=False)

    def a_line():
        return random.choice([*ada.best_speeds.order_by("game"), *ada.bests.order_by("game")]).game

    steps = [
        sign_up,
        ban_and_unban,
        lambda: guest_with_wins(random),
        lambda: varied_wins(ada, 10, random, recorded, days=0),
        lambda: guests.merge(guest_with_wins(random).pk, ada),
        lambda: deletion.close(sign_up()),
        lambda: deletion.delete(sign_up()),
        lambda: fair_play.hold(a_line().pk, "Too lucky."),
        lambda: fair_play.hold(recorded(ada, 1).pk, "Too fast."),
        lambda: ranking.set_standing([a_line()], Standing.DISQUALIFIED),
        lambda: ranking.set_standing(ada.games.exclude(standing="clear"), Standing.RELEASED),
    ]
    for step in random.sample(steps * 2, len(steps) * 2):
        step()
        assert assert_tables_follow_from_the_games() > 8


def test_the_migration_gives_stored_wins_the_lines_that_they_would_have(ada, bob, cy, monkeypatch):
    monkeypatch.setattr(MIGRATION, "ROWS_AT_ONCE", 7)
    random = Random(0)
    for player in ada, bob, cy:
        varied_wins(player, 120, random)
        ranking.rebuild(player.pk)
    guest_with_wins(random)
    bans.set_banned([cy], banned=True)
    Game.objects.filter(pk=stored_win(ada, 1).pk).update(owner=None)
    MIGRATION.empty(apps, None)

    MIGRATION.fill(apps, None)

    assert assert_tables_follow_from_the_games() > 25
