import pytest

from games.accounts import guests
from games.core import lifecycle
from games.engine.difficulty import preset
from games.models import Game, Member, Room
from games.players import friends
from games.players.models import Block, Player
from tests.support.games import reloaded, started, won
from tests.support.steps import as_guest, befriend, leaders, log_in

pytestmark = pytest.mark.django_db


def room():
    return Room.objects.create(mode="coop", difficulty="beginner", rows=9, cols=9, mines=10)


def test_logging_in_brings_the_guests_games_and_the_one_in_progress(client, ada):
    won(ada, 9000)
    guest = as_guest(client)
    won(guest, 8000)
    running = started(guest)

    log_in(client, "ada")

    assert list(Player.objects.all()) == [ada]
    assert set(Game.objects.values_list("owner", "seats__player")) == {(ada.pk, ada.pk)}
    assert leaders() == [("ada", 8000)]
    snapshot = client.get("/").context["boot"]["snapshot"]
    assert (snapshot["game"], snapshot["role"]) == (running.code, "player")
    assert reloaded(running).revision > running.revision


def test_a_failed_login_moves_nothing(client, ada):
    game = started(as_guest(client))
    log_in(client, "ada", "wrong")
    assert reloaded(game).owner.is_guest


def test_a_seat_in_somebody_elses_game_moves_too(client, ada, bob):
    game = lifecycle.create(preset("beginner"), [bob, as_guest(client)], mode="coop")
    log_in(client, "ada")
    assert [seat.player for seat in reloaded(game).seats.all()] == [bob, ada]


def test_other_rows_move_and_where_both_have_one_the_accounts_is_kept(client, ada):
    guest, shared, own = as_guest(client), room(), room()
    kept = Member.objects.create(room=shared, player=ada, slot=0)
    Member.objects.create(room=shared, player=guest, slot=1)
    moved = Member.objects.create(room=own, player=guest, slot=0)

    log_in(client, "ada")

    assert list(ada.memberships.all()) == list(Member.objects.all()) == [kept, moved]


def test_a_block_follows_the_guest_into_the_account(client, ada, bob):
    befriend(ada, bob)
    guest = as_guest(client)
    friends.block(bob, guest), friends.block(ada, guest)

    log_in(client, "ada")

    assert list(Block.objects.values_list("blocker", "blocked")) == [(bob.pk, ada.pk)]
    assert ada.friend_ids() == set()


@pytest.mark.parametrize(("own", "kept"), [({}, "dark"), ({"theme": "classic"}, "classic")])
def test_the_guests_settings_are_taken_only_by_an_account_with_none(client, ada, own, kept):
    Player.objects.filter(pk=ada.pk).update(preferences=own)
    client.put("/api/preferences", {"theme": "dark"}, content_type="application/json")
    log_in(client, "ada")
    assert client.get("/api/preferences").json() == {"theme": kept}


def test_an_account_is_never_merged_into_another(ada, bob):
    game = started(bob)
    guests.merge(bob.pk, ada)
    assert reloaded(game).owner == bob
