"""A rating moves only in a duel that both chose to play."""

import pytest

from tests.support.duels import Duel, seek
from tests.support.programs import wait_until
from tests.support.rooms import Listener, at_go
from tests.support.visitor import Visitor


@pytest.fixture
def duel(two_servers):
    """Paired, on two processes, and not yet ready."""
    rivals = [Visitor(server).sign_up() for server in two_servers]
    yield Duel(*rivals)
    for visitor in rivals:
        visitor.send("DELETE", "/api/duels/queue")


def test_looking_for_another_opponent_takes_back_ready_and_tells_the_first(duel):
    ada, bob = duel.rivals
    duel.ready(ada)
    with Listener(bob.connect(duel.link["socket"])) as told:
        assert seek(ada) is None

        told.until("room", lambda room: room["players"] == [bob.name])

    assert duel.ready(bob).json()["code"] == "opponent_left"
    assert duel.ratings() == [None, None]


def test_closing_the_tab_takes_back_ready(duel):
    ada, bob = duel.rivals
    with Listener(bob.connect(duel.link["socket"])) as told:
        with Listener(ada.connect(duel.link["socket"])):
            duel.ready(ada)
            told.until("room", lambda room: any(each["is_ready"] for each in room["members"]))
        told.until("room", lambda room: not any(each["is_ready"] for each in room["members"]))

        assert duel.ready(bob).json()["round"] is None


def test_a_duel_that_began_behind_a_dead_connection_is_unrated(duel):
    ada, bob = duel.rivals
    with Listener(ada.connect(duel.link["socket"])):
        duel.start()

        duel.clear(bob)

    assert duel.over()["has_result"] is False
    assert duel.ratings() == [None, None]


def test_ready_from_a_page_whose_socket_is_down_binds_nobody_who_then_goes(duel):
    ada, bob = duel.rivals
    ada.get(duel.link["url"])
    duel.start()

    duel.clear(bob)

    duel.over()
    assert duel.ratings() == [None, None]


@pytest.mark.parametrize("has_seen_it", [False, True])
def test_leaving_between_rounds_calls_off_only_a_duel_not_yet_seen(duel, has_seen_it):
    ada, bob = duel.rivals
    duel.start()
    if has_seen_it:
        ada.join(ada.get(duel.api).json()["game"]).connection.close()

    ada.send("DELETE", f"{duel.api}/me?between_rounds=true").raise_for_status()

    assert duel.over(bob)["has_result"] is has_seen_it
    assert all(duel.ratings()) is has_seen_it


def test_a_duel_in_which_both_only_hit_a_mine_is_unrated(duel):
    duel.start()

    for visitor in duel.rivals:
        duel.lose(visitor)

    assert duel.over()["has_result"] is False
    assert duel.ratings() == [None, None]


def test_a_draw_is_counted_and_moves_neither_rating(duel):
    duel.start()

    for visitor in duel.rivals:
        duel.lose(visitor, after_cells=1)

    duel.over()
    assert [(row["rating"], row["draws"]) for row in duel.ratings()] == [(1000, 1)] * 2


def test_giving_up_in_turn_lifts_nobody(duel):
    ada, bob = duel.rivals
    for loser in (ada, bob) * 3:
        duel.start()
        loser.send("DELETE", f"{duel.api}/me")
        duel.over(ada if loser is bob else bob)
        points = [row["rating"] for row in duel.ratings()]
        duel = Duel(ada, bob)

    assert sum(points) == pytest.approx(2000, abs=1)


def test_a_win_over_a_far_weaker_player_lowers_no_rating(duel):
    ada = duel.rivals[0]
    ada.server.sql(
        "INSERT INTO games_rating (player_id, mu, sigma, points, wins, draws, losses)"
        " SELECT id, 59.99, 1, 3280, 90, 0, 0 FROM players_player WHERE username = ?",
        ada.name,
    )
    duel.start()

    duel.clear(ada)

    duel.over()
    assert duel.ratings()[0]["rating"] == 3280


def test_hitting_a_mine_ahead_of_an_absent_opponent_wins_without_the_wait(duel):
    ada, bob = duel.rivals
    duel.start()
    with bob.join(bob.get(duel.api).json()["game"]) as seen:
        at_go(seen)
    duel.lose(ada, after_cells=1)

    ada.server.sql(
        "UPDATE games_game SET last_move_at = last_move_at - interval '2 minutes'"
        " WHERE owner_id IN (SELECT id FROM players_player WHERE username IN (?, ?))",
        ada.name,
        bob.name,
    )

    wait_until(lambda: all(duel.ratings()), what="the duel to be rated")
    assert [row["wins"] for row in duel.ratings()] == [1, 0]
