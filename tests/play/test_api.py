import pytest
from django.db import connection
from django.test import Client

from games.core import lifecycle
from games.engine import dealing
from games.engine.difficulty import preset
from games.engine.state import Action, Kind
from games.errors import Refusal
from games.models import Game
from games.players.models import Block, Friendship, Player
from tests.support import games

pytestmark = pytest.mark.django_db


def create(client, **body):
    return client.post("/api/games", body, content_type="application/json")


def test_a_guest_is_made_by_the_first_post_and_never_by_a_get(client):
    client.get("/")
    assert not Player.objects.exists()

    first, second = create(client, difficulty="expert"), create(client, rows=6, cols=7)

    assert (first.status_code, Player.objects.get().is_guest) == (201, True)
    snapshot = client.get(f"/api/games/{second.json()['id']}").json()
    assert (snapshot["role"], snapshot["mines"], snapshot["board"]) == ("player", 10, ["#" * 7] * 6)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "difficulty"),
        ({"difficulty": "brutal"}, "beginner"),
        ({"difficulty": "easy", "rows": 9}, "not both"),
        ({"rows": 9}, "cols"),
        ({"rows": 4, "cols": 9}, "5 to 100"),
        ({"rows": 9, "cols": 9, "mines": 81}, "1 to 80"),
        ({"rows": "9", "cols": 9}, "rows"),
        ({"rows": True, "cols": 9}, "rows"),
        ({"difficulty": "easy", "visibility": "secret"}, "friends"),
    ],
    ids=str,
)
def test_a_bad_request_names_its_cause_and_stores_nothing(client, body, named):
    response = create(client, **body)

    assert response.status_code == 400
    assert named in response.json()["message"]
    assert not Player.objects.exists()


def test_a_post_needs_the_csrf_token():
    response = create(Client(enforce_csrf_checks=True), difficulty="easy")

    assert (response.status_code, response.json()["code"]) == (403, "csrf_failed")


@pytest.mark.parametrize(
    ("visibility", "allowed"),
    [
        ("public", {"owner", "friend", "asked", "stranger", None}),
        ("friends", {"owner", "friend"}),
        ("private", {"owner"}),
    ],
)
def test_who_may_see_a_game(visibility, allowed):
    cast = {
        name: games.account(name) for name in ("owner", "friend", "asked", "stranger", "blocked")
    }
    owner = cast["owner"]
    Friendship.objects.create(sender=cast["friend"], receiver=owner, accepted_at=owner.date_joined)
    Friendship.objects.create(sender=cast["asked"], receiver=owner)
    Block.objects.create(blocker=owner, blocked=cast["blocked"])
    game = games.lost(owner, 300, visibility=visibility)

    for name in [*cast, None]:
        client = Client()
        if name:
            client.force_login(cast[name], "django.contrib.auth.backends.ModelBackend")
        paths = game.get_absolute_url(), f"/api/games/{game.code}", f"/api/games/{game.code}/replay"

        statuses = {client.get(path).status_code for path in paths}

        assert statuses == {200 if name in allowed else 404}, name


def test_a_game_takes_its_players_default_visibility():
    ada = games.account("ada", default_visibility="friends")

    assert lifecycle.start(ada, preset("easy")).visibility == "friends"


def test_only_the_owner_changes_visibility(client):
    game = games.started(games.account("ada"))

    response = client.patch(
        f"/api/games/{game.code}", {"visibility": "private"}, content_type="application/json"
    )

    assert (response.status_code, games.reloaded(game).visibility) == (403, "public")


def test_a_replay_waits_for_the_end(client):
    game = games.started(games.account("ada"))
    assert client.get(f"/api/games/{game.code}/replay").status_code == 409

    games.win(game, 9000)

    replay = client.get(f"/api/games/{game.code}/replay").json()
    assert replay["layout"] == game.dealt_layout.to_lines()
    first = {"by": "ada", "kind": "reveal", "row": 0, "col": 0, "elapsed_ms": 0}
    assert replay["moves"][0].items() >= first.items()
    assert replay["moves"][-1]["elapsed_ms"] == 9000


def test_nobody_can_replace_anothers_game(client):
    game = games.started(games.account("ada"))

    assert create(client, difficulty="easy", replaces=game.code).status_code == 201
    assert games.reloaded(game).status == "playing"


def test_open_games_are_capped_but_restarting_never_is(client, monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_OPEN_GAMES", 3)
    for _ in range(3):
        last = create(client, difficulty="easy").json()

    refused = create(client, difficulty="easy")
    for _ in range(5):
        last = create(client, difficulty="easy", replaces=last["id"]).json()

    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_games")
    assert Game.objects.filter(code=last["id"]).exists()


def test_new_guests_per_address_are_capped(settings):
    settings.GUESTS_PER_ADDRESS = 2

    def status_from(address):
        return create(Client(REMOTE_ADDR=address), difficulty="easy").status_code

    assert [status_from(f"2001:db8::{n}") for n in (1, 2, 3)] == [201, 201, 429]
    assert status_from("2001:db8:1::1") == 201


def test_replacing_one_waiting_board_again_and_again_is_capped(client, monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_OPEN_GAMES", 3)
    waiting = create(client, difficulty="easy").json()["id"]

    answers = [create(client, difficulty="easy", replaces=waiting) for _ in range(4)]

    assert [answer.status_code for answer in answers] == [201, 201, 201, 429]


def test_playing_each_replaced_board_after_all_is_capped(monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_OPEN_GAMES", 3)
    ada, board = games.account("ada"), preset("beginner")
    waiting = lifecycle.start(ada, board)
    for _ in range(3):
        replaced, waiting = waiting, lifecycle.start(ada, board, replaces=waiting)
        games.play(replaced, Action(Kind.REVEAL, 0), layout=dealing.deal(board, 0))

    with pytest.raises(Refusal, match="unfinished games"):
        lifecycle.start(ada, board, replaces=waiting)


def test_an_untouched_board_stops_counting_whichever_game_follows_it(monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_OPEN_GAMES", 3)
    ada, board, last = games.account("ada"), preset("beginner"), None
    for _ in range(5):
        last = lifecycle.create(board, [ada], previous=last)

    lifecycle.start(ada, board)
    lifecycle.start(ada, board)
    with pytest.raises(Refusal, match="unfinished games"):
        lifecycle.start(ada, board)


def steps_of(work):
    """How many instructions SQLite runs for it, which grows with the rows that it reads."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def test_a_new_game_costs_the_same_after_any_number_of_untouched_ones():
    ada, board = games.account("ada"), preset("beginner")
    waiting, steps = lifecycle.start(ada, board), []
    for _ in range(2):
        for _ in range(50):
            waiting = lifecycle.start(ada, board, replaces=waiting)
        steps.append(steps_of(lambda: lifecycle.start(ada, board)))

    assert steps[1] < steps[0] + 50
