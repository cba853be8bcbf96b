"""The first release let "ada" and two look-alikes sign up. All three carry on."""

import pytest

from tests.promises import tour
from tests.promises.caller import Caller
from tests.promises.release import Release
from tests.promises.still_server import StillServer
from tests.support.visitor import PASSWORD

RELEASE = Release("195207e")
STORED = {"ada": "ada", "twin": "\u0430da", "padded": "ada\u1160"}


@pytest.fixture(scope="module")
def caller(tmp_path_factory):
    directory = tmp_path_factory.mktemp("upgraded")
    RELEASE.unpack(directory)
    site = StillServer(directory, RELEASE.recorded["now_ms"])
    # As if the newest player had been deleted.
    site.sql("UPDATE sqlite_sequence SET seq = 700 WHERE name = 'players_player'")
    with site, Caller(site, RELEASE.recorded["cookies"], {}) as caller:
        yield caller


def submit(caller, who, path, **form):
    caller.take(tour.ask(who, "GET /"))
    return caller.take(tour.ask(who, f"POST {path}", form=form))["status"]


def sign_up(caller, name):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return submit(caller, name, "/accounts/signup/", username=name, **passwords)


@pytest.mark.parametrize(("who", "name"), STORED.items())
def test_each_can_be_edited_by_its_owner_and_by_an_admin(caller, who, name):
    [(pk,)] = caller.server.sql("SELECT id FROM players_player WHERE username = ?", name)
    form = {"default_visibility": "private", "email": f"{who}@example.org"}
    passwords = {
        "old_password": PASSWORD,
        "new_password1": "x y z 1 2",
        "new_password2": "x y z 1 2",
    }

    assert submit(caller, who, "/accounts/settings/", password=PASSWORD, **form) == 302
    assert submit(caller, who, "/accounts/password/", **passwords) == 302
    assert (
        submit(caller, "root", f"/admin/players/player/{pk}/change/", username=name, **form) == 302
    )


def test_a_stored_name_is_guarded_against_new_look_alikes(caller):
    assert sign_up(caller, "\u0412\u041e\u0412") == 200  # "BOB" in Cyrillic


def test_a_deleted_players_id_is_not_given_out_again(caller):
    assert sign_up(caller, "newcomer") == 302
    assert caller.server.sql("SELECT MIN(id) FROM players_player WHERE id > 700") == [(701,)]
