import pytest
from django.test import Client

from games.accounts import signing_up
from games.leaderboards.reading import Leaderboard
from games.players import quotas
from games.players.models import Player
from tests.support.games import account, reloaded, started, won
from tests.support.steps import as_guest, log_in, sign_up
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def test_signing_up_needs_no_email_and_logs_the_player_in(client):
    assert sign_up(client, "ada").url == "/"
    assert client.get("/").context["user"].username == "ada"


def test_a_name_logs_in_in_any_letter_case_and_logs_out_again(client):
    account("Ada")
    assert log_in(client, "aDA").url == "/"
    assert client.get("/").context["user"].username == "Ada"
    assert client.post("/accounts/logout/").url == "/"
    assert client.get("/").context["player"] is None


@pytest.mark.parametrize("name", ["ÄDA", "äda", "\uff21\u0308da"])
def test_a_name_is_taken_whatever_its_letter_case(client, name):
    account("Äda")
    assert sign_up(client, name).context["form"].errors == {"username": ["That name is taken."]}


@pytest.mark.parametrize("name", ["Guest abc", "..", "=1+1", "a/b", "<b>", "a\0", "x" * 31, ""])
def test_a_name_that_could_pass_for_something_else_is_refused(client, name):
    assert list(sign_up(client, name).context["form"].errors) == ["username"]
    assert not Player.objects.exists()


def test_a_guest_keeps_their_games_and_their_wins_rank_once_they_sign_up(client):
    guest = as_guest(client)
    win, running = won(guest, 9000), started(guest)
    assert Leaderboard("beginner").top(None) == []

    sign_up(client, "ada")

    ada = Player.objects.get()
    assert (ada.pk, ada.username, ada.is_guest) == (guest.pk, "ada", False)
    assert ada.date_joined > guest.date_joined
    assert [entry.game for entry in Leaderboard("beginner").top(None)] == [win]
    assert client.get(f"/api/games/{running.code}").json()["role"] == "player"


def test_losing_the_race_for_a_name_is_a_form_error_and_leaves_the_guest_whole(client, monkeypatch):
    guest = as_guest(client)
    game = started(guest)
    # This runs between the form's check of the name and the write.
    monkeypatch.setattr(quotas, "check_sign_up", lambda request: account("ADA"))

    assert sign_up(client, "ada").context["form"].errors == {"username": ["That name is taken."]}
    assert client.get("/").context["player"] == reloaded(game).owner == guest
    assert reloaded(game).owner.is_guest


def test_a_guest_row_is_filled_in_only_once(client):
    guest = as_guest(client)
    for name in "ada", "bob":
        signing_up.register(Player(username=name), guest, joined_from="")
    assert Player.objects.get(pk=guest.pk).username == "ada"
    assert Player.objects.count() == 2


@pytest.mark.parametrize(("wanted", "reached"), [("/daily/", "/daily/"), ("//example.com/", "/")])
def test_signing_up_leads_back_only_to_a_page_of_this_site(client, wanted, reached):
    assert sign_up(client, "ada", next=wanted).url == reached


def test_sign_ups_are_limited_per_address_and_guests_who_sign_up_count(settings):
    settings.SIGNUPS_PER_ADDRESS = 1
    first = Client()
    Player.objects.filter(pk=as_guest(first).pk).update(joined_from="elsewhere")
    sign_up(first, "ada")

    refused = sign_up(Client(), "bob")

    assert refused.status_code == 429
    assert "limit of 1 sign-ups an hour" in refused.text
    assert sign_up(Client(REMOTE_ADDR="192.0.2.7"), "bob").status_code == 302


def test_closed_sign_ups_refuse_and_are_not_offered(client, settings):
    settings.SIGNUPS_OPEN = False
    refused = sign_up(client, "ada")
    assert refused.status_code == 403
    assert "Sign-ups are closed" in refused.text
    assert "/accounts/signup/" not in client.get("/accounts/login/").text
    assert not Player.objects.exists()


def test_wrong_passwords_lock_one_name_at_one_address(client, settings):
    settings.AXES_FAILURE_LIMIT = 3
    account("ada"), account("bob")
    for name in "ada", "ADA", "Ada":
        log_in(client, name, "wrong")

    locked = log_in(client, "ada", PASSWORD)

    assert locked.status_code == 429
    assert "paused for 15 minutes" in locked.text
    assert log_in(Client(), "bob").status_code == 302
    assert log_in(Client(REMOTE_ADDR="192.0.2.7"), "ada").status_code == 302


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000, ""])
def test_a_malformed_login_is_a_form_error(client, name):
    assert log_in(client, name).context["form"].errors


def test_a_sign_up_that_is_sent_twice_logs_in_with_the_guests_games(client):
    game = started(as_guest(client))
    second_click = Client()
    second_click.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    sign_up(client, "ada")

    assert sign_up(second_click, "ada").url == "/"

    assert second_click.get("/").context["user"] == reloaded(game).owner


def test_a_name_just_taken_stays_taken_for_another_password(client):
    sign_up(Client(), "ada")

    refused = sign_up(client, "ada", password1="another one too", password2="another one too")

    assert refused.context["form"].errors == {"username": ["That name is taken."]}
