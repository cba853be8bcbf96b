"""A long game is looked back on in another process, and gives the answers that a short one does."""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from games.core import movelog
from games.engine import packing
from games.engine.grid import each, first
from games.engine.state import Action, Kind, LoggedMove
from games.models import Game, Move
from games.replays import backlog, chores, long_games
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
    api = f"/api/games/{game['id']}"

    replay = guest.get(f"{api}/replay").json()
    odds = guest.get(f"{api}/probabilities", params={"move": TOGGLES + 1}).json()

    assert (replay["layout"], len(replay["moves"])) == (list(PROVABLE.layout), TOGGLES + 2)
    assert odds["probabilities"][0] == [0, 1, 0, 1, 0]
    assert guest.get(f"{api}/result").json()["result"]["verdict"]["move"] == TOGGLES + 1
    assert guest.get(f"{api}/probabilities", params={"move": TOGGLES + 3}).status_code == 400


def test_its_page_comes_without_the_moves(guest, game):
    assert "elapsed_ms" not in guest.get(f"{game['url']}replay/").text


def test_a_kept_answer_follows_its_game_and_is_guarded(server, guest):
    ada = Visitor(server)
    api = f"/api/games/{lose_slowly(ada, PROVABLE, TOGGLES)['id']}"
    guest.get(f"{api}/replay").raise_for_status()

    ada.sign_up()
    assert {move["by"] for move in guest.get(f"{api}/replay").json()["moves"]} == {ada.name}

    ada.send("PATCH", api, json={"visibility": "private"}).raise_for_status()
    assert guest.get(f"{api}/replay").status_code == 404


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


def test_a_long_retry_asked_for_twice_is_stored_once_until_it_is_played(guest, game):
    guest.new_game()
    with ThreadPoolExecutor() as threads:
        one, other = threads.map(lambda _: retry(guest, game, TOGGLES), range(2))
    assert one == other
    assert retry(guest, game, TOGGLES - 1) != one

    with guest.join(one) as socket:
        assert (socket.seq, socket.board[0]) == (TOGGLES, "#F###")
        socket.move("unflag", 0, 1)

    assert retry(guest, game, TOGGLES) != one


def test_each_short_retry_is_a_game_of_its_own(guest, game):
    assert retry(guest, game, 2) != retry(guest, game, 2)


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
