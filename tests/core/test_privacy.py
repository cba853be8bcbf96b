"""The one choice of who may watch, across two processes on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.boards import PROVABLE, lose
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import PASSWORD, Visitor, close_code

WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture
def ada(two_servers):
    return Visitor(two_servers[0]).sign_up()


@pytest.fixture
def stranger(two_servers):
    return Visitor(two_servers[1])


def save(visitor, choice, **fields):
    form = {"default_visibility": choice, **fields}
    assert visitor.post("/accounts/settings/", data=form).status_code == 302


def choose(visitor, choice, **fields):
    visitor.send("PUT", "/api/visibility", json={"visibility": choice, **fields}).raise_for_status()


def audience(visitor, game):
    return visitor.get(f"/api/games/{game['id']}").json()["visibility"]


def after_new(visitor, game):
    with visitor.join(game) as socket:
        return socket.move("new")["visibility"]


def while_uncommitted(server, statement, values, request):
    """Make a request that has to wait for another's change, and then commit that."""
    with ThreadPoolExecutor() as threads:
        with psycopg.connect(server.env["DATABASE_URL"]) as other:
            other.execute(statement, values)
            answer = threads.submit(request)
            wait_until(lambda: server.sql(WAITING), what="the request to wait")
        return answer.result()


def test_only_me_holds_for_the_waiting_board_and_the_next(ada, stranger):
    game = ada.new_game()

    save(ada, "private")

    assert stranger.get(f"/api/games/{game['id']}").status_code == 404
    assert after_new(ada, game) == "private"


def test_only_me_holds_after_a_finished_public_game_which_stays_public(ada):
    game, _ = lose(ada, PROVABLE)

    save(ada, "private")

    assert (audience(ada, game), after_new(ada, game)) == ("public", "private")


def test_narrowing_sends_away_a_spectator_on_another_process(ada, stranger):
    game = ada.new_game()
    with stranger.join(game) as watching:
        save(ada, "friends")

        assert close_code(watching) == 4404


def test_widening_publishes_no_game_that_has_begun(ada):
    save(ada, "private")
    ended, _ = lose(ada, PROVABLE)
    running = ada.game_on(*PROVABLE.layout)
    with ada.join(running) as socket:
        socket.move("reveal", *PROVABLE.opening)

    save(ada, "public")

    assert [audience(ada, game) for game in (ended, running)] == ["private"] * 2
    assert after_new(ada, ended) == "public"


def test_a_board_that_waited_on_another_device_is_private_after_logging_in(ada, stranger):
    save(ada, "private")
    phone = Visitor(stranger.server)
    waiting = phone.new_game()

    phone.post("/accounts/login/", data={"username": ada.name, "password": PASSWORD})

    assert (audience(ada, waiting), after_new(phone, waiting)) == ("private", "private")


def test_a_guests_choice_covers_a_retry_and_outlives_signing_up(ada, stranger):
    public, _ = lose(ada, PROVABLE)
    choose(stranger, "private")

    retry = stranger.post(f"/api/games/{public['id']}/retry", json={"move": 1}).json()

    assert (audience(stranger, retry), after_new(stranger, retry)) == ("private", "private")
    assert stranger.sign_up().get("/api/visibility").json() == {"visibility": "private"}


@pytest.mark.parametrize(("choice", "asked"), [("private", "public"), ("public", "private")])
def test_a_program_gets_the_audience_it_asks_for_and_new_is_no_wider(ada, choice, asked):
    save(ada, choice)

    game = ada.new_game(difficulty="beginner", visibility=asked)

    assert (audience(ada, game), after_new(ada, game)) == (asked, "private")


def test_a_stale_settings_page_does_not_put_back_the_choice_it_showed(ada):
    choose(ada, "private")

    save(ada, "public", **{"initial-default_visibility": "public"})

    assert ada.get("/api/visibility").json() == {"visibility": "private"}


def test_saving_only_me_on_a_stale_page_holds(ada):
    save(ada, "private", **{"initial-default_visibility": "private"})

    assert audience(ada, ada.new_game()) == "private"


def test_a_teammates_choice_hides_a_running_co_op_game_from_all_but_the_room(ada, stranger):
    host = Visitor(stranger.server)
    game, _ = Party(host, ada).start()

    save(ada, "private")

    statuses = [each.get(f"/api/games/{game['id']}").status_code for each in (stranger, host)]
    assert statuses == [404, 200]


@pytest.mark.parametrize("choice", ["nobody", "", None, 3])
def test_an_unknown_choice_is_refused_and_changes_nothing(ada, choice):
    choose(ada, "friends")

    assert ada.send("PUT", "/api/visibility", json={"visibility": choice}).is_client_error
    assert ada.get("/api/visibility").json() == {"visibility": "friends"}


def test_a_game_made_during_a_narrowing_obeys_it(ada):
    narrowing = "UPDATE players_player SET default_visibility = 'private' WHERE username = %s"

    game = while_uncommitted(ada.server, narrowing, [ada.name], ada.new_game)

    assert audience(ada, game) == "private"


@pytest.mark.parametrize("widening", ["join", "patch"])
def test_a_narrowing_of_a_co_op_game_is_not_lost_to_a_request_beside_it(ada, stranger, widening):
    party = Party(ada)
    [game] = party.start()
    requests = {
        "join": lambda: party.knock(stranger),
        "patch": lambda: ada.send(
            "PATCH", f"/api/games/{game['id']}", json={"visibility": "friends"}
        ),
    }
    narrowing = "UPDATE games_game SET visibility = 'private' WHERE code = %s"

    while_uncommitted(ada.server, narrowing, [game["id"]], requests[widening])

    assert audience(ada, game) == "private"
