"""What is kept ready for a profile and the leaderboards always equals what the games say."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from games.accounts import bans, deletion, guests, signing_up, tallies
from games.accounts.statistics import Record
from games.core import lifecycle, privacy
from games.engine.difficulty import preset
from games.leaderboards import fair_play, ranking
from games.leaderboards.reading import Period
from games.models import Game, Standing, Tally
from games.players.models import Player, Visibility
from tests.accounts.slow_figures import assert_figures_hold
from tests.support.games import lost, won
from tests.support.steps import befriend, leaders, stored_games

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _few_games_are_tallied(monkeypatch):
    monkeypatch.setattr(tallies, "MOST_UNTALLIED", 2)
    monkeypatch.setattr(tallies, "GAMES_PER_READ", 7)


def ago(**span):
    return timezone.now() - timedelta(**span)


def varied_games(player, count, random):
    moments = [ago(hours=random.choice([3, 200, 6000]) * random.random() + 1) for _ in range(count)]
    for _ in range(count):
        stored_games(
            player,
            ended_at=random.choice(moments),  # Some end together.
            status=random.choice(["won", "won", "won", "lost", "abandoned"]),
            mode=random.choice(["solo"] * 8 + ["retry"]),
            visibility=random.choice(Visibility.values),
            time_ms=random.choice([0, *range(4000, 9000, 77)]),
            clicks=random.randrange(40),
            bbbv=random.choice([None, *range(1, 30)]),
            **{name: random.random() < 0.15 for name in ("no_guess", "hinted", "was_paused")},
            flagless=random.random() < 0.5,
        )


def assert_bests_hold(player):
    player.refresh_from_db()
    wins = player.games.order_by("-time_ms", "-ended_at", "-pk")
    assert {(b.period, b.no_guess, b.flagless): b.game_id for b in player.bests.all()} == {
        (period.key(win.ended_at), win.no_guess, flagless): win.pk
        for win in wins
        for period in Period
        for flagless in {False, win.flagless}
        if not ranking.why_unranked(win) and win.ended_at >= period.start(timezone.now())
    }


@pytest.mark.parametrize("seed", range(2))
def test_the_figures_hold_through_play_holds_audiences_merges_and_deletions(seed, ada, bob, cy):
    random = Random(seed)
    befriend(ada, bob)
    varied_games(ada, 60, random)
    ranking.rebuild(ada.pk)

    def any_game(**conditions):
        return random.choice(list(ada.games.filter(mode="solo", **conditions)))

    def merge():
        guest = Player.objects.create(username="Guest a", is_guest=True)
        varied_games(guest, random.choice([3, 70]), random)
        guests.merge(guest.pk, ada)

    def lose_a_teammate():
        other = Player.objects.create(username="dee")
        game = lifecycle.create(preset("beginner"), [other, ada], mode="coop")
        lifecycle.abandon(game.pk)
        deletion.delete(other)

    steps = [
        merge,
        lose_a_teammate,
        lambda: won(ada, random.randrange(3000, 9000)),
        lambda: lost(ada, 500),
        lambda: fair_play.hold(ada.bests.first().game_id, "Too fast."),
        lambda: fair_play.hold(won(ada, 1).pk, "Too fast."),
        lambda: fair_play.hold(any_game(status="won").pk, "Too lucky."),
        lambda: ranking.set_standing([any_game(status="won")], Standing.DISQUALIFIED),
        lambda: ranking.set_standing(ada.games.exclude(standing="clear"), Standing.RELEASED),
        lambda: privacy.show(any_game(visibility="public"), ada, "private", lasting=False),
        lambda: privacy.choose(ada, random.choice(Visibility.values)),
        lambda: [bans.set_banned([ada], banned=banned) for banned in (True, False)],
    ]
    for step in random.sample(steps * 2, len(steps) * 2):
        step()
        assert all(assert_figures_hold(ada, viewer) for viewer in (ada, bob, cy))
        assert_bests_hold(ada)
    assert ada.tallies.count() == 3


def test_a_tally_goes_on_from_where_it_was(ada):
    random = Random(0)
    for days in 400, 30, 9, 8, 1:
        for _ in range(4):
            stored_games(ada, ended_at=ago(days=days), time_ms=random.randrange(9000))
        assert_figures_hold(ada, ada)
        assert Tally.objects.get().last_game_id == ada.games.latest("pk").pk


def test_tallied_games_are_not_read_again_and_a_deleted_tally_is_made_again(ada):
    stored_games(ada, 9, ended_at=ago(days=1))
    assert_figures_hold(ada, None)
    Game._base_manager.update(status="lost")  # Behind its back.

    with pytest.raises(AssertionError):
        assert_figures_hold(ada, None)
    Tally.objects.all().delete()
    assert_figures_hold(ada, None)


@pytest.mark.parametrize(
    "change",
    [
        lambda games: games.update(visibility="private"),
        lambda games: games.revise(hinted=True),
        lambda games: games.delete(),
        lambda games: games.get().delete(),
    ],
    ids=["update", "revise", "delete", "delete one"],
)
def test_a_program_that_knows_of_no_tally_leaves_none_wrong(ada, change):
    [best] = stored_games(ada, ended_at=ago(days=2), time_ms=1234)
    stored_games(ada, 9, ended_at=ago(days=1))
    assert_figures_hold(ada, None)

    change(Game.objects.filter(pk=best.pk))

    assert_figures_hold(ada, None)


def test_other_pages_do_not_wait_for_a_count_from_the_start(ada, monkeypatch):
    stored_games(ada, 9, ended_at=ago(days=1))
    tallies_then = []
    monkeypatch.setattr(tallies, "step_aside", lambda: tallies_then.append(Tally.objects.count()))
    for _ in range(2):
        assert_figures_hold(ada, None)
    assert tallies_then == [0]


def test_a_game_that_is_committed_after_later_ones_is_counted(ada):
    stored_games(ada, 5, ended_at=ago(days=1)), stored_games(ada, 5, ended_at=ago(seconds=1))
    assert_figures_hold(ada, None)
    stored_games(ada, ended_at=ago(seconds=30), status="lost")
    assert assert_figures_hold(ada, None) == 11


def test_a_game_hidden_while_it_is_being_tallied_is_not_shown_afterwards(ada, monkeypatch):
    games, store = stored_games(ada, 9, ended_at=ago(days=1)), tallies._Count.store

    def hide_and_store(count):
        privacy.show(games[0], ada, "private", lasting=False)
        store(count)

    with monkeypatch.context() as patched:
        patched.setattr(tallies._Count, "store", hide_and_store)
        Record(ada, None).categories()
    assert assert_figures_hold(ada, None) == 8


def test_holding_a_win_that_has_just_ended_keeps_the_tally(ada):
    stored_games(ada, 9, ended_at=ago(days=1))
    assert_figures_hold(ada, None)
    fair_play.hold(won(ada, 1).pk, "Too fast.")
    assert Tally.objects.get().revision == Player.objects.get().history.revision
    assert_figures_hold(ada, None)


def test_pages_of_games_mix_every_audience_and_other_peoples_co_op(ada, bob):
    random = Random(0)
    for _ in range(6):
        varied_games(ada, 8, random)
        game = lifecycle.create(preset("beginner"), random.sample([ada, bob], 2), mode="coop")
        Game.objects.filter(pk=game.pk).update(bbbv=9, ended_at=timezone.now())

    for viewer in ada, None:
        record, found, before = Record(ada, viewer), [], 2**62
        while before:
            games, before = record.recent_games(before)
            found += games
        visible = Game.objects.filter(seats__player=ada, visibility__in=record.visibilities)
        assert found == list(visible.exclude(bbbv=None).order_by("-ended_at", "-pk"))


def test_a_seat_that_a_program_adds_to_a_team_counts_like_any_other(ada, bob):
    game = lifecycle.create(preset("beginner"), [bob], mode="coop")
    game.seats.create(number=1, player=ada)

    privacy.choose(ada, "private")
    Game.objects.update(bbbv=9, ended_at=timezone.now())

    assert Game.objects.get().visibility == "private"
    assert Record(ada, ada).recent_games() == ([game], None)


def test_a_rebuild_that_another_overtakes_looks_again(ada, monkeypatch):
    best, _ = (stored_games(ada, time_ms=ms, ended_at=ago(days=9))[0] for ms in (5000, 6000))
    contenders = ranking._contenders

    def overtaken(games):
        found = contenders(games)
        monkeypatch.setattr(ranking, "_contenders", contenders)
        fair_play.hold(best.pk, "Too lucky.")
        return found

    monkeypatch.setattr(ranking, "_contenders", overtaken)
    ranking.rebuild(ada.pk)
    assert leaders() == [("ada", 6000)]


def test_a_hold_sifts_only_the_wins_since_the_last(ada, monkeypatch):
    stored_games(ada, 200, ended_at=ago(days=30))
    with monkeypatch.context() as earlier:
        earlier.setattr(ranking, "settled_before", lambda: ago(days=20))
        ranking.rebuild(ada.pk)
    [since] = stored_games(ada, time_ms=9000, ended_at=ago(days=10))
    contenders, sifted = ranking._contenders, []

    def noting(games):
        sifted.append(games.count())
        return contenders(games)

    monkeypatch.setattr(ranking, "_contenders", noting)
    for _ in range(3):
        fair_play.hold(won(ada, 1).pk, "Too fast.")
        assert leaders() == [("ada", 9000)]
    assert max(sifted) < 10

    fair_play.hold(since.pk, "Too lucky.")
    assert_bests_hold(ada)


@pytest.mark.django_db(transaction=True)
def test_old_wins_are_never_sifted_in_a_transaction(monkeypatch):
    guest = Player.objects.create(username="Guest a", is_guest=True)
    games = stored_games(guest, 3, ended_at=ago(days=1))
    contenders, sifted = ranking._contenders, []

    def noting(games):
        sifted.append((connection.in_atomic_block, games.count()))
        return contenders(games)

    monkeypatch.setattr(ranking, "_contenders", noting)
    ada = signing_up.register(Player(username="ada"), guest, joined_from="")
    fair_play.hold(games[0].pk, "Too fast.")
    bans.set_banned([ada], banned=True), bans.set_banned([ada], banned=False)
    guests.merge(Player.objects.create(username="Guest b", is_guest=True).pk, ada)

    assert sifted == [each for count in (3, 2, 3, 3) for each in [(False, count), (True, 0)]]
    assert leaders() == [("ada", 10_000)]
