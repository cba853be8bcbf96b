"""Taking games out, and playing a board from a file."""

import pytest

from games.engine.layout import Layout
from games.engine.state import Kind
from games.replays import formats
from tests.support import daily
from tests.support.boards import PROVABLE, lose, lose_slowly, reviewed
from tests.support.commands import BOARD, win_a_game
from tests.support.imports import export, imported, refusal_in, result_of, send, show
from tests.support.rooms import Party, at_go
from tests.support.server import Server
from tests.support.visitor import Visitor, cells_marked

FIGURES = ("time_ms", "bbbv", "solved_bbbv", "clicks", "zini", "opens", "flags", "chords")


@pytest.fixture
def ada(server):
    return Visitor(server).sign_up()


def figures(visitor, game):
    result = result_of(visitor, game)
    return {name: result[name] for name in FIGURES}


def a_win_with_every_kind_of_move(visitor):
    game = visitor.game_on(*PROVABLE.layout)
    with visitor.join(game) as socket:
        for move in (
            *(("flag", 0, 1), ("reveal", 4, 4), ("pause",), ("resume",), ("chord", 1, 2)),
            *(("flag", 0, 0), ("unflag", 0, 0), ("chord", 1, 1), ("reveal", 0, 4)),
        ):
            answer = socket.move(*move)
    assert answer["status"] == "won"
    return game


@pytest.mark.parametrize("format", ["evf", "rawvf"])
@pytest.mark.parametrize(
    "play",
    [a_win_with_every_kind_of_move, lambda visitor: lose_slowly(visitor, PROVABLE, 1200)],
    ids=["win", "long loss"],
)
def test_an_export_imports_again_to_the_same_figures(ada, server, play, format):
    game, bob = play(ada), Visitor(server)

    file = export(bob, game, format)

    assert file.headers["Content-Disposition"].endswith(f'custom-{game["id"]}.{format}"')
    assert figures(bob, imported(bob, file.content)) == figures(ada, game)


def test_a_game_that_was_given_up_is_exported_as_far_as_it_went(ada):
    game, undealt = ada.game_on(*PROVABLE.layout), ada.new_game()
    with ada.join(game) as socket:
        socket.move("reveal", *PROVABLE.opening)
        socket.move("flag", 0, 1)
        socket.move("pause")
        socket.move("new")
    later = "UPDATE games_move SET elapsed_ms = 90000 WHERE position > 1 AND game_id = "
    ada.server.sql(f"{later}(SELECT id FROM games_game WHERE code = ?)", game["id"])
    ada.server.sql(
        "UPDATE games_game SET status = 'abandoned', ended_at = created_at WHERE code = ?",
        undealt["id"],
    )

    recording = formats.read(export(ada, game, "evf").content)

    assert [action.kind for action in recording.actions] == [Kind.REVEAL, Kind.FLAG]
    assert recording.time_ms == 90_000
    assert refusal_in(export(ada, undealt, "mbf")) == (409, "never_dealt")


def test_an_imports_export_keeps_its_pointer(ada):
    game = imported(ada)
    pointer = ada.get(f"/api/games/{game['id']}/pointer").json()["pointer"]

    exported = formats.read(export(ada, game, "evf").content).pointer

    assert {tuple(point) for point in pointer} <= set(exported)


def test_the_daily_board_is_exported_with_its_opening_and_only_to_finishers(ada, server):
    daily.clear(ada)
    [(code,)] = server.sql(
        "SELECT code FROM games_game WHERE mode = 'daily' ORDER BY id DESC LIMIT 1"
    )
    game = {"id": code}

    recording = formats.read(export(ada, game, "evf").content)

    assert recording.layout.to_lines() == server.layout(code)
    assert export(Visitor(server).sign_up(), game, "mbf").status_code == 404


@pytest.mark.parametrize("format", ["evf", "mbf"])
def test_a_file_of_todays_board_stays_private_and_tests_nobodys_guess(tmp_path, format):
    with Server(tmp_path) as server:
        ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up()
        file = export(ada, daily.clear(ada), format).content
        daily.begin(bob)
        own, guessed = imported(ada, file), imported(bob, file)

        assert bob.get(f"/api/games/{own['id']}").status_code == 404
        assert refusal_in(show(ada, own, "friends")) == (409, "sealed")
        assert show(bob, guessed, "friends").is_success
        daily.pass_midnight(server)
        assert show(ada, own, "public").is_success


@pytest.mark.parametrize("format", ["evf", "rawvf", "mbf"])
def test_an_export_is_guarded_like_the_replay(ada, server, format):
    running, (ended, _) = ada.game_on(*PROVABLE.layout), lose(ada, PROVABLE)
    with ada.join(running) as socket:
        socket.move("reveal", *PROVABLE.opening)
    show(ada, ended, "private")

    assert refusal_in(export(ada, running, format)) == (409, "game_running")
    assert refusal_in(export(Visitor(server), ended, format)) == (404, "not_found")
    assert export(ada, ended, format).is_success


def test_an_unknown_format_is_told_the_known_ones(ada):
    refused = export(ada, win_a_game(ada), "avf")

    assert refused.status_code == 400
    assert "'evf', 'rawvf' or 'mbf'" in refused.json()["message"]


def test_what_a_file_cannot_show_is_refused_but_its_board_is_not(ada, server):
    team = Party(ada, Visitor(server))
    race = Party(ada, Visitor(server), mode="race", penalty_s=5)
    raced = race.start()[0]
    layout = server.layout(raced["id"])
    with ada.join(raced) as socket:
        at_go(socket).move("reveal", *cells_marked(layout, "*")[0])
        socket.clear(layout)
    assert refusal_in(export(ada, raced, "mbf")) == (409, "sealed")
    race.do("POST", "/end")
    together = team.start()[0]
    with ada.join(together) as socket:
        socket.move("reveal", 2, 2)
    team.do("POST", "/end")

    assert refusal_in(export(ada, raced, "evf")) == (409, "several_lives")
    assert refusal_in(export(ada, together, "rawvf")) == (409, "team_game")
    assert formats.read_layout(export(ada, raced, "mbf").content) == Layout.from_lines(layout)
    assert export(ada, together, "mbf").is_success


def test_an_mbf_is_played_unranked_and_opened_once_until_it_is_touched(ada, server):
    board, bob = export(ada, win_a_game(ada), "mbf").content, Visitor(server).sign_up()

    first, again = send(bob, board), send(bob, board)

    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    assert (first.json()["status"], first.json()["replay"]) == ("ready", None)
    with bob.join(first.json()) as socket:
        assert (socket.snapshot["mode"], set("".join(socket.board))) == ("layout", {"#"})
        result = socket.clear(BOARD)["result"]
    assert result["unranked_because"] == "A board from a file is not ranked."
    assert result["time_ms"] < 60_000
    assert send(bob, board).status_code == 201


def test_the_first_click_on_an_mbf_can_lose(ada):
    game = imported(ada, bytes([5, 5, 0, 1, 2, 3]))

    with ada.join(game) as socket:
        assert socket.move("reveal", 3, 2)["status"] == "lost"
        assert reviewed(socket)["verdict"]["kind"] == "forced_guess"
    assert ada.get(f"{game['url']}replay/").is_success
    assert ada.get(f"/api/games/{game['id']}/explanation").status_code < 500


def test_an_mbf_past_our_limits_is_told_them(ada):
    refused = send(ada, bytes([200, 5, 0, 1, 0, 0]))

    assert refused.status_code == 422
    assert "5 to 100" in refused.json()["message"]
