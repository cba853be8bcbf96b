import pytest
from django.utils import timezone

from games.accounts import bans, friends_playing
from games.models import Game
from games.players import friends
from games.players.models import Friendship
from tests.support.games import account, started, won
from tests.support.steps import as_guest, befriend, client_of

pytestmark = pytest.mark.django_db

NOBODY = {"friends": [], "received": [], "sent": [], "blocked": []}


def ask(sender, name):
    return client_of(sender).post("/api/friends", {"player": name}, content_type="application/json")


def circle(player):
    return client_of(player).get("/api/friends").json()


def test_a_request_by_name_makes_friends_once_it_is_accepted(ada, bob):
    assert (
        ask(ada, "BOB").json() == ask(ada, "bob").json() == {"player": "bob", "status": "requested"}
    )
    assert (circle(ada), circle(bob)) == (
        NOBODY | {"sent": ["bob"]},
        NOBODY | {"received": ["ada"]},
    )

    assert client_of(bob).post("/api/friends/ada/accept").json()["status"] == "friends"

    assert circle(ada) == NOBODY | {"friends": [{"player": "bob", "playing": None}]}


def test_nobody_accepts_their_own_request(ada, bob):
    ask(ada, "bob")
    assert client_of(ada).post("/api/friends/bob/accept").status_code == 404
    assert ada.friend_ids() == set()


def test_two_people_who_ask_each_other_are_friends(ada, bob):
    ask(ada, "bob")
    assert ask(bob, "ada").json()["status"] == "friends"


def test_either_friend_can_end_it(ada, bob):
    befriend(ada, bob)
    assert client_of(bob).delete("/api/friends/ada").status_code == 204
    assert circle(ada) == circle(bob) == NOBODY


@pytest.mark.parametrize(("name", "status"), [("ada", 400), ("nobody", 404), ("", 404)])
def test_a_request_to_nobody_or_to_oneself_is_refused(ada, name, status):
    assert ask(ada, name).status_code == status
    assert not Friendship.objects.exists()


def test_guests_neither_have_friends_nor_can_be_asked(client, ada):
    guest = as_guest(client)
    assert client.get("/api/friends").json()["code"] == "login_required"
    assert ask(ada, guest.username).status_code == 404
    assert "Sign up" in client.get("/friends/").text


def test_unanswered_requests_are_capped(ada, bob, cy, monkeypatch):
    monkeypatch.setattr(friends, "MAX_UNANSWERED", 1)
    assert [ask(ada, name).status_code for name in ("bob", "cy", "bob")] == [200, 429, 200]


def test_a_block_ends_friendship_requests_and_watching_until_the_blocker_lifts_it(ada, bob):
    befriend(ada, bob)
    game = f"/api/games/{started(ada).code}"

    client_of(ada).put("/api/blocks/bob")
    client_of(bob).delete("/api/blocks/ada")

    assert (circle(ada), circle(bob)) == (NOBODY | {"blocked": ["bob"]}, NOBODY)
    assert ask(bob, "ada").status_code == ask(ada, "bob").status_code == 403
    assert client_of(bob).get(game).status_code == 404

    client_of(ada).delete("/api/blocks/bob")

    assert client_of(bob).get(game).status_code == 200
    assert circle(ada) == NOBODY


def test_a_banned_player_drops_out_of_the_lists(ada, bob, cy):
    befriend(ada, bob), ask(cy, "ada")
    bans.set_banned([bob, cy], banned=True)
    assert circle(ada) == NOBODY
    assert ada.unanswered_requests() == 0


def test_a_friend_is_playing_while_a_game_that_you_may_watch_is_moving(ada):
    idle, done, hidden, live = players = [account(name) for name in ("b", "c", "d", "e")]
    for player in players:
        befriend(ada, player)
    Game.objects.filter(pk=started(idle).pk).update(
        last_move_at=timezone.now() - friends_playing.IDLE
    )
    won(done, 5000), started(hidden, visibility="private")
    game = started(live, visibility="friends")

    listed = [(f["player"], f["playing"] and f["playing"]["id"]) for f in circle(ada)["friends"]]

    assert listed == [("e", game.code), ("b", None), ("c", None), ("d", None)]
    lists = client_of(ada).get("/friends/lists/").text
    assert lists.count("/live/") == lists.count("/players/e/live/") == 1


def test_a_mistyped_name_stays_in_the_form_as_text(ada):
    page = client_of(ada).post("/friends/", {"name": "<b>bbo"}).text
    assert "No player has that name." in page
    assert 'value="&lt;b&gt;bbo"' in page


@pytest.mark.parametrize(
    ("verb", "changed"),
    [
        ("accept", {"friends": [{"player": "bob", "playing": None}]}),
        ("decline", {}),
        ("block", {"blocked": ["bob"]}),
    ],
)
def test_the_pages_buttons_answer_a_request(ada, bob, verb, changed):
    client_of(bob).post("/friends/", {"name": "ada"})
    client = client_of(ada)
    assert f'formaction="/friends/{verb}/"' in client.get("/friends/").text
    assert client.get(f"/friends/{verb}/?name=bob").status_code == 405

    assert client.post(f"/friends/{verb}/", {"name": "bob"}).url == "/friends/"

    assert circle(ada) == NOBODY | changed


def test_accepting_a_request_that_was_withdrawn_says_so(ada, bob):
    page = client_of(ada).post("/friends/accept/", {"name": "bob"}, follow=True)
    assert "You have no request from bob." in page.text


@pytest.mark.parametrize("verb", ["cancel", "decline"])
def test_a_stale_button_for_a_request_ends_no_friendship(ada, bob, verb):
    befriend(ada, bob)

    page = client_of(ada).post(f"/friends/{verb}/", {"name": "bob"}, follow=True)

    assert ada.friend_ids() == {bob.pk}
    assert "have become friends meanwhile" in page.text


def test_a_stale_remove_drops_no_request_made_since(ada, bob):
    ask(bob, "ada")

    client_of(ada).post("/friends/remove/", {"name": "bob"})

    assert circle(ada)["received"] == ["bob"]
