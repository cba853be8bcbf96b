"""Which games each viewer is shown."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core import lifecycle, movelog
from games.engine import dealing
from games.engine.difficulty import PRESETS
from games.engine.grid import first
from games.engine.state import Action, Kind
from games.lobby import finder, miniature
from games.lobby.gallery import PLACES, Gallery, _friends_among
from games.models import Game, Mode, SharedLayout
from games.players.models import Block, Friendship, Player
from tests.support.games import account, play, started

pytestmark = pytest.mark.django_db
EXPERT = PRESETS["expert"]


@pytest.fixture
def gallery():
    return Gallery()


def lineup(gallery, viewer=None):
    return gallery.poll({viewer})[viewer]


def games_in(miniatures):
    return [each.game for each in miniatures]


def shown(gallery, viewer=None):
    friends, others, _ = lineup(gallery, viewer)
    return games_in(friends + others)


def befriend(one, other):
    return Friendship.objects.create(sender=one, receiver=other, accepted_at=timezone.now())


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)


def hit_a_mine(game):
    return play(game, Action(Kind.REVEAL, first(game.dealt_layout.mines), 1000))


def on_shared_layout(player, mode, *, opens_at=None, **openness):
    layout = SharedLayout.objects.create(
        mines=dealing.deal(EXPERT, 0).to_bytes(),
        opening=0,
        sealed_until=timezone.now() + timedelta(hours=1),
        **openness,
    )
    return lifecycle.create(
        EXPERT, [player], mode=mode, shared_layout=layout, status="playing", opens_at=opens_at
    )


def test_only_public_games_that_are_being_played_are_shown(gallery):
    ada = account("ada")
    live = started(ada)
    lifecycle.start(ada, EXPERT)
    started(ada, visibility="friends")
    started(ada, visibility="private")
    play(started(ada), Action(Kind.PAUSE))
    hit_a_mine(started(ada))
    change(started(ada), last_move_at=timezone.now() - finder.IDLE)
    started(account("banned", is_active=False))

    assert shown(gallery) == [live]


def test_friends_come_first_even_with_a_game_for_friends_only(gallery):
    ada, friend, stranger = map(account, ["ada", "friend", "stranger"])
    befriend(ada, friend)
    modest = started(friend, visibility="friends")
    started(friend, visibility="private")
    for _ in range(2 * finder.PUBLIC_GAMES):
        started(stranger, "expert")

    lineups = gallery.poll({ada, None})

    assert games_in(lineups[ada].friends) == [modest]
    assert len(lineups[ada].others) == PLACES - 1
    assert lineups[None].friends == []
    assert modest not in games_in(lineups[None].others + lineups[None].best)


def test_a_viewer_who_is_on_show_does_not_have_all_their_friends_read(db):
    ada, busy, *idle = map(account, ["ada", "busy", "idle1", "idle2"])
    for pair in (busy, ada), (ada, idle[0]), (idle[1], ada):
        befriend(*pair)

    assert _friends_among([ada.pk, busy.pk], [ada]) == {ada: {busy.pk}}


def test_a_friend_is_found_in_somebody_elses_co_op_game(gallery):
    ada, friend, host = map(account, ["ada", "friend", "host"])
    befriend(friend, ada)
    game = lifecycle.create(EXPERT, [host, friend], mode=Mode.COOP, visibility="friends")
    play(game, Action(Kind.REVEAL, 0), layout=dealing.deal(EXPERT, 0))

    assert games_in(lineup(gallery, ada).friends) == [game]


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda game, viewer: play(game, Action(Kind.PAUSE)),
        lambda game, viewer: change(game, visibility="private"),
        lambda game, viewer: Block.objects.create(blocker=game.owner, blocked=viewer),
        lambda game, viewer: Block.objects.create(blocker=viewer, blocked=game.owner),
        lambda game, viewer: Player.objects.filter(pk=game.owner_id).update(is_active=False),
        lambda game, viewer: lifecycle.abandon(game.pk),
        lambda game, viewer: game.delete(),
    ],
    ids=["paused", "private", "blocked", "blocking", "banned", "abandoned", "deleted"],
)
def test_a_game_that_is_withdrawn_is_gone_at_the_next_poll(gallery, withdraw):
    viewer, game = account("viewer"), started(account("ada"))
    assert shown(gallery, viewer) == [game]

    withdraw(game, viewer)

    assert lineup(gallery, viewer) == ([], [], [])


def test_a_sealed_board_is_not_shown_even_to_a_friend(gallery):
    ada, friend = account("ada"), account("friend")
    befriend(ada, friend)
    on_shared_layout(friend, Mode.DAILY, open_to_finishers=True)
    on_shared_layout(friend, Mode.RACE)
    soon = timezone.now() + timedelta(minutes=1)
    on_shared_layout(friend, Mode.RACE, open_to_watchers=True, opens_at=soon)

    assert lineup(gallery, ada) == ([], [], [])


def test_an_open_race_is_shown_only_to_friends_and_keeps_the_losers_mines(gallery):
    ada, friend = account("ada"), account("bob")
    befriend(ada, friend)
    game = on_shared_layout(ada, Mode.RACE, open_to_watchers=True)
    assert (shown(gallery), shown(gallery, friend)) == ([], [game])

    hit_a_mine(game)

    board = "".join(lineup(gallery, friend).friends[0].message["board"])
    assert "X" in board
    assert "*" not in board


def test_an_ended_game_stays_for_a_moment(gallery):
    game = started(account("ada"))
    lineup(gallery)

    hit_a_mine(game)
    _, [ended], best = lineup(gallery)
    assert (ended.message["status"], ended.message["time_ms"], best) == ("lost", 1000, [])

    change(game, last_move_at=timezone.now() - miniature.LINGER)
    assert shown(gallery) == []


def test_a_game_keeps_its_place_when_a_better_one_starts(gallery):
    ada = account("ada")
    for _ in range(PLACES):
        started(ada, "dense-introductory")
    before = shown(gallery)

    better = started(ada, "dense-advanced")

    assert shown(gallery) == before
    assert lineup(gallery).best[0].game == better


def test_the_best_game_is_neither_my_own_nor_one_that_has_stalled(gallery):
    ada, bob = account("ada"), account("bob")
    started(ada, "dense-advanced")
    stalled, lively = started(bob, "expert"), started(bob, "intermediate")
    change(stalled, last_move_at=timezone.now() - miniature.STALLED)

    assert games_in(lineup(gallery, ada).best) == [lively, stalled]


def test_an_old_game_that_is_taken_up_again_is_found_by_the_scan(gallery, monkeypatch):
    monkeypatch.setattr(finder, "NEWEST_ROWS", 2)
    monkeypatch.setattr(finder, "SCAN_SECONDS", 0)
    ada = account("ada")
    old = started(ada)
    change(old, last_move_at=timezone.now() - timedelta(days=3))
    for _ in range(5):
        lifecycle.start(ada, EXPERT)
    assert shown(gallery) == []

    play(old, Action(Kind.FLAG, 80))

    assert shown(gallery) == [old]


def test_a_long_game_is_shown_at_once_and_at_the_part_that_is_being_played(gallery):
    game = started(account("ada"), "dense-advanced")
    game = play(game, *[Action(Kind.FLAG, 40 * 45 - 1)] * 300)

    [shown_first] = lineup(gallery).others

    assert shown_first.state == movelog.state_of(game)
    assert shown_first.message["origin"] == [24, 15]


def test_a_game_whose_log_is_damaged_keeps_no_other_out_of_the_lobby(gallery):
    damaged, sound = started(account("ada")), started(account("bob"))

    damaged.moves.all().delete()

    assert shown(gallery) == [sound]


def test_a_large_board_shows_the_part_that_is_being_played(gallery):
    game = started(account("ada"), "dense-advanced")
    assert lineup(gallery).others[0].message["origin"] == [0, 0]

    play(game, Action(Kind.FLAG, 40 * 45 - 1))

    message = lineup(gallery).others[0].message
    assert message["origin"] == [24, 15]
    assert message["board"] == ["#" * 30] * 15 + ["#" * 29 + "F"]
