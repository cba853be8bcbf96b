"""A deletion or a merge that is too long for its request, and what holds until it is done."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import access, news
from games.accounts import bans, deletion, departures, guests, signing_up, sweeps
from games.core import belongings, lifecycle, privacy
from games.engine.difficulty import preset
from games.engine.state import Action, Kind
from games.models import Departure, Game, Move, Seat
from games.news.events import GameEvent
from games.players import friends
from games.players.models import Block, Friendship, Player
from games.rooms import belongings as of_rooms
from tests.support.games import account, play, reloaded, started, won
from tests.support.steps import (
    as_guest,
    befriend,
    client_of,
    leaders,
    log_in,
    sign_up,
    stored_games,
)
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db

MANY = 200


@pytest.fixture
def short_stints(monkeypatch):
    monkeypatch.setattr(departures, "LONGEST_STINT_SECONDS", 0)


@pytest.fixture
def guest(db):
    return Player.objects.create(username="Guest a", is_guest=True)


def finish_all():
    while departures.take_a_turn():
        pass
    assert not Departure.objects.exists()


def visible(viewer):
    return access.visible_among(viewer, Game.objects.with_seats().order_by("pk"))


def delete_own_account(player):
    return client_of(player).post("/accounts/delete/", {"password": PASSWORD}, follow=True)


def test_a_small_account_is_gone_when_its_request_is_answered(ada, bob):
    stored_games(ada, 100), won(ada, 9000), befriend(ada, bob)
    page = delete_own_account(ada)
    assert [str(told) for told in page.context["messages"]] == ["Your account is deleted."]
    assert (list(Player.objects.all()), Game.objects.count()) == ([bob], 0)


def test_nothing_of_a_deleted_player_is_shown_while_their_rows_are_still_there(
    short_stints, client, ada, bob, root
):
    oldest = won(ada, 9000)
    together = lifecycle.create(preset("beginner"), [ada, bob], mode="coop")
    stored_games(ada, MANY), befriend(ada, bob), friends.block(root, ada)

    assert "still being erased" in delete_own_account(ada).text

    assert reloaded(oldest).owner_id == ada.pk
    assert visible(None) == visible(bob) == [together]
    assert reloaded(together).player_names == "Deleted player 1, bob"
    assert client.get(f"/api/games/{oldest.code}/replay").status_code == 404
    assert client.get("/players/ada/").status_code == 404
    assert leaders() == list(friends.friends_of(bob)) == list(friends.blocked_by(root)) == []
    assert log_in(client, "ada").status_code == 200
    assert client_of(root).get("/admin/players/player/").context["cl"].result_count == 2
    bans.set_banned([ada], banned=False)
    assert not Player.objects.get(pk=ada.pk).is_active
    assert sign_up(client, "ada").status_code == 302

    finish_all()
    assert list(Game.objects.values_list("pk", "owner")) == [(together.pk, None)]
    assert reloaded(together).player_names == "Deleted player 1, bob"
    assert not Friendship.objects.exists()


def test_the_admin_is_not_shown_games_that_are_being_erased(short_stints, ada, bob, guest, root):
    [held] = stored_games(ada, standing="held")
    together = lifecycle.create(preset("beginner"), [ada, bob], mode="coop")
    [ownerless], [merging] = stored_games(None), stored_games(guest)
    departures.record(guest, heir=bob)
    deletion.close(ada)
    browser = client_of(root)

    games, queue = (browser.get(f"/admin/games/{name}/") for name in ("game", "heldwin"))

    assert list(games.context["cl"].result_list) == [merging, ownerless, together]
    assert Player.objects.get(pk=ada.pk).username not in games.text
    assert queue.context["cl"].result_count == 0
    assert browser.get(f"/admin/games/game/{held.pk}/change/").status_code == 302


def test_a_long_merge_moves_the_game_in_hand_at_once_and_shows_nobody_more(
    short_stints, client, ada, bob
):
    guest = as_guest(client)
    running = started(guest)
    won(guest, 8000), stored_games(guest, MANY), friends.block(bob, guest)
    privacy.choose(ada, "friends")

    log_in(client, "ada")

    assert reloaded(running).owner == ada
    assert "are being added to your account" in client.get("/").text
    assert client.get("/accounts/games.csv").status_code == 409
    assert guest.games.exists()
    while departures.take_a_turn():
        assert visible(bob) == []
        assert all(game.owner == guest for game in visible(None))
    assert set(Game.objects.values_list("owner", "seats__player")) == {(ada.pk, ada.pk)}
    assert list(Block.objects.values_list("blocker", "blocked")) == [(bob.pk, ada.pk)]
    assert leaders() == [("ada", 8000)]
    assert client.get("/accounts/games.csv").status_code == 200


@pytest.mark.parametrize("older", [0, 1])
def test_a_login_does_not_wait_for_older_games(client, ada, older):
    """Or the guest's other tabs would reconnect without its cookie, and lose their seats."""
    stored_games(as_guest(client), belongings.NEWEST_IN_SIGHT + older)

    log_in(client, "ada")

    assert ada.games.count() == belongings.NEWEST_IN_SIGHT
    assert ("are being added" in client.get("/players/ada/").text) == bool(older)
    finish_all()
    assert ada.games.count() == belongings.NEWEST_IN_SIGHT + older


def test_deleting_an_account_in_mid_merge_deletes_the_guests_games_too(short_stints, guest, ada):
    stored_games(guest, MANY)
    assert not guests.merge(guest.pk, ada, wait=False)

    deletion.delete(ada, wait=False)

    assert visible(None) == []
    Departure.objects.update(claimed_until=timezone.now())
    finish_all()
    assert (Player.objects.count(), Game.objects.count()) == (0, 0)


def test_a_guest_in_mid_merge_is_not_taken_by_anything_else(short_stints, guest, ada, bob):
    long_ago = timezone.now() - timedelta(days=400)
    stored_games(guest, MANY, last_move_at=long_ago)
    Player.objects.update(date_joined=long_ago)
    assert sweeps.OLD_GUESTS.find() == [guest.pk]
    guests.merge(guest.pk, ada, wait=False)

    guests.merge(guest.pk, bob)
    assert signing_up.register(Player(username="cy"), guest, joined_from="").pk != guest.pk
    assert sweeps.OLD_GUESTS.find() == []
    finish_all()
    assert ada.games.count() == MANY


def test_a_game_made_by_a_request_under_way_is_not_left_behind(guest, ada, monkeypatch):
    remove = departures._remove

    def late(departure):
        monkeypatch.setattr(departures, "_remove", remove)
        started(guest)
        return remove(departure)

    monkeypatch.setattr(departures, "_remove", late)
    guests.merge(guest.pk, ada)
    assert Game.objects.get().owner == ada


def test_a_guests_friends_are_handed_over_but_for_those_in_the_way(guest, ada, bob, cy):
    others = Player.objects.bulk_create(Player(username=n, folded_name=n) for n in range(60))
    for other in *others, ada, bob, cy:
        befriend(other, guest)
    befriend(ada, bob), friends.block(ada, cy)

    guests.merge(guest.pk, ada)

    assert ada.friend_ids() == {bob.pk, *(other.pk for other in others)}


@pytest.mark.parametrize("is_merged", [False, True])
def test_old_games_are_not_announced_one_by_one(guest, ada, monkeypatch, is_merged):
    stored_games(guest, MANY)
    privacy.choose(ada, "private")
    sent = []
    monkeypatch.setattr(news, "send_on_commit", lambda *events: sent.extend(events))

    guests.merge(guest.pk, ada) if is_merged else deletion.delete(guest)

    announced = {event.game_id for event in sent if isinstance(event, GameEvent)}
    assert len(announced) == belongings.NEWEST_IN_SIGHT


def test_a_deletion_leaves_the_rooms_once(ada, monkeypatch):
    left = []
    monkeypatch.setattr(of_rooms, "leave_all", left.append)
    deletion.delete(ada)
    assert len(left) == 1


def largest_transaction(work):
    """The most rows that any one of its transactions changed. SQLite keeps the count."""
    changes, at_begin = [], []

    def note(statement):
        if statement.startswith("BEGIN"):
            at_begin.append(connection.connection.total_changes)
        elif statement == "COMMIT":
            changes.append(connection.connection.total_changes - at_begin.pop())

    connection.connection.set_trace_callback(note)
    try:
        work()
    finally:
        connection.connection.set_trace_callback(None)
    return max(changes)


@pytest.mark.django_db(transaction=True)
def test_a_batch_is_bounded_by_moves_by_games_and_by_friends():
    ada = account("ada")
    for moves in 3000, *[400] * 8:
        play(started(ada), *[Action(Kind.CHORD, 0)] * moves)
    stored_games(ada, 700)
    others = Player.objects.bulk_create(Player(username=n, folded_name=n) for n in range(1200))
    Friendship.objects.bulk_create(Friendship(sender=other, receiver=ada) for other in others)

    assert largest_transaction(lambda: deletion.delete(ada)) < belongings.MOVES_PER_DELETE + 100
    assert not any(model.objects.exists() for model in (Game, Seat, Move, Friendship))


@pytest.mark.django_db(transaction=True)
def test_a_merge_and_a_choice_of_audience_go_in_small_transactions():
    ada, guest = account("ada"), Player.objects.create(username="Guest a", is_guest=True)
    stored_games(guest, 400), stored_games(guest, 400, status="ready", ended_at=None, bbbv=None)

    assert largest_transaction(lambda: guests.merge(guest.pk, ada)) < 300
    assert largest_transaction(lambda: privacy.choose(ada, "private")) < 300
    assert set(ada.games.open().values_list("visibility")) == {("private",)}
    assert ada.games.count() == 800


def test_a_damaged_log_does_not_keep_its_player_from_being_deleted(ada):
    game = play(started(ada), *[Action(Kind.CHORD, 0)] * (belongings.MOVES_PER_DELETE + 1))
    Move.objects.filter(game=game, position=7).delete()
    deletion.delete(ada)
    assert not Game.objects.exists()


def test_the_admins_question_does_not_read_what_the_player_has(ada, root):
    browser, counts = client_of(root), []
    for name in "bob", "cy", "dee":
        befriend(ada, account(name))
        with CaptureQueriesContext(connection) as queries:
            assert "ada, with" in browser.get(f"/admin/players/player/{ada.pk}/delete/").text
        counts.append(len(queries))
    assert counts[1] == counts[2]
