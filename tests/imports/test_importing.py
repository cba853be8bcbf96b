"""One file at a time, through the API."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from tests.support.boards import PROVABLE
from tests.support.imports import (
    imported,
    refusal_in,
    result_of,
    reviewed_result,
    send,
    show,
)
from tests.support.programs import wait_until
from tests.support.replay_files import ENDED_AT, FORMATS, LINES, WIN, events_of, made, random_game
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor

SLIP = {
    "layout_lines": list(PROVABLE.layout),
    "moves": [("reveal", *PROVABLE.opening, 0), ("reveal", *PROVABLE.fatal, 1500)],
}


@pytest.fixture
def ada(server):
    return Visitor(server).sign_up()


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_becomes_a_private_unranked_game_with_its_own_date(ada, server, format):
    game = send(ada, made(format), name="misnamed.txt").json()

    snapshot = ada.get(f"/api/games/{game['id']}").json()
    replay = ada.get(f"/api/games/{game['id']}/replay").json()
    assert (snapshot["mode"], snapshot["status"]) == ("imported", "won")
    assert (snapshot["visibility"], snapshot["players"]) == ("private", [ada.name])
    assert replay["layout"] == LINES
    assert [(m["kind"], m["row"], m["col"], m["elapsed_ms"]) for m in replay["moves"]] == WIN
    result = snapshot["result"]
    assert (result["time_ms"], result["ranked"], result["rank"]) == (2000, False, None)
    assert [result[name] for name in ("clicks", "opens", "flags", "chords")] == [6, 2, 3, 1]
    assert abs(datetime.fromisoformat(game["played_at"]) - ENDED_AT) <= timedelta(seconds=2)
    assert Visitor(server).get(game["replay"]).status_code == 404


def test_a_win_on_a_preset_board_is_named_for_it_and_still_never_ranks(ada):
    lines, moves = random_game(Random(1), 9, 9, 10, slips=0)
    game = imported(ada, layout_lines=lines, moves=moves)
    show(ada, game, "public")

    assert (game["board"], game["status"]) == ("Beginner", "won")
    assert "played elsewhere" in reviewed_result(ada, game)["unranked_because"]
    assert ada.name not in ada.get("/api/leaderboards/beginner").text


def test_an_imported_loss_has_a_verdict_odds_and_a_retry(ada):
    game = imported(ada, **SLIP)

    verdict = reviewed_result(ada, game)["verdict"]
    odds = ada.get(f"/api/games/{game['id']}/probabilities?move=1").json()["probabilities"]
    retry = ada.post(f"/api/games/{game['id']}/retry", json={}).json()

    assert (verdict["kind"], verdict["cell"]) == ("provable", [0, 1])
    assert odds[0] == [0, 1, 0, 1, 0]
    with ada.join(retry) as socket:
        assert socket.snapshot["visibility"] == "private"
        assert socket.clear(PROVABLE.layout)["status"] == "won"


def test_a_game_that_begins_with_a_flag_and_a_lone_number_is_reviewed(ada):
    moves = [("flag", 0, 1, 0), ("reveal", 0, 0, 0), ("reveal", 0, 3, 900)]
    game = imported(ada, layout_lines=list(PROVABLE.layout), moves=moves)

    result = reviewed_result(ada, game)

    assert (result["review"], result["verdict"]["cell"]) == ("done", [0, 3])
    assert ada.post(f"/api/games/{game['id']}/retry", json={}).status_code == 201


def test_the_pointer_is_kept_for_whoever_may_replay(ada, server):
    game, stranger = imported(ada), Visitor(server)
    path = f"/api/games/{game['id']}/pointer"

    pointer = ada.get(path).json()["pointer"]

    assert [2000, 8 * 16 + 8, 5 * 16 + 8] in pointer
    assert len(pointer) > len(WIN)
    assert stranger.get(path).status_code == 404
    show(ada, game, "public")
    assert stranger.get(path).json()["pointer"] == pointer


def test_a_click_beside_the_board_counts_but_is_no_move(ada):
    stray = [(1500, "rc", 4 * 16 + 8, 3 * 16 + 8), (1510, "rr", 4 * 16 + 8, 3 * 16 + 8)]
    events = sorted([*events_of(WIN), *stray], key=lambda event: event[0])
    game = imported(ada, events=events)

    assert result_of(ada, game)["clicks"] == len(WIN) + 1
    assert len(ada.get(f"/api/games/{game['id']}/timeline").json()["moves"]) == len(WIN)


def test_a_game_just_played_east_of_greenwich_is_dated_now(ada):
    began = datetime.now(UTC)
    game = imported(ada, made("avf", ended_at=began + timedelta(hours=8)))

    assert began <= datetime.fromisoformat(game["played_at"]) <= datetime.now(UTC)


def test_a_date_far_in_the_future_is_no_date(ada):
    game = imported(ada, ended_at=datetime.now(UTC) + timedelta(days=3))

    assert game["played_at"] is None
    assert "No date" in ada.get(game["replay"]).text


def test_a_file_is_stored_once_for_each_player(ada, server):
    data = made("avf")
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda n: send(ada, data, f"{n}.avf"), range(4)))

    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert ada.get("/api/imports").json()["games"] == 1
    assert send(Visitor(server), data).status_code == 201


def test_importing_leaves_the_game_in_hand_alone(ada):
    playing = ada.new_game()
    with ada.join(playing) as socket:
        socket.move("reveal", 4, 4)

    imported(ada, ended_at=datetime.now(UTC))

    assert playing["id"] in ada.get("/").text
    assert ada.get(f"/api/players/{ada.name}/live").json()["game"]["id"] == playing["id"]


def test_the_original_and_the_name_in_it_are_its_owners_alone(ada, server):
    data = made("rawvf", player="<b>Ada L.</b>")
    game = send(ada, data, 'my "best"; é.rawvf').json()
    show(ada, game, "public")
    stranger, path = Visitor(server).sign_up(), f"/api/imports/{game['id']}/original"

    original = ada.get(path)

    assert original.content == data
    assert original.headers["Content-Type"] == "application/octet-stream"
    assert original.headers["Content-Disposition"].endswith("%3B%20%C3%A9.rawvf")
    assert "&lt;b&gt;Ada L." in ada.get(game["replay"]).text
    assert refusal_in(stranger.get(path)) == (404, "not_found")
    assert refusal_in(Visitor(server).get(path)) == (404, "not_found")
    page = stranger.get(game["replay"]).text
    assert "Imported" in page and "Ada L." not in page and "é.rawvf" not in page
    assert "Ada L." not in stranger.get(f"/api/games/{game['id']}/export?format=rawvf").text


def test_the_download_of_ones_data_has_the_originals(ada):
    game = imported(ada, made("rmv"))

    with ZipFile(BytesIO(ada.get("/accounts/data.zip").content)) as archive:
        assert archive.read(f"imports/{game['id']}.rmv") == made("rmv")
        assert ",imported,custom," in archive.read("games.csv").decode()


def test_only_its_owner_removes_an_import_and_may_then_bring_it_again(ada, server):
    game = imported(ada)
    show(ada, game, "public")
    played, path = ada.new_game(), f"/api/imports/{game['id']}"

    assert Visitor(server).sign_up().send("DELETE", path).status_code == 404
    assert ada.send("DELETE", f"/api/imports/{played['id']}").status_code == 404
    assert ada.send("DELETE", path).status_code == 204

    assert ada.get(game["replay"]).status_code == 404
    assert ada.get("/api/imports").json()["stored_bytes"] == 0
    assert imported(ada)["id"] != game["id"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", (422, "empty")),
        (b"Dear diary", (422, "not_a_replay")),
        (made("avf")[:-150], (422, "cut_off")),
        (made("evf", mode=2), (422, "other_mode")),
        (bytes(5 * 2**20 + 1), (413, "too_large")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(ada, data, expected):
    assert refusal_in(send(ada, data)) == expected
    assert ada.get("/api/imports").json()["games"] == 0


def test_a_request_needs_exactly_one_file(ada):
    two = [("file", ("a", made("avf"))), ("file", ("b", made("evf")))]

    assert refusal_in(ada.post("/api/imports")) == (400, "bad_request")
    assert refusal_in(ada.post("/api/imports", json={"file": "x"})) == (400, "bad_request")
    assert refusal_in(ada.post("/api/imports", files=two)) == (400, "bad_request")


def test_a_guests_imports_join_their_account_once_and_go_with_it(ada, server):
    guest = Visitor(server)
    kept = imported(ada)
    twice, other = imported(guest), imported(guest, **SLIP)

    guest.post("/accounts/login/", data={"username": ada.name, "password": PASSWORD})

    wait_until(lambda: ada.get(other["replay"]).is_success, what="the merge")
    wait_until(lambda: ada.get(twice["replay"]).status_code == 404, what="the double's removal")
    assert ada.get("/api/imports").json()["games"] == 2
    assert ada.get(f"/api/imports/{other['id']}/original").is_success

    [(game_id,)] = server.sql("SELECT id FROM games_game WHERE code = ?", kept["id"])
    ada.post("/accounts/delete/", data={"password": PASSWORD})
    left = "SELECT 1 FROM imports_content WHERE source_id = ?"
    wait_until(lambda: not server.sql(left, game_id), what="the deletion")


def test_storage_is_limited_by_the_hosts_setting_and_less_for_a_guest(tmp_path):
    def bulky(number):
        """Its header takes 400 kB, however it is compressed."""
        noise = Random(number).randbytes(400_000).hex()
        lines = (f"Note{at}: {noise[at : at + 100]}\n" for at in range(0, len(noise), 100))
        first, rest = made("rawvf").split(b"\n", 1)
        return b"".join([first, b"\n", "".join(lines).encode(), rest])

    with Server(tmp_path, IMPORT_MB_PER_ACCOUNT="1") as server:
        ada = Visitor(server).sign_up()
        first, _ = imported(ada, bulky(1)), imported(ada, bulky(2))
        refused = send(ada, bulky(3))

        assert refusal_in(refused) == (409, "storage_full")
        assert "50,000 games, in 1 MB" in refused.json()["message"]
        assert send(ada, bulky(1)).status_code == 200
        ada.send("DELETE", f"/api/imports/{first['id']}")
        assert send(ada, bulky(3)).status_code == 201
        assert Visitor(server).get("/api/imports").json()["most_games"] == 200
