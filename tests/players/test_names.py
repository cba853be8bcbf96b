# ruff: noqa: RUF001
import re
import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.players import quotas
from games.players.models import Player
from tests.support.games import account
from tests.support.steps import as_guest, client_of, log_in, sign_up
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db

PLAYERS = "/admin/players/player/"
REAL = [
    *("राहुल", "முருகன்", "সৌরভ", "ශ්\u200dරී", "അരുണ്\u200d", "น้ำฝน", "សុខា", "བཀྲ་ཤིས"),
    *("علی\u200cرضا", "محمد\u200cرضا", "مُحَمَّد", "שָׂרָה", "山田たろう", "スーパーMario", "김민수"),
    *("Анна_1990", "Ivan_Иван", "Νίκος", "Nguyễn", "Ọ̀ṣun", "Işık", "Gal·la"),
]
INVISIBLE = [
    *("\u3164", "\uffa0", "\u115f", "bob\u3164", "b\u200cob", "bob\u200d", "b\u034fob"),
    *("bob\ufe0f", "bob\U000e0100", "bob\u2800", "\u17b4", "\u202ebob", "علی\u200c"),
    *("علی\u200c\u200cرضا", "bi\u0307b", "bı\u0307b", "Jose\u0301\u0301"),
]
MIXED = ["\u0430lice", "b\u03bfb", "b\u0585b", "Ив\u0061н", "علی1\u0662"]
LOOK_ALIKES = [
    *(("ace", "асе"), ("ace", "Асе"), ("bob", "ВОВ"), ("max", "МАХ"), ("alice", "ɑlice")),
    *(("alice", "aIice"), ("alice", "alıce"), ("ロー", "口一"), ("علی\u200cرضا", "علیرضا")),
    *(("كريم", "کريم"), ("alice", "AIice")),
]


def errors(response):
    return response.context["form"].errors["username"]


def post(client, path, **body):
    return client.post(path, body, content_type="application/json")


def open_room(client, name):
    return post(client, "/api/rooms", mode="coop", difficulty="beginner", name=name)


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_works_everywhere(client, ada, name):
    assert sign_up(Client(), name).status_code == 302
    assert log_in(client, name).status_code == 302
    shown = unicodedata.normalize("NFKC", name)

    assert shown in client.get(f"/players/{name}/").text
    assert client.get(f"/api/players/{name}/live").json() == {"game": None}
    assert post(client_of(ada), "/api/friends", player=name).json()["player"] == shown
    assert post(client, "/api/friends/ada/accept").status_code == 200
    assert shown in client_of(ada).get("/friends/").text
    assert client_of(ada).put(f"/api/blocks/{name}").status_code == 204
    assert client.get("/accounts/games.csv").status_code == 200


def test_a_sign_up_that_is_sent_twice_logs_in_whatever_the_name_holds():
    assert [sign_up(Client(), "علی\u200cرضا").status_code for _ in range(2)] == [302, 302]


@pytest.mark.parametrize("name", ["\u0301bob", "bob\u2014", "bob (guest)", "\u2764"])
def test_an_account_needs_an_identifier(client, name):
    assert errors(sign_up(client, name))[0].startswith("Use letters, digits")


@pytest.mark.parametrize("name", [*REAL, "Mary Ann", "❤️ Zoë", "ㅋㅋ", "D´Arcy", "¯\\_(ツ)_/¯"])
def test_a_guest_may_have_a_real_name_or_a_playful_one(client, name):
    room = open_room(client, name).json()
    [member] = client.get(f"/api/rooms/{room['id']}").json()["members"]
    assert member["name"] == f"{unicodedata.normalize('NFKC', name).strip()} (guest)"


@pytest.mark.parametrize("name", INVISIBLE + MIXED)
def test_nobody_gets_a_name_that_hides_something(client, name):
    reason = "one alphabet" if name in MIXED else "invisible"
    assert reason in errors(sign_up(client, name))[0]
    refused = open_room(client, name).json()
    assert (refused["code"], reason in refused["message"]) == ("bad_name", True)


@pytest.mark.parametrize(("first", "second"), LOOK_ALIKES + [pair[::-1] for pair in LOOK_ALIKES])
def test_a_name_that_looks_like_a_taken_one_is_refused(client, first, second):
    assert sign_up(Client(), first).status_code == 302
    assert errors(sign_up(client, second)) == ["That name looks too much like one that is taken."]


@pytest.mark.parametrize(
    "names",
    [("burn", "bum"), ("bot1", "botl"), ("r0b", "rOb"), ("Ian", "Lan"), ("Jose", "José")],
)
def test_names_that_people_tell_apart_live_side_by_side(names):
    assert [sign_up(Client(), name).status_code for name in names] == [302, 302]


@given(
    st.text(st.characters(codec="ascii"), min_size=1, max_size=4) | st.text("aZ0_.@+-", min_size=1)
)
def test_an_ascii_name_is_letters_digits_and_five_signs(name):
    try:
        Player.username_validator(name)
    except ValidationError:
        assert not re.fullmatch(r"\w[\w.@+-]*", name)
    else:
        assert re.fullmatch(r"\w[\w.@+-]*", name)


def test_a_look_alike_that_arrives_after_the_check_still_wins(client, monkeypatch):
    # This runs between the form's check of the name and the write.
    monkeypatch.setattr(quotas, "check_sign_up", lambda request: account("асе"))
    assert errors(sign_up(client, "ace")) == ["That name is taken."]


def test_a_name_is_guarded_from_sign_up_until_it_is_given_up(client, root):
    guest = as_guest(client)
    sign_up(client, "ace")
    assert sign_up(Client(), "асе").status_code == 200

    form = {"username": "max", "default_visibility": "public"}
    client_of(root).post(f"{PLAYERS}{guest.pk}/change/", form)

    assert [sign_up(Client(), name).status_code for name in ("асе", "МАХ")] == [302, 200]


@pytest.mark.parametrize("name", ["асе", "\u0430lice", "bob\u3164"])
def test_admins_are_held_to_the_same_rules(root, ada, name):
    account("ace")
    admin = client_of(root)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    for page, form in ("add", passwords), (f"{ada.pk}/change", {"default_visibility": "public"}):
        refused = admin.post(f"{PLAYERS}{page}/", {"username": name, **form})
        assert list(refused.context["adminform"].form.errors) == ["username"]
    with pytest.raises(CommandError, match=r"name"):
        call_command("createsuperuser", interactive=False, username=name, email="a@example.org")


def test_a_superuser_may_have_a_real_name():
    call_command("createsuperuser", interactive=False, username="राहुल", email="a@example.org")
    assert Player.objects.named("राहुल").is_superuser


def test_a_guest_keeps_a_stored_name_that_nobody_could_choose(client, root):
    guest, admin = as_guest(client), client_of(root)
    Player.objects.filter(pk=guest.pk).update(nickname="\u0430lice")
    page = f"{PLAYERS}{guest.pk}/change/"

    assert open_room(client, "\u0430lice").status_code == 201
    assert admin.post(page, {"nickname": "\u0430lice"}).status_code == 302
    assert "invisible" in admin.post(page, {"nickname": "\u3164"}).text


def test_a_wholly_cyrillic_spelling_of_a_taken_name_is_refused(client):
    account("alice")
    assert "looks too much like" in errors(sign_up(client, "\u0430\u04cf\u0456\u0441\u0435"))[0]
