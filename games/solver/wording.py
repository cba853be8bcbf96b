"""Proofs and odds in plain English, with no left or right, as a phone may turn the board."""

from games.solver.frontier import live_clues
from games.solver.lanes import Lane, lanes_in
from games.solver.position import Position
from games.solver.proofs import Proof

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def counted(count: int, one: str, many: str = "") -> str:
    amount = _WORDS[count] if count < len(_WORDS) else str(count)
    return f"{amount} {one if count == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Never 0% or 100%, which would claim a certainty."""
    if chance < 0.001:
        return "less than 0.1%"
    if chance > 0.999:
        return "more than 99.9%"
    return f"{chance:.0%}" if 0.01 <= chance <= 0.99 else f"{chance:.1%}"


def why_safe(position: Position, proof: Proof) -> str:
    if proof.uses_mine_count:
        return _by_mine_count(position, proof)
    numbers = position.lanes.unpack(position.numbers)
    mines = {*proof.mines, *lanes_in(position.mines)}

    def has_its_mines(clue: Lane) -> bool:
        around = {clue + step for step in position.lanes.steps}
        return proof.cell in around and len(around & mines) == int(numbers[clue])

    beside = [numbers[clue] for clue in proof.clues if proof.cell - clue in position.lanes.steps]
    if full := list(filter(has_its_mines, proof.clues)):
        last = min(full, key=lambda clue: beside.count(numbers[clue]))
        others = [numbers[clue] for clue in proof.clues if clue != last]
        return _by_full_clue(int(numbers[last]), others, alike=beside.count(numbers[last]))
    if len(proof.clues) == 2:
        return _by_overlap(position, proof, numbers)
    return (
        f"Every way of placing mines around these {counted(len(proof.clues), 'number')}"
        " leaves this cell safe."
    )


def grounds(position: Position, proof: Proof) -> str:
    """What a proof rests on, as the player sees it: a 0 is drawn as a blank cell."""
    numbers = position.lanes.unpack(position.numbers)
    blanks = sum(numbers[clue] == "0" for clue in proof.clues)
    counts = {"number": len(proof.clues) - blanks, "blank cell": blanks}
    parts = [counted(count, name) for name, count in counts.items() if count]
    return " and ".join([*parts, "the mine count"] if proof.uses_mine_count else parts)


def _by_full_clue(number: int, others: list[str], *, alike: int) -> str:
    """`alike` counts the proof's clues beside the safe cell that show this number."""
    if not number:
        return "The highlighted blank cell touches no mines, so every cell around it is safe."
    full = f"already touches {counted(number, 'mine')}, so its other neighbours are safe."
    if not others:
        return f"This {number} {full}"
    if len(others) == 1:
        first, second = _two_names(others[0], str(number))
        return f"Every hidden cell around {first} must be a mine. Then {second} {full}"
    if alike == 1:
        subject = f"The highlighted {number} next to this cell"
    else:
        subject = f"Of the {counted(alike, f'highlighted {number}')} next to this cell, one"
    return f"{subject} {full} The other {counted(len(others), 'number')} show where the mines are."


def _by_overlap(position: Position, proof: Proof, numbers: str) -> str:
    clues = live_clues(position)
    giver, taker = sorted(proof.clues, key=lambda lane: proof.cell in clues[lane].cells)
    first, second = _two_names(numbers[giver], numbers[taker])
    return (
        f"{first.capitalize()} must have {counted(clues[taker].wanted, 'mine')} among the hidden"
        f" cells that it shares with {second}. That is all {second} needs, so its other"
        " neighbours are safe."
    )


def _two_names(first: str, second: str) -> tuple[str, str]:
    if first == second:
        return f"one {first}", f"the other {second}"
    return f"the {first}", f"the {second}"


def _by_mine_count(position: Position, proof: Proof) -> str:
    left = (position.total or 0) - len(proof.mines)
    if not left:
        return "Every mine is accounted for, so all the other hidden cells are safe."
    certain = "Apart from those that are certain, the" if proof.mines else "The"
    numbers = "this number" if len(proof.clues) == 1 else "these numbers"
    return (
        f"Count the mines. {certain} board has {counted(left, 'mine')}, and {numbers} cannot"
        " be satisfied with that many unless this cell is safe."
    )
