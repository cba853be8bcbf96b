import re

import pytest
from django.test import Client

from games import pacing
from games.accounts import deletion
from games.accounts.views.password_reset import MAILS_PER_HOUR
from games.core import lifecycle
from games.engine.difficulty import preset
from games.models import Game, Move
from games.players.models import Friendship, Player
from tests.support.games import account, reloaded, started, won
from tests.support.steps import befriend, client_of, leaders, log_in, on_shared_layout, stored_games
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"new_password1": "a staple at sea", "new_password2": "a staple at sea"}


@pytest.mark.parametrize("page", ["settings/", "password/", "delete/", "games.csv", "data.zip"])
def test_account_pages_need_a_login(client, page):
    assert client.get(f"/accounts/{page}").url == f"/accounts/login/?next=/accounts/{page}"


def test_the_default_visibility_applies_to_new_games(ada):
    client = client_of(ada)
    client.post("/accounts/settings/", {"default_visibility": "friends"})
    client.post("/api/games", {"difficulty": "beginner"}, content_type="application/json")
    assert Game.objects.get().visibility == "friends"


def test_changing_the_email_takes_the_password(ada):
    client, form = client_of(ada), {"default_visibility": "public", "email": "ada@example.com"}
    assert "Enter your current password" in client.post("/accounts/settings/", form).text
    assert Player.objects.get().email == ""
    client.post("/accounts/settings/", {**form, "password": PASSWORD})
    assert Player.objects.get().email == "ada@example.com"


def test_changing_the_password_logs_out_only_the_other_devices(ada):
    here, elsewhere = client_of(ada), client_of(ada)
    here.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert here.get("/").context["player"] == ada
    assert elsewhere.get("/").context["player"] is None
    assert log_in(elsewhere, "ada", "a staple at sea").status_code == 302


def test_deleting_an_account_takes_the_password(ada):
    refused = client_of(ada).post("/accounts/delete/", {"password": "wrong"})
    assert "Enter your current password" in refused.text
    assert Player.objects.exists()


def test_a_deleted_accounts_own_games_go_and_shared_games_stay(ada, bob):
    befriend(ada, bob)
    won(ada, 5000), started(ada), on_shared_layout(ada, "daily"), stored_games(ada, 120)
    together = lifecycle.create(preset("beginner"), [ada, bob], mode="coop")
    client = client_of(ada)

    page = client.post("/accounts/delete/", {"password": PASSWORD}, follow=True)

    assert "Your account is deleted" in page.text
    assert list(Player.objects.all()) == [bob]
    assert list(Game.objects.all()) == [together]
    assert (leaders(), Move.objects.count(), Friendship.objects.count()) == ([], 0, 0)
    snapshot = client_of(bob).get(f"/api/games/{together.code}").json()
    assert (snapshot["players"], snapshot["role"]) == (["Deleted player 1", "bob"], "player")


def test_nobody_waits_for_a_racer_who_has_deleted_their_account(ada):
    race = lifecycle.create(preset("beginner"), [ada], mode="race")
    deletion.delete(ada)
    assert reloaded(race).status == "abandoned"


def test_without_a_mail_server_there_is_no_reset(client):
    assert client.get("/accounts/reset/").status_code == 404
    assert "/accounts/reset/" not in client.get("/accounts/login/").text


def test_a_mailed_link_resets_the_password_once_and_lifts_a_lockout(client, settings, mailoutbox):
    settings.EMAIL_URL, settings.AXES_FAILURE_LIMIT = "smtp://localhost", 2
    account("Ada", email="ada@example.com")
    log_in(client, "Ada", "wrong"), log_in(client, "Ada", "wrong")
    assert "/accounts/reset/" in client.get("/accounts/login/").text

    client.post("/accounts/reset/", {"email": "ADA@example.com"})

    [mail] = mailoutbox
    link = re.search(r"http://\S+", mail.body).group()
    client.post(client.get(link).url, NEW_PASSWORD)
    assert mail.to == ["ada@example.com"]
    assert log_in(client, "Ada", "a staple at sea").status_code == 302
    assert "no longer works" in Client().get(link).text


def test_a_reset_holds_up_no_request_while_it_waits_for_the_mail_server(
    client, settings, mailoutbox, monkeypatch
):
    settings.EMAIL_URL, sent_by_then = "smtp://localhost", []
    account("Ada", email="ada@example.com")
    monkeypatch.setattr(pacing, "step_aside", lambda: sent_by_then.append(len(mailoutbox)))

    client.post("/accounts/reset/", {"email": "ada@example.com"})

    assert (sent_by_then, len(mailoutbox)) == ([0], 1)


@pytest.mark.parametrize(("email", "mails"), [("ada@example.com", 5), ("nobody@example.com", 0)])
def test_resets_are_limited_alike_for_any_mailbox(client, settings, mailoutbox, email, mails):
    settings.EMAIL_URL = "smtp://localhost"
    account("ada", email="ada@example.com")
    answers = [client.post("/accounts/reset/", {"email": email}) for _ in range(MAILS_PER_HOUR + 1)]
    assert [answer.status_code for answer in answers] == [302] * MAILS_PER_HOUR + [429]
    assert len(mailoutbox) == mails


def test_a_password_manager_finds_the_form_and_whose_password_it_is(ada):
    page = client_of(ada).get("/.well-known/change-password", follow=True)

    assert 'value="ada" autocomplete="username"' in page.text
    assert 'autocomplete="new-password"' in page.text
