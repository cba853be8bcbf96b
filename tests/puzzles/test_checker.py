import random
from itertools import combinations, product

import pytest

from tests.puzzles.checker import certain, proves, theme

# Each theme with the board's total and a board on which nothing easier gives a safe cell.
DRAWN = {
    "safe-cells": (1, ["F#",
                       "11"]),
    "certain-mines": (1, ["1#1#"]),
    "1-1": (1, ["###",
                "111"]),
    "1-2": (2, ["#####",
                "#1121"]),
    "subtracting": (2, ["###",
                        "221",
                        "F10"]),
    "holes": (1, ["###",
                  "#11"]),
    "1-2-1": (2, ["###",
                  "121"]),
    "1-2-2-1": (2, ["####",
                    "1221"]),
    "chains": (2, ["#2#",
                   "1#1"]),
    "counting": (1, ["###",
                     "##1"]),
    None: (1, ["##",
               "11"]),
}  # fmt: skip


@pytest.mark.parametrize("name", DRAWN)
def test_a_board_has_the_first_theme_that_gives_a_safe_cell_whichever_way_it_faces(name):
    mines, board = DRAWN[name]

    for _ in range(4):
        board = ["".join(column) for column in zip(*reversed(board), strict=True)]
        assert theme(board, mines) == name
        assert theme(board[::-1], mines) == name


def test_an_easier_cell_elsewhere_changes_the_theme():
    board = [
        "###",
        "121",
        "000",
        "000",
    ]

    assert theme(board, 2) == "1-2-1"
    assert theme([*board[:-1], "00#"], 2) == "safe-cells"


def test_only_the_clues_given_count_towards_a_proof():
    board = [
        "###",
        "121",
    ]

    assert proves(board, None, [(1, 0), (1, 1), (1, 2)], (0, 1))
    assert not proves(board, None, [(1, 0), (1, 1)], (0, 1))
    assert not proves(board, None, [(1, 0), (1, 1), (1, 2)], (0, 0))


def test_the_total_counts_towards_a_proof_only_when_given():
    assert proves(["#1##"], 1, [(0, 1)], (0, 3))
    assert not proves(["#1##"], None, [(0, 1)], (0, 3))


def test_a_proof_trusts_a_flag_but_certainty_needs_a_mine_that_was_hit():
    assert proves(["F1#"], None, [(0, 1)], (0, 2))
    assert certain(["F1#"], 1) == (set(), set())
    assert certain(["X1#"], 1) == ({(0, 2)}, set())


@pytest.mark.parametrize(("board", "mines"), [(["2#"], None), (["1#"], 2), (["10"], None)])
def test_a_board_that_no_layout_fits_is_refused(board, mines):
    with pytest.raises(ValueError, match="No layout"):
        certain(board, mines)


def touching(cell, mines):
    return sum(abs(row - cell[0]) <= 1 and abs(col - cell[1]) <= 1 for row, col in mines)


def random_board(rng):
    height, width = rng.choice([(1, 9), (2, 6), (3, 3), (3, 4), (4, 4)])
    cells = list(product(range(height), range(width)))
    mines = rng.sample(cells, rng.randint(0, 5))

    def mark(cell):
        return rng.choice("###FX" if cell in mines else "##F" + str(touching(cell, mines)) * 3)

    return ["".join(mark((row, col)) for col in range(width)) for row in range(height)], len(mines)


def brute_force(board, mines):
    marks = {(row, col): mark for row, line in enumerate(board) for col, mark in enumerate(line)}
    hidden = {cell for cell, mark in marks.items() if mark in "#F"}
    hit = {cell for cell, mark in marks.items() if mark == "X"}
    numbers = {cell: int(mark) for cell, mark in marks.items() if mark.isdigit()}
    sizes = range(len(hidden) + 1) if mines is None else [mines - len(hit)]
    layouts = [hit.union(chosen) for size in sizes for chosen in combinations(hidden, size)]
    fitting = [
        layout
        for layout in layouts
        if all(touching(cell, layout) == shown for cell, shown in numbers.items())
    ]
    return hidden.difference(*fitting), hidden.intersection(*fitting)


def test_a_cell_is_certain_when_every_layout_that_fits_agrees_on_it():
    for seed in range(400):
        board, mines = random_board(random.Random(seed))

        assert certain(board, mines) == brute_force(board, mines), board
        assert certain(board, None) == brute_force(board, None), board
