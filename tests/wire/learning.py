"""Lessons, puzzles and an explanation, for `traffic.py`."""

from tests.promises.tour import ask, move
from tests.support.boards import PROVABLE
from tests.support.programs import wait_until


def steps(site, ids):
    yield ask("bob", "PUT /api/lessons/1-1")
    yield ask("bob", "GET /api/lessons")
    yield ask("bob", "GET /how-to-play/")
    yield ask("bob", "POST /api/daily/copy?day=2026-06-09")

    kept = {"puzzle": ["json", "id"]}
    yield ask("bob", "POST /api/puzzles/next", json={"theme": "1-1"}, keep=kept)
    yield ask("bob", "GET /api/puzzles/{puzzle}")
    yield ask("bob", "GET /puzzles/{puzzle}/")
    cell = _a_safe_cell(site, "code = ?", ids["puzzle"])
    yield ask("bob", "POST /api/puzzles/{puzzle}/answer", json=cell)

    yield ask("bob", "POST /api/rush")
    yield ask("bob", "GET /api/rush")
    cell = _a_safe_cell(site, "id IN (SELECT puzzle_id FROM puzzles_rush)")
    yield ask("bob", "POST /api/rush/answer", json={"turn": 1, **cell})
    yield ask("bob", "POST /api/rush/end", json={"turn": 2})

    board = {"rows": 5, "cols": 5, "mines": 2}
    yield ask("bob", "POST /api/games", json=board, keep={"slip": ["json", "id"]})
    site.plant(ids["slip"], list(PROVABLE.layout))
    yield move("bob", "slip", "reveal", *PROVABLE.opening)
    yield move("bob", "slip", "hint")
    yield move("bob", "slip", "reveal", *PROVABLE.fatal)
    reviewed = "SELECT 1 FROM games_game WHERE code = ? AND review_due_at IS NULL"
    wait_until(lambda: site.sql(reviewed, ids["slip"]), what="the review")
    # The server's clock stands still, so nobody can hesitate.
    pause = """json_set(review, '$.hesitations', json('[{"pattern": "1-1", "ms": 5000}]'))"""
    site.sql(f"UPDATE games_game SET review = {pause} WHERE code = ?", ids["slip"])
    yield ask("bob", "GET /api/games/{slip}/result")
    yield ask("bob", "GET /api/games/{slip}/explanation")
    kept = {"mistake": ["json", "id"]}
    yield ask("bob", "POST /api/mistakes/next", json={"game": ids["slip"]}, keep=kept)
    yield ask("bob", "POST /api/puzzles/{mistake}/answer", json={"row": 0, "col": 1})


def _a_safe_cell(site, condition, *values):
    first = "json_extract(safe, '$[0][0]'), json_extract(safe, '$[0][1]')"
    [(row, col)] = site.sql(f"SELECT {first} FROM puzzles_puzzle WHERE {condition}", *values)
    return {"row": row, "col": col}
