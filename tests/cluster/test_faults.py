import sys
from pathlib import Path

import pytest
from websockets import ConnectionClosed

from tests.cluster import storm
from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.mark.cluster
@pytest.mark.timeout(900)
def test_no_answered_move_and_no_round_of_a_series_is_lost_through_any_fault(tmp_path):
    blown = storm.run(tmp_path, storm.schedule(8, seed=1), seed=1)

    assert blown.complaints == []
    assert blown.happened["answered moves"] > 500


@pytest.mark.cluster
@pytest.mark.timeout(900)
def test_the_audit_catches_a_server_that_answers_before_it_commits(tmp_path):
    broken = (sys.executable, str(Path(__file__).with_name("answer_first.py")))

    # On such a server several waits are in vain, and so last as long as they may.
    blown = storm.run(
        tmp_path, ["restart_postgres"], seed=1, command=broken, patience=10, with_series=False
    )

    assert any("answered moves are not in the log" in complaint for complaint in blown.complaints)
    assert "no packed values stored" in blown.complaints  # Nor has this storm tried everything.


def test_with_the_disk_full_the_player_is_told_and_nothing_is_answered(tmp_path):
    with Server(tmp_path) as server:
        guest = Visitor(server)
        game = guest.game_on(".....", ".....", ".....", ".....", "....*")
        with guest.join(game) as socket:
            socket.move("reveal", 3, 3)
            with server.disk_full():
                socket.send("flag", 4, 4, id="unlucky")

                assert socket.read().items() >= {"code": "unavailable", "id": None}.items()
                with pytest.raises(ConnectionClosed, match="4503"):
                    socket.read()
                assert guest.post("/api/games", json={"difficulty": "easy"}).status_code == 503

        with guest.join(game) as socket:
            assert socket.board[3:] == ["###1#", "#####"]
            assert socket.move("flag", 4, 4, id="unlucky")["seq"] == 2
