from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.duels import seek
from tests.support.programs import wait_until
from tests.support.rooms import at_go
from tests.support.visitor import Visitor


def ratings(visitor):
    return {row["player"]: row for row in visitor.get("/api/duels/ratings").json()["entries"]}


@pytest.fixture
def rivals(two_servers):
    pair = [Visitor(server).sign_up() for server in two_servers]
    yield pair
    for visitor in pair:
        visitor.send("DELETE", "/api/duels/queue")


@pytest.fixture
def duel(rivals):
    """The API path of a duel that has started."""
    ada, bob = rivals
    assert seek(ada) is None
    room = seek(bob)
    assert seek(ada) == room
    api = f"/api/rooms/{room['id']}"
    assert ada.send("PATCH", f"{api}/me", json={"is_ready": True}).json()["round"] is None
    assert bob.send("PATCH", f"{api}/me", json={"is_ready": True}).json()["round"]
    return api


def test_the_first_to_clear_ends_the_duel_and_rises_above_the_other(rivals, duel):
    ada, bob = rivals
    game = ada.get(duel).json()["game"]
    with ada.join(game) as socket:
        at_go(socket).clear(ada.server.layout(game["id"]))

    wait_until(lambda: bob.name in ratings(bob))

    table = ratings(bob)
    assert (table[ada.name]["wins"], table[bob.name]["losses"]) == (1, 1)
    assert table[ada.name]["rating"] > 1000 > table[bob.name]["rating"]
    changes = [row["rating_change"] for row in bob.get(duel).json()["round"]["standings"]]
    assert changes == [table[visitor.name]["rating"] - 1000 for visitor in rivals]


def test_leaving_loses_the_duel(rivals, duel):
    ada, bob = rivals

    ada.send("DELETE", f"{duel}/me").raise_for_status()

    table = ratings(bob)
    assert (table[ada.name]["losses"], table[bob.name]["wins"]) == (1, 1)
    refused = bob.send("PATCH", f"{duel}/me", json={"is_ready": True})
    assert refused.json()["code"] == "opponent_left"


def test_someone_in_a_running_duel_is_led_back_to_it(rivals, duel):
    assert duel.endswith(seek(rivals[0])["id"])


def test_players_with_a_block_between_them_are_not_paired(rivals):
    ada, bob = rivals
    ada.send("PUT", f"/api/blocks/{bob.name}").raise_for_status()

    assert [seek(ada), seek(bob), seek(ada)] == [None] * 3


def test_someone_who_has_stopped_looking_is_not_paired(rivals):
    ada, bob = rivals
    seek(ada)

    ada.send("DELETE", "/api/duels/queue")

    assert seek(bob) is None


def test_a_guest_cannot_duel(server):
    assert Visitor(server).post("/api/duels/queue").json()["code"] == "login_required"


def test_asking_for_an_opponent_from_several_tabs_at_once_never_fails(rivals):
    ada = rivals[0]
    with ThreadPoolExecutor(8) as threads:
        for _ in range(10):
            assert list(threads.map(seek, [ada] * 8)) == [None] * 8
            ada.send("DELETE", "/api/duels/queue")
