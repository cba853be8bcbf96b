"""A long game is looked back on in another process, and gives the answers that a short one does."""

import asyncio
import pickle
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import AnonymousUser
from django.urls import resolve

from config.server.streaming import READER, Pages
from games.core import movelog
from games.engine import packing
from games.engine.grid import each, first
from games.engine.state import Action, Kind, LoggedMove
from games.models import Game, Move
from games.replays import answers, api, backlog, chores, long_games
from games.replays.jobs import PackedActions
from tests.support import games
from tests.support.boards import PROVABLE, lose_slowly, reviewed
from tests.support.rooms import Party
from tests.support.visitor import Visitor

TOGGLES = long_games.MAX_SHORT_MOVES + 20


@pytest.fixture(scope="module")
def game(server):
    return lose_slowly(Visitor(server), PROVABLE, TOGGLES)


@pytest.fixture
def guest(server):
    return Visitor(server)


def retry(visitor, game, move):
    answer = visitor.post(f"/api/games/{game['id']}/retry", json={"move": move})
    assert answer.status_code == 201, answer.text
    return answer.json()


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip, br", "gzip"), ("gzip;q=0.5", "gzip"), ("identity", None), ("gzip; q=0, br", None)],
)
def test_its_timeline_has_every_move_whatever_the_client_accepts(guest, game, accepted, encoding):
    answer = guest.get(f"/api/games/{game['id']}/timeline", headers={"Accept-Encoding": accepted})

    assert answer.headers.get("Content-Encoding") == encoding
    assert answer.headers["Content-Type"] == "application/json; charset=utf-8"
    toggles = [[[0, 1, "F"]], [[0, 1, "#"]]] * (TOGGLES // 2)
    assert [move["cells"] for move in answer.json()["moves"][1:-1]] == toggles
    assert answer.json()["result"] == guest.get(f"/api/games/{game['id']}").json()["result"]


def test_its_replay_odds_and_verdict_are_of_the_whole_log(guest, game):
    path = f"/api/games/{game['id']}"

    replay = guest.get(f"{path}/replay").json()
    odds = guest.get(f"{path}/probabilities", params={"move": TOGGLES + 1}).json()

    assert (replay["layout"], len(replay["moves"])) == (list(PROVABLE.layout), TOGGLES + 2)
    assert odds["probabilities"][0] == [0, 1, 0, 1, 0]
    assert guest.get(f"{path}/result").json()["result"]["verdict"]["move"] == TOGGLES + 1
    assert guest.get(f"{path}/probabilities", params={"move": TOGGLES + 3}).status_code == 400


def test_its_page_comes_without_the_moves(guest, game):
    assert "elapsed_ms" not in guest.get(f"{game['url']}replay/").text


def test_a_kept_answer_follows_its_game_and_is_guarded(server, guest):
    ada = Visitor(server)
    path = f"/api/games/{lose_slowly(ada, PROVABLE, TOGGLES)['id']}"
    guest.get(f"{path}/replay").raise_for_status()

    ada.sign_up()
    assert {move["by"] for move in guest.get(f"{path}/replay").json()["moves"]} == {ada.name}

    ada.send("PATCH", path, json={"visibility": "private"}).raise_for_status()
    assert guest.get(f"{path}/replay").status_code == 404


def test_a_co_op_click_that_lag_made_void_is_left_out(server, guest):
    party = Party(guest, Visitor(server), rows=5, cols=5, mines=2, no_guess=False)
    link, _ = party.start()
    server.plant(link["id"], list(PROVABLE.layout))
    with guest.join(link, max_queue=None) as host, party.people[1].join(link) as late:
        host.move("reveal", *PROVABLE.opening)
        late.move("reveal", *PROVABLE.fatal, seen=0)
        host.answer_to([host.send("flag", 0, 1) for _ in range(TOGGLES)][-1])
    party.do("POST", "/end")

    moves = guest.get(f"/api/games/{link['id']}/replay").json()["moves"]

    assert [move["kind"] for move in moves] == ["reveal"] + ["flag"] * TOGGLES


def test_a_packed_log_that_is_cut_short_is_refused(server, guest):
    game = lose_slowly(guest, PROVABLE, TOGGLES)
    server.sql(
        "UPDATE games_packedlog SET value = ?"
        " WHERE game_id = (SELECT id FROM games_game WHERE code = ?)",
        packing.pack([LoggedMove("", Action(Kind.FLAG, 0))]),
        game["id"],
    )

    assert guest.get(f"/api/games/{game['id']}/timeline").json()["code"] == "damaged_log"


def test_each_retry_is_a_game_of_its_own(guest, game):
    one, other = retry(guest, game, TOGGLES), retry(guest, game, TOGGLES)

    assert one != other
    with guest.join(one) as socket:
        assert (socket.seq, socket.board[0]) == (TOGGLES, "#F###")


def test_a_retry_of_more_clicks_than_the_board_calls_for_begins_afresh(server, guest):
    game = lose_slowly(guest, PROVABLE, 2 * TOGGLES)

    with guest.join(retry(guest, game, 2 * TOGGLES)) as socket:
        assert (socket.seq, socket.board[:2]) == (2, ["#F###", "11211"])
        assert socket.clear(PROVABLE.layout)["status"] == "won"
        assert reviewed(socket)["clicks"] == 5


def lost_after_flags(player, count):
    game = games.started(player)
    mines, random = list(each(game.dealt_layout.mines)), Random(0)
    flags = [Action(Kind.FLAG, random.choice(mines[1:])) for _ in range(count)]
    return games.play(game, *flags, Action(Kind.REVEAL, first(game.dealt_layout.mines)))


def test_a_claim_is_handed_over_packed_and_reads_as_its_moves(ada):
    game = lost_after_flags(ada, 5000)
    actions = [move.action for move in movelog.read(game)]

    claim = backlog.claim(game.pk)

    assert isinstance(claim.actions, PackedActions)
    assert len(pickle.dumps(claim.actions)) < len(pickle.dumps(actions)) / 3
    assert (list(claim.actions), claim.actions[-2:]) == (actions, actions[-2:])
    assert asyncio.run(chores.findings(claim))["verdict"]["move"] == 5001


@pytest.mark.parametrize("flags", [3, TOGGLES])
def test_the_review_of_a_damaged_log_fails_once(ada, flags):
    game = lost_after_flags(ada, flags)
    Move.objects.filter(game=game, position=2).delete()

    assert backlog.claim(game.pk) is None

    game = Game.objects.get(pk=game.pk)
    assert (game.review["review"], game.review_due_at) == ("failed", None)


@pytest.mark.parametrize("route", [api.get_timeline, api.get_replay])
def test_a_program_that_calls_a_routes_function_gets_plain_data(ada, async_rf, route):
    game, request = lost_after_flags(ada, TOGGLES), async_rf.get("/")
    request.user, request.session, request.resolver_match = AnonymousUser(), {}, resolve("/")

    assert len(route(request, game.code)["moves"]) == game.length


def test_djangos_test_client_can_look_back_on_a_game_made_in_its_transaction(ada, client):
    game = lost_after_flags(ada, TOGGLES)
    path = f"/api/games/{game.code}"

    timeline = client.get(f"{path}/timeline").json()
    copy = client.post(f"{path}/retry", {"move": 2}, "application/json").json()

    assert len(timeline["moves"]) == game.length
    assert Game.objects.get(code=copy["id"]).length == 2


@pytest.mark.parametrize("accepted", [b"gzip", b"identity"])
def test_a_reader_who_stalls_is_sent_one_piece_and_no_more(transactional_db, monkeypatch, accepted):
    monkeypatch.setattr(answers, "_PIECE_BYTES", 100)
    game, sent = lost_after_flags(games.account("ada"), TOGGLES), []

    async def ask():
        from_the_client = asyncio.Queue()
        from_the_client.put_nowait({"type": "http.request"})

        class Stalled:
            def take_large_body(self):
                return None

            async def has_caught_up(self):
                from_the_client.put_nowait({"type": "http.disconnect"})
                await asyncio.Future()

        async def send(message):
            sent.append(message)

        scope = {
            "type": "http",
            "method": "GET",
            "path": f"/api/games/{game.code}/timeline",
            "headers": [(b"host", b"localhost"), (b"accept-encoding", accepted)],
            "extensions": {READER: {"reader": Stalled()}},
        }
        await Pages()(scope, from_the_client.get, send)

    async_to_sync(ask)()

    start, *pieces = sent
    assert (start["status"], [len(piece.get("body", b"")) for piece in pieces]) == (200, [100])


def test_only_the_latest_answers_are_kept(monkeypatch):
    monkeypatch.setattr(answers, "_kept", {})

    for number in range(answers.MAX_KEPT + 2):
        answers._keep(str(number), b"")

    assert list(answers._kept) == [str(number + 2) for number in range(answers.MAX_KEPT)]
