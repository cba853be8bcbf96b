"""A race has its ghost's mines, so nobody may see it who may not see the ghost."""

import pytest
from django.test import Client

from games import access
from games.accounts import deletion, departures
from games.common.belongings import ROWS_PER_BATCH
from games.ghosts.models import GhostRace
from games.models import Game
from games.players.models import Block, Player
from tests.ghosts.racing import ask_to_race, blown_up, cleared, ghost_of, racing, show
from tests.support.games import account, reloaded
from tests.support.steps import as_guest, befriend, client_of, log_in

PATHS = (
    *("/games/{}/", "/games/{}/replay/", "/games/{}/side-by-side/"),
    *("/api/games/{}", "/api/games/{}/replay", "/api/games/{}/pace"),
)


def sees(viewer, race):
    [status] = {client_of(viewer).get(path.format(race.code)).status_code for path in PATHS}
    assert status in (200, 404)
    return status == 200


@pytest.mark.parametrize(
    ("visibility", "allowed"),
    [("public", [1, 1, 1, 1]), ("friends", [1, 1, 0, 0]), ("private", [1, 0, 0, 0])],
)
def test_whoever_may_open_the_replay_may_race(ada, bob, cy, visibility, allowed):
    befriend(ada, bob)
    source = ghost_of(ada, visibility=visibility)

    for viewer, may in zip((ada, bob, cy, None), allowed, strict=True):
        client, code = client_of(viewer), source.code
        replay = client.get(f"/games/{code}/replay/")
        reads = [
            client.get(f"/games/{code}/ghost/"),
            client.get(f"/api/games/{code}/ghost"),
            replay,
        ]
        assert {read.status_code for read in reads} == {200 if may else 404}
        assert ask_to_race(viewer, source).status_code == (201 if may else 404)
        assert ("Race this ghost" in replay.text) == may


def test_staff_who_judge_a_private_win_are_not_offered_its_ghost(ada, root):
    source = ghost_of(ada, visibility="private")

    replay = client_of(root).get(f"/games/{source.code}/replay/")

    assert replay.status_code == 200 and "Race this ghost" not in replay.text
    assert ask_to_race(root, source).status_code == 404


def test_a_race_against_a_friends_only_ghost_is_for_the_friends_of_both(ada, bob, cy):
    mutual, adas = account("mutual"), account("adas")
    for pair in (ada, bob), (bob, cy), (ada, mutual), (bob, mutual), (ada, adas):
        befriend(*pair)

    race = cleared(bob, ghost_of(ada, visibility="friends"), 9000)

    assert [sees(each, race) for each in (bob, ada, mutual)] == [True] * 3
    assert [sees(each, race) for each in (cy, adas, None)] == [False] * 3
    assert race.code not in client_of(cy).get("/players/bob/").text
    assert show(race, "public").status_code == 403


def test_the_racers_own_choice_holds_against_the_ghosts_player_too(ada, bob):
    befriend(ada, bob)
    Player.objects.filter(pk=bob.pk).update(default_visibility="private")

    assert not sees(ada, cleared(bob, ghost_of(ada), 9000))


def test_a_block_by_the_ghosts_player_reaches_races_against_it(ada, bob, cy):
    source = ghost_of(ada)
    race = cleared(bob, source, 9000)

    Block.objects.create(blocker=ada, blocked=cy)

    assert sees(None, race) and not sees(cy, race)
    assert ask_to_race(cy, source).status_code == 404


def test_hiding_a_win_hides_every_race_against_it(ada, bob, settings):
    settings.RATE_LIMITS = False
    source, other = ghost_of(ada), blown_up(bob, ghost_of(ada))
    races = [blown_up(bob, source) for _ in range(ROWS_PER_BATCH + 1)]

    show(source, "private")

    assert {reloaded(race).visibility for race in races} == {"private"}
    assert not sees(None, races[0]) and sees(None, other)


def test_the_rule_holds_however_the_win_came_to_be_hidden(ada, bob):
    source = ghost_of(ada)
    race = cleared(bob, source, 9000)

    Game.objects.filter(pk=source.pk).update(visibility="private")

    assert not sees(None, race)


@pytest.mark.parametrize("loss", ["hidden", "blocked", "deleted", "player deleted"])
def test_a_racer_who_loses_sight_of_the_ghost_keeps_the_game_and_nothing_of_the_ghost(
    ada, bob, loss
):
    source = ghost_of(ada)
    race, client = cleared(bob, source, 9000), client_of(bob)

    {
        "hidden": lambda: show(source, "private"),
        "blocked": lambda: Block.objects.create(blocker=ada, blocked=bob),
        "deleted": source.delete,
        "player deleted": lambda: deletion.delete(ada),
    }[loss]()

    page = client.get(race.get_absolute_url()).text
    assert "no longer available to you" in page and source.code not in page
    assert client.get(f"/api/games/{race.code}/pace").json() == {"ghost": None}
    assert client.get(f"/games/{race.code}/side-by-side/").status_code == 404
    assert "side-by-side" not in client.get(f"/games/{race.code}/replay/").text
    assert sees(None, race) == (loss == "blocked")


def test_a_retry_of_a_race_whose_ghost_went_with_its_player_is_private(ada, bob):
    race = blown_up(bob, ghost_of(ada))
    deletion.delete(ada)

    copy = client_of(bob).post(f"/api/games/{race.code}/retry", {}, "application/json").json()

    assert Game.objects.get(code=copy["id"]).visibility == "private"


def test_deleting_a_racer_leaves_the_ghost(ada, bob):
    befriend(ada, bob)
    source = ghost_of(ada)
    cleared(bob, source, 9000)

    deletion.delete(bob)

    assert list(Game.objects.all()) == [source] and not GhostRace.objects.exists()


def test_a_guests_ghost_and_its_races_come_under_the_account_that_they_log_in_to(ada, bob):
    Player.objects.filter(pk=ada.pk).update(default_visibility="friends")
    client = Client()
    guest = as_guest(client)
    race = cleared(bob, ghost_of(guest), 9000)

    log_in(client, "ada")
    departures.finish(guest.pk)

    assert GhostRace.objects.get().rival == ada
    assert reloaded(race).visibility == "friends"


def test_a_guests_race_keeps_its_ghost_when_they_log_in(ada, bob):
    client, source = Client(), ghost_of(ada)
    link = client.post(f"/api/games/{source.code}/ghost").json()

    log_in(client, "bob")

    assert Game.objects.get(code=link["id"]).owner == bob
    assert client.get(f"/api/games/{link['id']}/pace").json()["ghost"]["game"] == source.code


def test_more_races_take_no_more_queries_to_check(ada, bob, cy, django_assert_num_queries):
    races = [racing(bob, ghost_of(ada)) for _ in range(5)]

    for some in races[:1], races:
        with django_assert_num_queries(5):
            assert access.visible_among(cy, some) == some
