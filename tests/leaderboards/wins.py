"""Wins with chosen figures, and the new tables as the games themselves give them."""

from fractions import Fraction

from games.engine.difficulty import PRESETS
from games.leaderboards import ranking
from games.leaderboards.reading import SpeedLeaderboard
from games.leaderboards.sums import SumLeaderboard
from games.models import BestSpeed, BestSum, Game
from games.models.best import CLASSIC
from tests.support.steps import stored_games


def stored_win(player, time_ms, key="beginner", bbbv=20, **fields):
    board = PRESETS[key]
    size = {"difficulty": key, "rows": board.rows, "cols": board.cols, "mines": board.mines}
    [game] = stored_games(player, time_ms=time_ms, bbbv=bbbv, solved_bbbv=bbbv, **size | fields)
    return game


def recorded(player, time_ms, key="beginner", bbbv=20, **fields):
    game = stored_win(player, time_ms, key, bbbv, **fields)
    ranking.record(game)
    return game


def all_three(player, *times_ms, **fields):
    return [recorded(player, ms, key, **fields) for key, ms in zip(CLASSIC, times_ms, strict=True)]


def play_and_win(visitor, difficulty, **board):
    """On a running server. Returns the result."""
    game = visitor.new_game(difficulty=difficulty, **board)
    with visitor.join(game) as socket:
        socket.move("reveal", 4, 4)
        return socket.clear(visitor.server.layout(game["id"]))["result"]


def speediest(difficulty="beginner", **selection):
    return [line.game for line in SpeedLeaderboard(difficulty, **selection).top(None)]


def sums(**selection):
    lines = SumLeaderboard(**selection).top(None)
    return [(line.rank, line.player.username, line.time_ms) for line in lines]


def assert_tables_follow_from_the_games():
    """By going through every game, in exact arithmetic. Returns how many lines there are."""
    speeds, times = {}, {}
    for win in Game.objects.filter(difficulty__in=CLASSIC).order_by("ended_at", "pk"):
        for flagless in () if ranking.why_unranked(win) else {False, win.flagless}:
            table = win.owner_id, win.no_guess, flagless
            times.setdefault(table, {}).setdefault(win.difficulty, []).append(win)
            if win.time_ms:
                speeds.setdefault((*table, win.difficulty), []).append(win)

    stored = BestSpeed.objects.values_list("player", "no_guess", "flagless", "difficulty", "game")
    assert set(stored) == {
        (*table, max(wins, key=lambda win: Fraction(win.bbbv, win.time_ms)).pk)
        for table, wins in speeds.items()
    }
    for best in BestSpeed.objects.select_related("game"):
        game = best.game
        assert (best.speed, best.won_at) == (1000 * game.bbbv / game.time_ms, game.ended_at)

    assert {
        (row.player_id, row.no_guess, row.flagless): (
            row.times,
            row.missing,
            row.time_ms,
            row.won_at,
        )
        for row in BestSum.objects.all()
    } == {table: _sum_of(boards) for table, boards in times.items()}
    return len(speeds) + len(times)


def _sum_of(boards):
    bests = {key: min(wins, key=lambda win: win.time_ms) for key, wins in boards.items()}
    return (
        dict.fromkeys(CLASSIC) | {key: win.time_ms for key, win in bests.items()},
        len(CLASSIC) - len(bests),
        sum(win.time_ms for win in bests.values()),
        max(win.ended_at for win in bests.values()),
    )
