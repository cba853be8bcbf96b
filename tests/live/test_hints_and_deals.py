"""The solver as a player meets it, over a socket."""

import pytest

from games.engine.difficulty import PRESETS
from games.engine.layout import Layout
from tests.solver.checker import finishes
from tests.support.boards import FORCED, PROVABLE
from tests.support.visitor import Visitor


@pytest.fixture
def guest(server):
    return Visitor(server)


@pytest.mark.parametrize("key", PRESETS)
def test_a_no_guess_game_can_be_finished_from_the_cell_that_was_clicked(guest, server, key):
    game = guest.new_game(difficulty=key, no_guess=True)
    click = PRESETS[key].rows - 1, 2
    with guest.join(game) as socket:
        assert socket.move("reveal", *click)["status"] == "playing"

    layout = server.layout(game["id"])
    assert finishes(layout, click)
    assert Layout.from_lines(layout).bbbv >= PRESETS[key].min_bbbv


def test_a_density_that_cannot_work_is_refused_at_creation(guest):
    refused = guest.post("/api/games", json={"rows": 5, "cols": 5, "mines": 20, "no_guess": True})

    assert (refused.status_code, refused.json()["code"]) == (400, "bad_board")
    assert "16" in refused.json()["message"]


def test_a_failed_deal_leaves_the_game_ready_and_without_mines(guest, server):
    game = guest.new_game(rows=5, cols=5, mines=20)
    server.sql("UPDATE games_game SET no_guess = true WHERE code = ?", game["id"])

    with guest.join(game) as socket:
        refused = socket.move("reveal", 2, 2)
        assert (refused["code"], "fewer mines" in refused["message"]) == ("cannot_deal", True)
        assert socket.move("flag", 0, 0)["status"] == "ready"

    assert server.sql("SELECT layout FROM games_game WHERE code = ?", game["id"]) == [(None,)]


def test_a_hint_gives_a_safe_cell_and_its_clues_whatever_the_flags_say(guest):
    with guest.join(guest.game_on(*PROVABLE.layout)) as socket:
        socket.move("reveal", *PROVABLE.opening)
        socket.move("flag", 0, 0)

        hint = socket.move("hint")

    assert (hint["safe"], hint["clues"]) == ([[0, 0]], [[1, 1], [1, 2]])


def test_where_nothing_is_provable_a_hint_gives_odds_and_not_the_truth(guest):
    with guest.join(guest.game_on(*FORCED.layout)) as socket:
        socket.move("reveal", *FORCED.opening)

        hint = socket.move("hint")

    assert hint["safe"] == []
    assert hint["best"] == {"cell": list(FORCED.fatal), "risk": 0.25}


def test_a_hint_unranks_the_game_but_a_refused_one_does_not(server):
    ada = Visitor(server).sign_up()

    def win(*, hint_after_opening):
        game = ada.new_game()
        with ada.join(game) as socket:
            assert socket.move("hint")["code"] == "not_started"
            socket.move("reveal", 4, 4)
            if hint_after_opening:
                socket.move("hint")
            return socket.clear(server.layout(game["id"]))["result"]

    assert win(hint_after_opening=True)["unranked_because"] == "A hint was used."
    assert win(hint_after_opening=False)["ranked"]


def test_a_spectator_is_not_sent_the_players_hint(guest, server):
    game = guest.game_on(*PROVABLE.layout)
    with guest.join(game) as playing, Visitor(server).join(game) as watching:
        playing.move("reveal", *PROVABLE.opening)
        playing.move("hint")
        playing.move("flag", 0, 1)

        watching.until("diff", kind="flag")

    assert not any("clues" in frame for frame in watching.frames)


def test_a_hint_that_is_resent_is_given_again_but_a_clicks_id_buys_none(guest):
    with guest.join(guest.game_on(*PROVABLE.layout)) as socket:
        socket.move("reveal", *PROVABLE.opening, id="click")

        assert socket.move("hint", id="click")["type"] == "ack"
        assert socket.move("hint", id="hint") == socket.move("hint", id="hint")
