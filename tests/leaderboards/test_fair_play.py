import asyncio
from random import Random

import pytest

from games.core import lifecycle
from games.engine import dealing
from games.engine.difficulty import PRESETS
from games.engine.grid import each
from games.engine.state import Action, Kind
from games.leaderboards import fair_play, ranking
from games.models import Standing
from games.replays import backlog, chores
from tests.leaderboards.simulated_players import careful_moves
from tests.support.games import account, play, reloaded
from tests.support.server import Server
from tests.support.steps import leaders
from tests.support.visitor import Visitor

EXPERT = PRESETS["expert"]


@pytest.fixture
def ada(db):
    return account("ada")


def expert_layout(seed=0):
    return dealing.deal(EXPERT, 0, Random(seed))


def clairvoyant_moves(layout):
    """Opens every number in no order at all, and only then the empty cells."""
    numbers = list(each(layout.safe & ~layout.grid.spread(layout.empty)))
    Random(0).shuffle(numbers)
    cells = [0, *numbers, *((area & -area).bit_length() - 1 for area in layout.openings)]
    return [Action(Kind.REVEAL, cell) for cell in cells]


def reviewed_win(player, layout, moves, *, bbbv_per_second, **limits):
    time_ms = int(1000 * layout.bbbv / bbbv_per_second)
    moves = [move._replace(elapsed_ms=time_ms) for move in moves]
    game = play(lifecycle.start(player, EXPERT), *moves, layout=layout)
    claim = backlog.claim(game.pk)
    backlog.settle(claim.game, asyncio.run(chores.findings(claim, **limits)))
    return reloaded(game)


@pytest.mark.parametrize(
    ("key", "bbbv", "time_ms"),
    [
        ("beginner", 5, 490),
        ("beginner", 30, 2500),
        ("intermediate", 80, 9000),
        ("expert", 200, 26000),
    ],
)
def test_a_record_class_pace_passes_and_twice_that_pace_does_not(key, bbbv, time_ms):
    assert fair_play.too_fast(key, bbbv, time_ms) is None
    assert "beyond the human records" in fair_play.too_fast(key, bbbv, time_ms // 2)


def test_every_preset_has_a_bound():
    assert fair_play.SPEED_BOUNDS.keys() == PRESETS.keys()


@pytest.mark.parametrize("seed", range(5))
def test_a_fast_player_who_survives_every_forced_guess_is_not_held(ada, seed):
    layout = expert_layout(seed)

    game = reviewed_win(ada, layout, careful_moves(layout), bbbv_per_second=7.5)

    assert (game.review["review"], game.standing) == ("done", Standing.CLEAR)
    assert leaders("expert") == [("ada", game.time_ms)]


def test_a_slow_player_who_sees_through_the_cells_is_held_and_told_why(ada):
    layout = expert_layout()

    game = reviewed_win(ada, layout, clairvoyant_moves(layout), bbbv_per_second=1)

    assert "less than 1 in 1,000,000" in ranking.result_of(game)["unranked_because"]
    assert leaders("expert") == []


@pytest.mark.parametrize(("speed", "standing"), [(1, Standing.CLEAR), (20, Standing.HELD)])
def test_when_the_check_runs_out_of_time_speed_alone_decides(ada, speed, standing):
    layout = expert_layout()

    game = reviewed_win(ada, layout, clairvoyant_moves(layout), bbbv_per_second=speed, seconds=0)

    assert (game.review["review"], game.standing) == ("out_of_time", standing)


def test_the_thresholds_are_settings(settings):
    settings.HOLD_SPEED_FACTOR, settings.HOLD_ODDS = 0.5, 10
    assert fair_play.too_fast("expert", 200, 40_000)
    assert fair_play.too_lucky(4, 1 / 16)

    settings.HOLD_SPEED_FACTOR = settings.HOLD_ODDS = 0
    assert fair_play.too_fast("expert", 200, 1) is None
    assert fair_play.too_lucky(99, 1e-30) is None


def test_a_released_win_is_not_held_again(ada):
    layout = expert_layout()
    game = reviewed_win(ada, layout, careful_moves(layout), bbbv_per_second=20)
    ranking.set_standing([game], Standing.RELEASED)

    fair_play.judge(reloaded(game), None)

    assert leaders("expert") == [("ada", game.time_ms)]


def test_a_bots_win_is_answered_first_and_held_afterwards(tmp_path):
    with Server(tmp_path, HOLD_SPEED_FACTOR="1") as server:
        bot = Visitor(server).sign_up()
        game = bot.new_game(difficulty="expert")
        with bot.join(game) as socket:
            socket.move("reveal", 8, 8)

            assert socket.clear(server.layout(game["id"]))["status"] == "won"

            held = socket.until("result")["result"]
        assert held["unranked_because"].startswith("Held for review")
        assert bot.get("/api/leaderboards/expert").json()["entries"] == []
