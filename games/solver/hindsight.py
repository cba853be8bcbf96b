"""What there is to learn from an ended game: why it was lost, and which patterns held it up."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median_low

from games.engine.picture import picture
from games.engine.state import Action, State
from games.solver.errors import Deadline, OutOfTime
from games.solver.lanes import marks_of
from games.solver.patterns import easiest
from games.solver.position import Position
from games.solver.proofs import prove
from games.solver.reviews import Dig, Verdict, digs_of, review_of, seen_in
from games.solver.shapes import Blame, Explanation, Hesitation, Hindsight, Pattern
from games.solver.walkthrough import walk_through

# Patterns are an extra, which must never cost a game its verdict.
_SECONDS_FOR_PATTERNS = 0.5
_HESITATIONS_A_GAME = 3
_LEAST_PAUSE_MS = 1000
# After longer than this, the player was probably away.
_LONGEST_PAUSE_MS = 60_000


def look_back(start: State, actions: Sequence[Action], *, seconds: float) -> Hindsight:
    """A review, with the patterns behind its loss and its longest pauses."""
    deadline = Deadline(seconds)
    end, digs = digs_of(start, actions, deadline)
    review = review_of(end, digs, deadline)
    told = review.as_message()
    findings: Hindsight = {"verdict": told["verdict"], "luck": told["luck"]}
    with suppress(OutOfTime):
        deadline = Deadline(_SECONDS_FOR_PATTERNS)
        if review.verdict and (verdict := findings["verdict"]):
            verdict["was_chord"] = digs[-1].is_chord
            verdict["pattern"] = _missed(review.verdict, digs[-1].before, deadline)
        if hesitations := list(_hesitations(digs, actions, deadline)):
            findings["hesitations"] = hesitations
    return findings


def explain(before: State, cell: Iterable[int], *, seconds: float) -> Explanation:
    """Why a cell was certain to be a mine, or to be safe."""
    position, deadline = seen_in(before), Deadline(seconds)
    proof = prove(position, marks_of([position.lanes.at(*cell)]), deadline)
    return {"board": picture(before), "steps": walk_through(position, proof, deadline)}


def _missed(verdict: Verdict, before: State, deadline: Deadline) -> Pattern | None:
    """The pattern that proved the mine, or else the easiest that gave a safe cell."""
    if verdict.kind is Blame.FORCED_GUESS:
        return None
    position = _with_right_flags(before, before)
    if verdict.kind is Blame.PROVABLE:
        found = easiest(position, deadline, mines=marks_of([position.lanes.at(*verdict.cell)]))
    else:
        found = easiest(position, deadline, safe=position.unknown)
    return found.pattern if found else None


def _hesitations(
    digs: list[Dig], actions: Sequence[Action], deadline: Deadline
) -> Iterator[Hesitation]:
    """By how much each of the longest pauses between two digs passed the player's usual one."""
    pauses = [
        (actions[dig.move].elapsed_ms - actions[last.move].elapsed_ms, last, dig)
        for last, dig in pairwise(digs)
    ]
    usual_ms = median_low([ms for ms, _, _ in pauses] or [0])
    least_ms = max(_LEAST_PAUSE_MS, 3 * usual_ms)
    long = [pause for pause in pauses if least_ms <= pause[0] <= _LONGEST_PAUSE_MS]
    for ms, last, dig in sorted(long, key=lambda pause: -pause[0])[:_HESITATIONS_A_GAME]:
        # Flags that were set during the pause are part of the thought.
        position = _with_right_flags(dig.before, last.before)
        if found := easiest(position, deadline, safe=position.lanes.from_cells(dig.cells)):
            yield {"pattern": found.pattern, "ms": ms - usual_ms}


def _with_right_flags(state: State, flagged_in: State) -> Position:
    position = seen_in(state)
    if state.layout:
        position.settle(mines=position.lanes.from_cells(flagged_in.flags & state.layout.mines))
    return position
