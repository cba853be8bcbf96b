"""A proof in steps, each a sentence and the cells to mark while it is read.

"The marked 2" is a step's clue, and "the shaded cells" are its `cells`. As in `wording`, nothing is
left or right.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from games.solver.errors import Deadline, OutOfTime
from games.solver.frontier import Clue, live_clues
from games.solver.hints import hint
from games.solver.lanes import Lane, lanes_in, marks_of
from games.solver.odds import solve
from games.solver.position import Position
from games.solver.proofs import Proof
from games.solver.reasoning import MINE_COUNT, Bound, Refutation, Settled, Share, reason
from games.solver.shapes import ExplainedAdvice, Step
from games.solver.wording import counted

# The rest is left for the answer to get back before its deadline.
_SHARE_OF_A_HINT = 0.9


def explained_hint(board: list[str], mines: int, *, seconds: float) -> ExplainedAdvice:
    """It has no steps if it names no safe cell, or if finding it took all the time."""
    deadline = Deadline(seconds * _SHARE_OF_A_HINT)
    found, steps = hint(board, mines, seconds=seconds), []
    if found.safe:
        position = Position.read(board, mines)
        cell, *clues = (position.lanes.at(*place) for place in (found.safe, *found.clues))
        with suppress(OutOfTime):
            steps = walk_through(position, Proof(cell, clues, [], found.uses_mine_count), deadline)
    return {**found.as_message(), "steps": steps}


def walk_through(position: Position, proof: Proof, deadline: Deadline) -> list[Step]:
    """The last step settles the proof's cell."""
    teller = _Teller(position)
    steps = []
    known = position.heeding(marks_of(proof.clues), None)
    if proof.uses_mine_count:
        # As the proof does, or a whole game would be gone through again.
        certain = solve(position.heeding(position.clues, None), deadline)
        if (mines := certain.mines & position.unknown) | certain.safe:
            steps.append(teller.taken_as_read(lanes_in(mines), lanes_in(certain.safe)))
        known.settle(certain.safe, certain.mines)
    clues = live_clues(known)
    if proof.uses_mine_count:
        left = (position.total or 0) - known.mines.bit_count()
        clues[MINE_COUNT] = Clue(left, lanes_in(known.unknown))

    thoughts = reason(clues, proof.cell, deadline)
    for thought in thoughts:
        steps += teller.tell(thought) if isinstance(thought, Bound) else teller.refute(thought)
    if not thoughts or proof.cell not in thoughts[-1].settles:
        known.total = position.total if proof.uses_mine_count else None
        is_mine = bool(solve(known, deadline).mines & marks_of([proof.cell]))
        steps.append(teller.by_trying_everything(proof, is_mine))
    return steps


class _Teller:
    def __init__(self, position: Position) -> None:
        self._lanes = position.lanes
        self._numbers = position.lanes.unpack(position.numbers)

    def tell(self, bound: Bound, *, is_supposed: bool = False) -> Iterator[Step]:
        """The groups that it rests on, and then what it settles."""
        yield from self._lead_up_to(bound, is_supposed)
        sentence = self._by_shares(bound) if bound.shares else self._by_itself(bound)
        yield self._step(
            f"Then {sentence}" if is_supposed else sentence[0].upper() + sentence[1:],
            [bound.clue],
            _shaded(bound),
            bound.settles,
            is_supposed,
        )

    def refute(self, refutation: Refutation) -> Iterator[Step]:
        cell, as_mine, consequences, broken = refutation
        opening = f"Suppose that the shaded cell were {'a mine' if as_mine else 'safe'}."
        yield self._step(opening, [], [cell], {cell: as_mine}, is_supposed=True)
        for bound in consequences:
            yield from self.tell(bound, is_supposed=True)
        fault = "too many mines" if broken.most < 0 else "too few cells left for its mines"
        yield from self._lead_up_to(broken, is_supposed=True)
        sentence = f"But then {self._name(broken)} has {fault}."
        yield self._step(sentence, [broken.clue], _shaded(broken), is_supposed=True)
        ending = f"That cannot be, so that cell is {'safe' if as_mine else 'a mine'}."
        yield self._step(ending, [], settled=refutation.settles)

    def taken_as_read(self, mines: list[Lane], safe: list[Lane]) -> Step:
        sentence = "Begin with the marked cells: the numbers alone settle them."
        settled = dict.fromkeys(mines, True) | dict.fromkeys(safe, False)
        return self._step(sentence, [], settled=settled)

    def by_trying_everything(self, proof: Proof, is_mine: bool) -> Step:
        count = ", with the count of mines left," if proof.uses_mine_count else ""
        outcome = "puts a mine in the shaded cell" if is_mine else "leaves the shaded cell safe"
        sentence = f"Every way to satisfy the marked numbers{count} {outcome}."
        return self._step(sentence, proof.clues, [proof.cell], {proof.cell: is_mine})

    def _lead_up_to(self, bound: Bound, is_supposed: bool) -> Iterator[Step]:
        for share in bound.shares:
            yield from self._lead_up_to(share.source, is_supposed)
            yield self._step(self._about(share), [share.source.clue], share.cells, {}, is_supposed)

    def _about(self, share: Share) -> str:
        source = share.source
        name, spare = self._name(source), len(source.cells - share.cells)
        amount = _amount(share.least, share.most, len(share.cells))
        if source.shares:
            sentence = f"That leaves {name} with {amount} in the cells that are shaded now."
        elif spare and share.least:
            sentence = (
                f"{self._needs(source)}, and has only {counted(spare, 'cell')} outside the shaded"
                f" ones. So those hold {amount}."
            )
        else:
            sentence = f"{self._needs(source)}, so the shaded cells hold {amount}."
        return sentence[0].upper() + sentence[1:]

    def _by_itself(self, bound: Bound) -> str:
        name, size = self._name(bound), len(bound.cells)
        if bound.most:
            ending = "it. So that cell is a mine" if size == 1 else "them. So those are mines"
            return f"{self._needs(bound)}, and only {counted(size, 'cell')} can hold {ending}."
        if bound.clue == MINE_COUNT:
            return "every mine is accounted for, so the other hidden cells are safe."
        if not (number := self._number(bound)):
            return "the marked blank cell touches no mines, so every cell around it is safe."
        return f"{name} already touches {counted(number, 'mine')}, so {_others(size)} safe."

    def _by_shares(self, bound: Bound) -> str:
        size = len(bound.cells)
        if bound.most == 0:
            taken = sum(share.least for share in bound.shares)
            needs = self._needs(bound, taken)
            return f"{needs}, and the shaded cells hold that many. So {_others(size)} safe."
        taken = sum(share.most for share in bound.shares)
        return (
            f"{self._needs(bound, taken + size)}, and the shaded cells hold at most"
            f" {counted(taken, 'mine')}. So {_others(size)} {'a mine' if size == 1 else 'mines'}."
        )

    def _needs(self, bound: Bound, wanted: int | None = None) -> str:
        wanted = bound.least if wanted is None else wanted
        if bound.clue == MINE_COUNT:
            return f"the board hides {counted(wanted, 'more mine')}"
        more = "more " if wanted < self._number(bound) else ""
        return f"{self._name(bound)} needs {counted(wanted, f'{more}mine')}"

    def _number(self, bound: Bound) -> int:
        return int(self._numbers[bound.clue])

    def _name(self, bound: Bound) -> str:
        if bound.clue == MINE_COUNT:
            return "the board"
        return f"the marked {self._number(bound) or 'blank cell'}"

    def _step(
        self,
        sentence: str,
        clues: Iterable[Lane],
        cells: Iterable[Lane] = (),
        settled: Settled | None = None,
        is_supposed: bool = False,
    ) -> Step:
        def places(lanes: Iterable[Lane]) -> list[list[int]]:
            return [list(self._lanes.position(lane)) for lane in sorted(lanes)]

        settled = settled or {}
        return {
            "sentence": sentence,
            "clues": places(lane for lane in clues if lane != MINE_COUNT),
            "cells": places(cells),
            "mines": places(lane for lane in settled if settled[lane]),
            "safe": places(lane for lane in settled if not settled[lane]),
            "is_supposed": is_supposed,
        }


def _shaded(bound: Bound) -> list[Lane]:
    return [cell for share in bound.shares for cell in share.cells]


def _amount(least: int, most: int, size: int) -> str:
    if least == most:
        return f"exactly {counted(most, 'mine')}"
    if not least:
        return f"at most {counted(most, 'mine')}"
    if most == size:
        return f"at least {counted(least, 'mine')}"
    return f"at least {counted(least, 'mine')} and at most {counted(most, 'mine')}"


def _others(count: int) -> str:
    return "its other hidden cell is" if count == 1 else "its other hidden cells are"
