"""What a long history costs, counted in SQLite's own steps rather than timed."""

import pytest
from django.utils import timezone

from games.models import Game
from games.puzzles import marking, stock
from games.puzzles.models import FirstAnswer, Mistake, Puzzle, Puzzler
from games.puzzles.recent_games import LOOKED_AT
from games.solver import puzzles
from games.solver.shapes import Pattern
from tests.rooms.test_cost import steps_of
from tests.support.games import account
from tests.support.steps import client_of

pytestmark = pytest.mark.django_db

REVIEW = {"verdict": {"safe": [0, 0], "cell": [0, 1], "pattern": "1-1"}}


def with_a_past(scale):
    player = account(f"player{scale}")
    fields = stock.fields_of(puzzles.draw(Pattern.ONE_ONE, 1, seconds=60)[0])
    had = Puzzle.objects.bulk_create(Puzzle(**fields) for _ in range(LOOKED_AT * scale))
    Puzzle.objects.bulk_create(Puzzle(**fields) for _ in range(50))
    Puzzler.objects.create(player=player, places={"1-1": had[-1].pk})
    FirstAnswer.objects.bulk_create(
        FirstAnswer(player=player, puzzle=puzzle, is_correct=True) for puzzle in had
    )
    size = {"difficulty": "beginner", "rows": 9, "cols": 9, "mines": 10}
    lost = {"owner": player, "status": "lost", "ended_at": timezone.now(), "review": REVIEW}
    games = Game.objects.bulk_create(Game(**size, **lost) for _ in had)
    Mistake.objects.bulk_create(
        Mistake(player=player, game=game, due_at=None, **fields) for game in games
    )
    return client_of(player), fields["safe"][0]


def costs(scale):
    client, (row, col) = with_a_past(scale)
    answers = []

    def cost(path, body=None, status=200):
        def ask():
            is_page = body is None
            answers.append(
                client.get(path) if is_page else client.post(path, body, "application/json")
            )
            assert answers[-1].status_code == status

        return steps_of(ask)

    return {
        "next": cost("/api/puzzles/next", {"theme": "1-1"}),
        "answer": cost(f"/api/puzzles/{answers[0].json()['id']}/answer", {"row": row, "col": col}),
        "next mistake": cost("/api/mistakes/next", {}, 404),
        "page": cost("/puzzles/"),
        "patterns": cost("/puzzles/mistakes/"),
    }


def test_nothing_costs_more_after_a_hundred_times_as_many_puzzles_and_games(monkeypatch):
    monkeypatch.setattr(marking, "_solution", lambda *_: None)  # It asks nothing of the database.

    usual, long = costs(1), costs(100)

    assert {
        name: (usual[name], long[name]) for name in usual if long[name] > 1.25 * usual[name]
    } == {}
