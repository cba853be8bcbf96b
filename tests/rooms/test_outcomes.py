"""What a race is said to have come to, in its room and in each racer's history."""

import pytest

from tests.support.duels import Duel
from tests.support.programs import wait_until
from tests.support.rooms import Party, at_go
from tests.support.server import Server
from tests.support.steps import rows_of
from tests.support.visitor import Visitor, cells_marked


def accounts(server, count):
    return [Visitor(server).sign_up() for _ in range(count)]


def listed_as(visitor):
    return rows_of(visitor.get(f"/players/{visitor.name}/").text)[0][1]


def test_only_first_place_is_a_win_even_after_the_room_has_closed(server):
    party = Party(*accounts(server, 3), mode="race")
    for visitor, game in list(zip(party.people, party.start(), strict=True))[:2]:
        with visitor.join(game) as socket:
            at_go(socket).clear(server.layout(game["id"]))
    party.do("POST", "/end")
    for visitor in party.people:
        party.do("DELETE", "/me", by=visitor)

    assert [listed_as(visitor) for visitor in party.people] == ["Won", "2nd of 3", "3rd of 3"]


def test_a_race_won_on_progress_is_a_win(server):
    party = Party(*accounts(server, 2), mode="race", difficulty="intermediate")
    game, _ = party.start()
    with party.host.join(game) as socket:
        hidden = set(cells_marked(at_go(socket).board, "#"))
        socket.move("reveal", *min(hidden & set(cells_marked(server.layout(game["id"]), "."))))

    party.do("POST", "/end")

    assert [listed_as(visitor) for visitor in party.people] == ["Won", "Lost"]


def test_a_race_that_ends_in_its_countdown_has_no_result(server):
    party = Party(*accounts(server, 3), mode="race")
    party.start()
    party.do("DELETE", "/me", by=party.people[2])

    ended = party.do("POST", "/end")

    assert ended["round"]["has_result"] is False
    assert [member["wins"] for member in ended["members"]] == [0, 0]
    assert listed_as(party.host) == "Unfinished"


def test_the_loser_of_a_duel_played_until_it_ended(server):
    duel = Duel(*accounts(server, 2))
    ada, bob = duel.rivals
    duel.start()
    lost = bob.get(duel.api).json()["game"]
    with bob.join(lost) as socket:
        at_go(socket).move("flag", *cells_marked(socket.board, "#")[0])

    duel.clear(ada)

    winning_ms = duel.over()["standings"][0]["time_ms"]
    assert bob.get(f"/api/games/{lost['id']}").json()["result"]["time_ms"] >= winning_ms
    assert listed_as(bob) == "Lost"


def test_a_round_that_cannot_close_holds_up_no_other(tmp_path):
    with Server(tmp_path) as server:
        broken, sound = (Party.of_guests(server, mode="race") for _ in range(2))
        [game], _ = broken.start(), sound.start()
        server.sql(
            "INSERT INTO games_move (game_id, position, kind, cell, elapsed_ms, seat, client_id)"
            " SELECT id, 0, 'unknown', 0, 0, 0, 'x' FROM games_game WHERE code = ?",
            game["id"],
        )

        server.sql("UPDATE games_round SET closes_at = '2000-01-01'")

        closed = "SELECT 1 FROM games_round WHERE closed_at IS NOT NULL"
        wait_until(lambda: server.sql(closed), what="a round to close")
        assert sound.seen_by()["round"]["is_over"]
    assert "Closing a round" in server.log


@pytest.mark.parametrize("mode", ["coop", "race"])
def test_a_round_whose_log_has_lost_moves_can_be_ended_and_another_played(tmp_path, mode):
    with Server(tmp_path) as server:
        party = Party.of_guests(server, server, mode=mode)
        game = party.start()[0]
        server.sql("UPDATE games_game SET length = 3 WHERE code = ?", game["id"])

        assert not party.seen_by()["round"]["is_over"]
        assert party.do("POST", "/end")["round"]["is_over"]

        assert party.host.get(f"/api/games/{game['id']}").json()["code"] == "damaged_log"
        assert party.host.get(party.link["url"]).status_code == 200
        assert party.start()[0] != game
    assert "lacks moves" in server.log and "Traceback" not in server.log
