import pytest
from django.core.cache import cache

from tests.support import games
from tests.support.boards import FORCED, NEEDLESS, PROVABLE, lose, reviewed
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.fixture
def guest(server):
    return Visitor(server)


def retry(visitor, game, move):
    return visitor.post(f"/api/games/{game['id']}/retry", json={"move": move})


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (PROVABLE, {"kind": "provable", "clues": [[1, 2], [1, 3]], "risk": 1}),
        (NEEDLESS, {"kind": "safe_cell_existed", "safe": [0, 2], "risk": 0.5}),
        (FORCED, {"kind": "forced_guess", "risk": 0.25, "best_risk": 0.25}),
    ],
)
def test_a_verdict_follows_a_loss(guest, scene, expected):
    game, result = lose(guest, scene)

    assert result["verdict"].items() >= {**expected, "cell": list(scene.fatal)}.items()
    assert guest.get(f"/api/games/{game['id']}/result").json() == {"result": result}


def test_a_win_is_told_how_much_luck_it_took(guest):
    with guest.join(guest.game_on(*FORCED.layout)) as socket:
        socket.move("reveal", *FORCED.opening)
        socket.move("reveal", 0, 1)
        socket.move("reveal", 1, 0)
        assert "luck" not in socket.move("reveal", 1, 1)["result"]

        luck = reviewed(socket)["luck"]

    assert (luck["guesses"], luck["chance"]) == (3, pytest.approx(3 / 4 * 2 / 3 * 1 / 2))


def test_a_review_that_a_crash_left_undone_is_made_after_the_restart(tmp_path):
    with Server(tmp_path) as server:
        guest = Visitor(server)
        game, result = lose(guest, PROVABLE)
        server.kill()
        server.sql("UPDATE games_game SET review = '{}', review_due_at = ended_at")
        server.start()

        wait_until(lambda: guest.get(f"/api/games/{game['id']}").json()["result"] == result)


def test_a_timeline_paints_the_board_that_the_player_saw(guest):
    game, _ = lose(guest, PROVABLE)

    timeline = guest.get(f"/api/games/{game['id']}/timeline").json()

    board = [list(line) for line in timeline["start"]["board"]]
    for move in timeline["moves"]:
        for row, col, characters in move["cells"]:
            board[row][col : col + len(characters)] = characters
    assert ["".join(row) for row in board] == ["#X#*#", "11211", "00000", "00000", "00000"]
    assert [move["solved_bbbv"] for move in timeline["moves"]] == [1, 1]


@pytest.mark.parametrize(
    ("move", "top_row"), [(0, [0.24] * 5), (1, [0.25, 0.25, 1, None, None])], ids=["start", "open"]
)
def test_the_odds_are_those_that_the_player_could_have_known(guest, move, top_row):
    game, _ = lose(guest, FORCED)

    odds = guest.get(f"/api/games/{game['id']}/probabilities", params={"move": move}).json()

    assert odds["probabilities"][0] == top_row


@pytest.mark.parametrize("move", [-1, 3])
def test_a_position_outside_the_game_is_refused_with_the_range(guest, move):
    game, _ = lose(guest, FORCED)
    odds = guest.get(f"/api/games/{game['id']}/probabilities", params={"move": move})

    for refused in odds, retry(guest, game, move):
        assert refused.status_code == 400
        assert "positions 0 to 2" in refused.json()["message"]


def test_nothing_looks_back_on_a_running_game(guest):
    game = guest.game_on(*PROVABLE.layout)
    with guest.join(game) as socket:
        socket.move("reveal", *PROVABLE.opening)
    api = f"/api/games/{game['id']}"
    routes = ["replay", "timeline", "result", "probabilities?move=1"]

    answers = [guest.get(f"{api}/{route}") for route in routes]
    answers += [guest.get(f"{game['url']}replay/"), retry(guest, game, 1)]

    assert [answer.status_code for answer in answers] == [409] * 6


@pytest.mark.parametrize("move", [0, 1, 2])
def test_a_retry_starts_after_the_opening_and_before_the_end_and_never_ranks(server, move):
    ada = Visitor(server).sign_up()
    game, _ = lose(ada, PROVABLE)

    with ada.join(retry(ada, game, move).json()) as socket:
        assert (socket.status, socket.board[:2]) == ("playing", ["#####", "11211"])
        result = socket.clear(PROVABLE.layout)["result"]

    assert result["unranked_because"] == "This board had been seen before."
    assert ada.get(f"/api/games/{game['id']}").json()["status"] == "lost"


def test_a_retry_reaches_nobody_who_may_not_see_the_original(server):
    ada, bob, stranger = Visitor(server).sign_up(), Visitor(server).sign_up(), Visitor(server)
    ada.befriend(bob)
    game, _ = lose(ada, PROVABLE, visibility="friends")

    copy = retry(bob, game, 1).json()

    assert retry(stranger, game, 1).status_code == 404
    widened = bob.send("PATCH", f"/api/games/{copy['id']}", json={"visibility": "public"})
    assert widened.json()["code"] == "not_allowed"
    assert stranger.get(f"/api/games/{copy['id']}").status_code == 404


def test_requests_for_analysis_are_limited(db, client, settings):
    settings.ANALYSES_PER_MINUTE = 2
    cache.clear()
    code = games.lost(games.account("ada"), 500).code
    paths = [f"/games/{code}/replay/", *[f"/api/games/{code}/timeline"] * 2]

    *admitted, refused = map(client.get, paths)
    cache.clear()

    assert [answer.status_code for answer in admitted] == [200, 200]
    assert refused.status_code == 429
    assert "2 requests for replays and odds" in refused.json()["message"]


def test_a_retry_lifts_the_wrong_flag_that_a_chord_was_lost_to(server):
    visitor = Visitor(server)
    game = visitor.game_on(".*...", ".....", ".....", ".....", "....*")
    with visitor.join(game) as socket:
        for move in ("reveal", 0, 0), ("flag", 4, 4), ("flag", 1, 0), ("chord", 0, 0):
            socket.move(*move)
        assert socket.status == "lost"

    retry = visitor.post(f"/api/games/{game['id']}/retry", json={"move": 3}).json()

    with visitor.join(retry) as socket:
        assert socket.board == ["1####", "#####", "#####", "#####", "####F"]
