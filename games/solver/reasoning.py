"""A proof as a person would find it: one thought at a time, always the simplest that helps.

The simplest reads one clue. The next takes what some clues must put in a group of cells away from
another clue. Failing that, a cell is supposed to be one way until a clue breaks.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from games.solver.errors import Deadline
from games.solver.frontier import Clue
from games.solver.lanes import Lane

Group: TypeAlias = frozenset[Lane]
Settled: TypeAlias = dict[Lane, bool]
"""Whether each of these cells is a mine."""

MINE_COUNT: Lane = -1
"""Among clues, the board's count of mines: it touches every cell."""

_MAX_COMPARISONS = 20_000


class Bound(NamedTuple):
    """How many mines lie among some of a clue's cells, once its `shares` are taken away."""

    clue: Lane
    cells: Group
    least: int
    most: int
    shares: tuple["Share", ...] = ()

    @property
    def claim(self) -> tuple[Group, int, int]:
        return self.cells, self.least, self.most

    @property
    def is_broken(self) -> bool:
        return self.most < 0 or self.least > len(self.cells)

    @property
    def settles(self) -> Settled:
        is_decided = self.most == 0 or self.least == len(self.cells)
        return dict.fromkeys(self.cells, self.most > 0) if is_decided else {}

    @property
    def clues(self) -> set[Lane]:
        return {self.clue}.union(*(share.source.clues for share in self.shares))


class Share(NamedTuple):
    """How many mines another bound puts in the cells that the two have in common."""

    source: Bound
    cells: Group
    least: int
    most: int


class Refutation(NamedTuple):
    """If `cell` were as supposed, the consequences would break a clue."""

    cell: Lane
    supposed_mine: bool
    consequences: list[Bound]
    broken: Bound

    @property
    def settles(self) -> Settled:
        return {self.cell: not self.supposed_mine}

    @property
    def clues(self) -> set[Lane]:
        return self.broken.clues.union(*(bound.clues for bound in self.consequences))


Thought: TypeAlias = Bound | Refutation


def reason(clues: dict[Lane, Clue], goal: Lane, deadline: Deadline) -> list[Thought]:
    """The thoughts that settle `goal`. If they fall short, those that were found on the way."""
    thoughts: list[Thought] = []
    settled: Settled = {}
    while goal not in settled:
        bounds = _bounds(clues, settled)
        thought = (
            _most_telling(bounds, goal)
            or _by_sharing(bounds, goal, deadline)
            or _by_supposing(clues, settled, deadline)
        )
        if thought is None:
            return thoughts
        thoughts.append(thought)
        settled |= thought.settles
    return [thoughts[index] for index in _needed(clues, thoughts, {goal})]


def _bounds(clues: dict[Lane, Clue], settled: Settled) -> list[Bound]:
    bounds = []
    for lane, (wanted, cells) in clues.items():
        left = wanted - sum(settled.get(cell, False) for cell in cells)
        bounds.append(Bound(lane, frozenset(cells).difference(settled), left, left))
    return bounds


def _most_telling(bounds: list[Bound], goal: Lane | None = None) -> Bound | None:
    """Of those that settle their cells, one with the goal, or else with the fewest."""
    decided = [bound for bound in bounds if bound.settles]
    return min(decided, key=lambda bound: (goal not in bound.cells, len(bound.cells)), default=None)


def _by_sharing(bounds: list[Bound], goal: Lane, deadline: Deadline) -> Bound | None:
    """One clue more in each round, so that the fewest are held in mind at once."""
    plain = [bound for bound in bounds if bound.cells]
    latest, seen = plain, {bound.claim for bound in plain}
    while latest and len(seen) * len(plain) <= _MAX_COMPARISONS:
        deadline.check()
        found = [rest for bound in latest for rest in _combinations(bound, plain)]
        if decided := _most_telling(found, goal):
            return decided
        latest = list({rest.claim: rest for rest in found if rest.claim not in seen}.values())
        seen.update(rest.claim for rest in latest)
    return None


def _combinations(bound: Bound, plain: list[Bound]) -> Iterator[Bound]:
    used = bound.clues
    for other in plain:
        if other.clue not in used and other.cells & bound.cells:
            yield from filter(None, (_without(other, bound), _without(bound, other)))


def _without(bound: Bound, source: Bound) -> Bound | None:
    """What is left for the cells that only `bound` has, if `source` says anything new of them."""
    shared, rest = bound.cells & source.cells, bound.cells - source.cells
    fewest = max(0, source.least - len(source.cells - shared))
    share = Share(source, shared, fewest, min(source.most, len(shared)))
    least, most = max(0, bound.least - share.most), min(len(rest), bound.most - share.least)
    is_news = least > max(0, bound.least - len(shared)) or most < min(len(rest), bound.most)
    return Bound(bound.clue, rest, least, most, (*bound.shares, share)) if is_news else None


def _by_supposing(
    clues: dict[Lane, Clue], settled: Settled, deadline: Deadline
) -> Refutation | None:
    numbers = (clue for lane, clue in clues.items() if lane != MINE_COUNT)
    cells = sorted({cell for clue in numbers for cell in clue.cells}.difference(settled))
    tries = (
        _refute(clues, settled, cell, is_mine, deadline)
        for cell in cells
        for is_mine in (True, False)
    )
    return min(filter(None, tries), key=lambda found: len(found.clues), default=None)


def _refute(
    clues: dict[Lane, Clue], settled: Settled, cell: Lane, is_mine: bool, deadline: Deadline
) -> Refutation | None:
    supposed = settled | {cell: is_mine}
    consequences: list[Bound] = []
    while True:
        deadline.check()
        bounds = _bounds(clues, supposed)
        if not any(bound.is_broken or bound.settles for bound in bounds):
            bounds = [rest for bound in bounds for rest in _combinations(bound, bounds)]
        if broken := next((bound for bound in bounds if bound.is_broken), None):
            read = {cell for lane in broken.clues for cell in clues[lane].cells}
            needed = [consequences[index] for index in _needed(clues, consequences, read)]
            return Refutation(cell, is_mine, needed, broken)
        if not (consequence := _most_telling(bounds)):
            return None
        consequences.append(consequence)
        supposed |= consequence.settles


def _needed(clues: dict[Lane, Clue], thoughts: Sequence[Thought], cells: set[Lane]) -> list[int]:
    """The places of those thoughts that lead to `cells`."""
    needed = []
    for index, thought in reversed(list(enumerate(thoughts))):
        if not cells.isdisjoint(thought.settles):
            needed.append(index)
            cells = cells.union(*(clues[lane].cells for lane in thought.clues))
    return needed[::-1]
