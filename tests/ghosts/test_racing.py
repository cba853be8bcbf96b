"""What can be raced, and how a race begins and ends."""

import pytest
from django.test import Client

from games import clock
from games.engine.state import Action, Kind
from games.ghosts import export, tracing
from games.models import Game
from games.players.models import Player
from games.templatetags.outcomes import outcome
from tests.ghosts.racing import (
    ask_to_race,
    blown_up,
    cleared,
    click,
    ghost_of,
    played,
    racing,
    the_rest,
)
from tests.support.games import reloaded, win, won
from tests.support.ghosts import MINE, OPENED, OPENING, REST
from tests.support.steps import client_of


def board_of(game):
    return client_of(game.owner).get(f"/api/games/{game.code}").json()["board"]


def test_a_ghost_is_the_times_at_which_it_had_opened_each_share(ada):
    source = ghost_of(ada, 30_000)

    assert Client().get(f"/api/games/{source.code}/ghost").json() == {
        "game": source.code,
        "url": f"/games/{source.code}/ghost/",
        "name": "ada",
        "label": "Custom",
        "no_guess": False,
        "is_imported": False,
        "time_ms": 30_000,
        "steps_ms": [0] * 15 + [10_000, 20_000, 30_000],
    }


def test_a_large_board_has_no_more_steps_than_the_limit(ada):
    lines = ["." * 38 + "*."] + ["." * 38 + "**"] + ["." * 40] * 38
    source = played(ada, Action(Kind.REVEAL, 0), Action(Kind.REVEAL, 39, 7000), lines=lines)

    steps = Client().get(f"/api/games/{source.code}/ghost").json()["steps_ms"]

    assert steps == [0] * (tracing.MAX_STEPS - 1) + [7000]


def test_the_link_says_whom_you_race_and_makes_nothing(ada):
    source = ghost_of(ada, 30_000)

    page = Client().get(f"/games/{source.code}/ghost/").text

    assert "Race the ghost of <bdi>ada</bdi>" in page and "30.000" in page
    assert (Game.objects.count(), Player.objects.count()) == (1, 1)


def test_a_guest_gets_a_blank_board_and_a_clock_that_starts_at_go(ada):
    guest, source = Client(), ghost_of(ada)

    link = guest.post(f"/api/games/{source.code}/ghost").json()

    shown, race = guest.get(f"/api/games/{link['id']}").json(), Game.objects.get(code=link["id"])
    assert (shown["mode"], shown["status"], shown["can"]) == ("ghost", "ready", [])
    assert shown["board"] == ["#####"] * 5 and 0 < shown["starts_in_ms"] <= 3000
    assert race.clock_zero_ms == clock.ms_of(race.opens_at)


@pytest.mark.parametrize(
    ("first_moves", "board"),
    [
        ([click("reveal", OPENING)], OPENED),
        ([click("reveal", (0, 2))], ["##2##", *["#####"] * 4]),
        ([click("flag", MINE), click("reveal", MINE), click("reveal", OPENING)], OPENED),
        (
            [click("flag", (2, 0)), click("flag", (2, 1)), click("reveal", OPENING)],
            ["#####", "#####", "##3##", "003##", "002##"],
        ),
    ],
    ids=["an area", "a single number", "after a flag", "dammed by flags"],
)
def test_a_race_opens_just_what_the_ghosts_first_click_did_and_none_of_its_flags(
    ada, bob, first_moves, board
):
    unflag = [click("unflag", (2, 0), 5), click("unflag", (2, 1), 5)]
    left = [click("reveal", (row, col), 9) for row in range(5) for col in range(3)]
    source = played(ada, *first_moves, *unflag, *left, *the_rest(900), mode="imported")

    assert board_of(racing(bob, source)) == board


@pytest.mark.parametrize("mode", ["retry", "race", "daily", "coop", "archive", "layout", "ghost"])
def test_only_a_solo_or_an_imported_win_leaves_a_ghost(ada, mode):
    game, client = ghost_of(ada, mode=mode), client_of(ada)

    for response in ask_to_race(ada, game), client.get(f"/api/games/{game.code}/ghost"):
        assert (response.status_code, response.json()["code"]) == (403, "no_ghost")
    assert client.get(f"/games/{game.code}/ghost/").status_code == 403
    assert "Race this ghost" not in client.get(f"/games/{game.code}/replay/").text


def test_a_running_game_a_loss_and_a_win_in_one_click_leave_none(ada):
    running = played(ada, click("reveal", OPENING))
    lost = played(ada, click("reveal", OPENING), click("reveal", MINE))
    at_once = played(ada, click("reveal", OPENING), lines=["....*", *["....."] * 4])

    answers = [ask_to_race(ada, game).json()["message"] for game in (running, lost, at_once)]

    assert answers[:2] == ["Only a win leaves a ghost."] * 2
    assert answers[2].startswith("One click clears this board")


@pytest.mark.parametrize(
    ("standing", "caveat"), [("held", "held for an admin"), ("disqualified", "has disqualified")]
)
def test_a_doubted_win_can_be_raced_and_its_page_says_so(ada, bob, standing, caveat):
    source = ghost_of(ada, standing=standing)

    assert caveat in client_of(bob).get(f"/games/{source.code}/ghost/").text
    assert ask_to_race(bob, source).status_code == 201


def test_asking_again_during_the_countdown_gives_the_same_race(ada, bob):
    source = ghost_of(ada)

    first, second = ask_to_race(bob, source), ask_to_race(bob, source)

    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json() == second.json()


def test_another_go_gives_up_the_last_and_leaves_other_games_alone(ada, bob):
    source, own = ghost_of(ada), played(bob, click("reveal", OPENING))
    elsewhere, first = racing(bob, ghost_of(ada)), racing(bob, source)
    assert first.get_absolute_url() in client_of(bob).get(f"/games/{source.code}/ghost/").text

    second = racing(bob, source)

    statuses = [reloaded(game).status for game in (own, elsewhere, first, second)]
    assert statuses == ["playing", "playing", "abandoned", "playing"]
    assert client_of(bob).get("/").context["boot"]["game"]["id"] == own.code


def test_beating_a_ghost_on_a_ranked_board_does_not_rank(ada, bob):
    race = win(racing(bob, won(ada, 30_000, "intermediate")), 9000)

    result = client_of(bob).get(f"/api/games/{race.code}/result").json()["result"]
    assert not result["ranked"] and "against a ghost" in result["unranked_because"]
    assert not bob.bests.exists()


@pytest.mark.parametrize(
    ("time_ms", "sentence", "places"),
    [
        (28_500, "bob beat the ghost by 1.500\N{NO-BREAK SPACE}s.", [1, 2]),
        (30_001, "The ghost beat bob by 0.001\N{NO-BREAK SPACE}s.", [2, 1]),
        (30_000, "It was a dead heat.", [1, 1]),
        (None, "The ghost won: bob hit a mine.", [2, 1]),
    ],
)
def test_the_two_replays_say_who_won_and_by_how_much(ada, bob, time_ms, sentence, places):
    source = ghost_of(ada, 30_000)
    race = cleared(bob, source, time_ms) if time_ms else blown_up(bob, source)

    page = Client().get(f"/games/{race.code}/side-by-side/")

    racers = page.context["racers"]
    assert sentence in page.text
    assert [racer["game"]["id"] for racer in racers] == [race.code, source.code]
    assert [racer["place"] for racer in racers] == places
    assert "side-by-side/" in Client().get(f"/games/{race.code}/replay/").text


def test_a_history_does_not_call_a_slower_clearing_a_win(ada, bob):
    assert outcome(cleared(bob, ghost_of(ada, 9000), 30_000)).words == "Cleared"


def test_only_an_ended_race_has_two_replays(ada, bob):
    source = ghost_of(ada)
    race = racing(bob, source)

    assert Client().get(f"/games/{race.code}/side-by-side/").status_code == 409
    assert Client().get(f"/games/{source.code}/side-by-side/").status_code == 404


def test_the_download_ties_each_race_to_its_ghost(ada, bob, monkeypatch):
    monkeypatch.setattr("games.common.downloads.ROWS_PER_PIECE", 2)
    source = ghost_of(ada)
    races = [blown_up(bob, source) for _ in REST]

    rows = [row for piece in export.race_rows(bob) for row in piece]

    assert rows == [("game", "ghost"), *((race.code, source.code) for race in races)]
    assert export.has_raced(bob) and not export.has_raced(ada)
