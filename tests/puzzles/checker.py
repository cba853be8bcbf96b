"""A second opinion on puzzles, which shares no code with the solver or the generator.

A board is a list of strings: 0-8 open, # hidden, F a flag, X a mine that was hit. A rule is
(cells, count): exactly that many of those cells are mines. Outcomes map each possible number of
mines to (the cells that may then be mines, the cells that may then be clear).

Rules that no layout fits raise ValueError, since they would prove anything at all.
"""

from functools import lru_cache, reduce
from itertools import combinations

NUMBERS = "012345678"
NOTHING = frozenset()


def certain(board, mines):
    """The hidden cells that are safe, and those that are mines, in every layout. Flags may lie."""
    hidden, known = find(board, "#F"), find(board, "X")
    rules = rules_of(board, hidden, known).values()
    return settle(rules, hidden, None if mines is None else mines - len(known))


def proves(board, mines, clues, cell):
    """Whether these numbers alone, and the total if given, make a cell safe. Flags are mines."""
    hidden, known = find(board, "#"), find(board, "FX")
    rules = rules_of(board, hidden, known)
    left = None if mines is None else mines - len(known)
    safe, _ = settle([rules[clue] for clue in clues], hidden, left)
    return cell in safe


def theme(board, mines):
    """The easiest kind of reasoning that gives a safe cell, or None. Flags are mines."""
    hidden, known = find(board, "#"), find(board, "FX")
    rules = rules_of(board, hidden, known)
    if any(cells and count == 0 for cells, count in rules.values()):
        return "safe-cells"

    # One pass is enough: marking a mine leaves each number with as many cells to spare as before.
    known |= {cell for cells, count in rules.values() if len(cells) == count for cell in cells}
    hidden -= known
    rules = rules_of(board, hidden, known)
    if any(cells and count == 0 for cells, count in rules.values()):
        return "certain-mines"

    def gives(numbers, left=None):
        safe, _ = settle([rules[number] for number in numbers], hidden, left)
        return bool(safe)

    # Two numbers that share no cell say no more together than apart.
    pairs = [(a, b) for a, b in combinations(sorted(rules), 2) if rules[a][0] & rules[b][0]]
    walls = [run for length in (2, 3, 4) for run in runs_along_a_wall(rules, length)]
    bare = {
        run: "-".join(board[row][col] for row, col in run)
        for run in walls
        if not any(around(number) & known for number in run)
    }

    def showing(*patterns):
        return [run for run, shown in bare.items() if shown in patterns]

    for name, groups in [
        ("1-1", showing("1-1")),
        ("1-2", showing("1-2", "2-1")),
        ("subtracting", [run for run in walls if len(run) == 2 and run not in bare]),
        ("holes", pairs),  # The pairs above gave nothing, so one that does is another.
        ("1-2-1", showing("1-2-1")),
        ("1-2-2-1", showing("1-2-2-1")),
        ("chains", [rules]),
    ]:
        if any(gives(group) for group in groups):
            return name
    return "counting" if mines is not None and gives(rules, mines - len(known)) else None


def find(board, marks):
    return {(r, c) for r, line in enumerate(board) for c, mark in enumerate(line) if mark in marks}


def around(cell):
    row, col = cell
    return {(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)} - {cell}


def rules_of(board, hidden, known):
    """Each number's rule: its hidden neighbours, and how many mines it still lacks."""
    rules = {}
    for row, col in find(board, NUMBERS):
        near = around((row, col))
        rules[row, col] = (frozenset(near & hidden), int(board[row][col]) - len(near & known))
    return rules


def runs_along_a_wall(rules, length):
    numbers = {number for number, (cells, _) in rules.items() if cells}
    for row, col in numbers:
        across = tuple((row, col + step) for step in range(length))
        down = tuple((row + step, col) for step in range(length))
        for axis, run in enumerate([across, down]):
            if numbers.issuperset(run):
                lines = {cell[axis] for number in run for cell in rules[number][0]}
                if len(lines) == 1 and run[0][axis] not in lines:
                    yield run


def settle(rules, hidden, total):
    """The cells always safe and always mined, if `total` (None: any number) of them are mines."""
    rules = frozenset(rules)
    free = frozenset(hidden).difference(*(cells for cells, _ in rules))
    anywhere = {
        count: (free if count > 0 else NOTHING, free if count < len(free) else NOTHING)
        for count in range(len(free) + 1)
    }
    possible = both(outcomes(rules), anywhere)
    fitting = [outcome for count, outcome in possible.items() if total in (None, count)]
    if not fitting:
        raise ValueError("No layout fits this board.")
    may_be_mined, may_be_clear = zip(*fitting, strict=True)
    return hidden.difference(*may_be_mined), hidden.difference(*may_be_clear)


@lru_cache(maxsize=4096)
def outcomes(rules):
    """Try a cell both ways, splitting what is left into independent parts at every step."""
    if not all(0 <= count <= len(cells) for cells, count in rules):
        return {}
    parts = independent_parts(rules)
    if len(parts) != 1:
        return reduce(both, map(outcomes, parts), {0: (NOTHING, NOTHING)})

    # Any cell would do. One that a rule forces comes first, to meet dead ends early.
    _, cell = min((0 < count < len(cells), min(cells)) for cells, count in parts[0])
    found = []
    for mine, alone in [(0, (NOTHING, {cell})), (1, ({cell}, NOTHING))]:
        rest = frozenset(
            (cells - {cell}, count - mine) if cell in cells else (cells, count)
            for cells, count in parts[0]
        )
        found += both(outcomes(rest), {mine: alone}).items()
    return merged(found)


def independent_parts(rules):
    parts = []
    for cells, count in rules:
        if cells:
            reach, members = cells, frozenset([(cells, count)])
            for part in [part for part in parts if part[0] & cells]:
                parts.remove(part)
                reach, members = reach | part[0], members | part[1]
            parts.append((reach, members))
    return [members for _, members in parts]


def both(first, second):
    """The outcomes of two sets of cells that do not affect each other."""
    return merged(
        (count + other_count, (mined | other_mined, clear | other_clear))
        for count, (mined, clear) in first.items()
        for other_count, (other_mined, other_clear) in second.items()
    )


def merged(alternatives):
    result = {}
    for count, (mined, clear) in alternatives:
        mined_before, clear_before = result.get(count, (NOTHING, NOTHING))
        result[count] = (mined_before | mined, clear_before | clear)
    return result
