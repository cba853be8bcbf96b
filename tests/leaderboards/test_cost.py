"""What the tables cost, counted in SQLite's own steps and in queries rather than timed."""

import pytest

from games.leaderboards import ranking
from games.players.models import Player
from tests.leaderboards.wins import all_three, stored_win
from tests.rooms.test_cost import steps_of
from tests.support.games import account
from tests.support.steps import client_of, stored_games

pytestmark = pytest.mark.django_db

TIMES = "/leaderboards/expert/"
NEW_PAGES = ["/leaderboards/", "/leaderboards/expert/speed/", "/leaderboards/sum/"]


def add_players(numbers):
    """Each is slower than the last, and every tenth plays no-guess boards."""
    for n in numbers:
        player = Player.objects.create(username=f"p{n}")
        all_three(player, *[10_000 + n] * 3, no_guess=n % 10 == 0)


def steps_to_read(viewer, paths):
    client = client_of(viewer)

    def read(path):
        assert client.get(path).status_code == 200

    return {path: steps_of(lambda path=path: read(path)) for path in paths}


def steps_to_record(player, time_ms):
    game = stored_win(player, time_ms, "expert")
    return steps_of(lambda: ranking.record(game))


def test_neither_reading_nor_recording_grows_with_a_players_past_or_the_sites(ada):
    def costs(best_ms):
        wins = {"best": steps_to_record(ada, best_ms), "other": steps_to_record(ada, 99_000)}
        return wins | steps_to_read(ada, NEW_PAGES)

    add_players(range(60))
    all_three(ada, 5000, 5000, 5000)
    few = costs(4000)
    add_players(range(60, 600))
    stored_games(ada, 2000, time_ms=50_000)

    for name, steps in costs(3000).items():
        assert steps <= few[name] * 1.02, name


def test_for_the_player_ranked_last_no_new_page_takes_more_steps_than_the_times():
    add_players(range(600))
    last = account("last")
    all_three(last, 99_000, 99_000, 99_000)

    steps = steps_to_read(last, [TIMES, *NEW_PAGES])

    assert max(steps.values()) == steps[TIMES], steps


def test_the_overview_costs_the_same_wherever_the_viewer_ranks(ada):
    add_players(range(60))
    all_three(ada, 99_000, 99_000, 99_000)
    [few] = steps_to_read(ada, ["/leaderboards/"]).values()
    add_players(range(60, 600))
    [many] = steps_to_read(ada, ["/leaderboards/"]).values()
    assert many <= few * 1.02


def test_a_win_is_recorded_without_reading_the_players_lines(ada, django_assert_num_queries):
    all_three(ada, 5000, 5000, 5000)
    for time_ms, queries in (6000, 3), (4000, 4):
        game = stored_win(ada, time_ms)
        with django_assert_num_queries(queries):
            ranking.record(game)
