"""Puzzles on a running server, solved by the independent checker."""

from tests.puzzles import checker
from tests.support.visitor import cells_marked


def ok(response):
    assert response.is_success, response.text
    return response.json()


def fetch(visitor, **choice):
    return ok(visitor.post("/api/puzzles/next", json=choice))


def safe_cells(puzzle):
    return sorted(checker.certain(puzzle["board"], puzzle["mines"])[0])


def right(puzzle):
    return safe_cells(puzzle)[0]


def wrong(puzzle):
    return min(set(cells_marked(puzzle["board"], "#")) - set(safe_cells(puzzle)))


def answer(visitor, puzzle, choose):
    row, col = choose(puzzle)
    return ok(visitor.post(f"/api/puzzles/{puzzle['id']}/answer", json={"row": row, "col": col}))


def answer_in_rush(visitor, rush, choose):
    row, col = choose(rush["puzzle"])
    return ok(visitor.post("/api/rush/answer", json={"turn": rush["turn"], "row": row, "col": col}))
