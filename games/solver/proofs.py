"""Why a cell is certain: the clues that settle it, and the mines that they prove on the way."""

from itertools import chain, combinations, islice
from typing import NamedTuple

from games.solver.deduction import deduce, plain_mines, plain_safe
from games.solver.errors import Deadline
from games.solver.frontier import live_clues
from games.solver.lanes import Lane, Marks, lanes_in, marks_of
from games.solver.odds import solve, tally_parts
from games.solver.position import Position
from games.solver.search import Clues, Search, pare_down

# Finding the very shortest proof is exponential. These hold it to a fraction of a second.
_MAX_SEARCH_STEPS = 60_000
_MAX_SETS_COUNTED = 1_000
_MAX_CELLS_COMPARED = 8


class Proof(NamedTuple):
    cell: Lane
    clues: list[Lane]
    mines: list[Lane]
    uses_mine_count: bool = False
    is_shortest: bool = True
    """If not, no clue can be dropped from it, but some other proof may have fewer."""


def prove(position: Position, cells: Marks, deadline: Deadline) -> Proof:
    """Prove one of `cells`, all of them certain. The mine count is the last resort."""
    by_numbers = solve(position.heeding(position.clues, None), deadline)
    if plain := cells & (by_numbers.safe | by_numbers.mines):
        return _from_numbers(position, _plainest_first(position, plain), deadline)
    settled = position.heeding(position.clues, position.total)
    settled.settle(by_numbers.safe, by_numbers.mines)
    return _from_mine_count(settled, cells, deadline)


def prove_cheaply(position: Position, deadline: Deadline) -> Proof | None:
    """Prove a safe cell by the cheap rules alone, where the whole board cannot be counted."""

    def safe_by(clues: Clues) -> Marks:
        return deduce(position.heeding(marks_of(clues), None), deadline)

    every_clue = frozenset(live_clues(position))
    if not safe_by(every_clue):
        return None
    clues = pare_down(every_clue, lambda fewer: bool(safe_by(fewer)))
    proof = prove(position.heeding(marks_of(clues), None), safe_by(clues), deadline)
    return proof._replace(is_shortest=False)


def _plainest_first(seen: Position, cells: Marks) -> list[Lane]:
    """Of two proofs that are equally short, one that reads a clue at a time is the easier."""
    position = seen.copy()
    position.settle(mines=plain_mines(position))
    plainest = cells & plain_safe(position)
    return lanes_in(plainest) + lanes_in(cells ^ plainest)


def _from_numbers(position: Position, cells: list[Lane], deadline: Deadline) -> Proof:
    search = Search(live_clues(position), _any_layout(position, deadline), deadline)
    shortest = search.shortest(cells, _MAX_SEARCH_STEPS)
    cell, clues = shortest or min(
        ((cell, search.irreducible(cell)) for cell in cells[:_MAX_CELLS_COMPARED]),
        key=lambda found: len(found[1]),
    )
    return Proof(cell, sorted(clues), search.mines_proved(clues), is_shortest=bool(shortest))


def _any_layout(seen: Position, deadline: Deadline) -> set[Lane]:
    position = seen.heeding(seen.clues, None)
    deduce(position, deadline)
    examples = (tally.example() for tally in tally_parts(position, deadline))
    return set(lanes_in(position.mines)).union(*examples)


def _from_mine_count(position: Position, cells: Marks, deadline: Deadline) -> Proof:
    """The mines that the numbers prove are taken as read, or half the board would light up."""

    def settled_by(clues: Clues) -> Marks:
        odds = solve(position.heeding(marks_of(clues), position.total), deadline)
        return cells & (odds.safe | odds.mines)

    live = live_clues(position)
    clues = pare_down(frozenset(live), lambda fewer: bool(settled_by(fewer)))
    smaller = chain.from_iterable(combinations(live, size) for size in range(len(clues)))
    for candidate in map(frozenset, islice(smaller, _MAX_SETS_COUNTED)):
        if settled_by(candidate):
            clues, is_shortest = candidate, True
            break
    else:
        is_shortest = next(smaller, None) is None
    cell = lanes_in(settled_by(clues))[0]
    return Proof(cell, sorted(clues), lanes_in(position.mines), True, is_shortest)
