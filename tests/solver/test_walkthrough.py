"""Every step of a walkthrough is true, by trying every layout."""

import re

from hypothesis import example, given, settings

from games import solver
from tests.solver.brute_force import layouts, positions

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
HOLDS = {"exactly": int.__eq__, "at least": int.__ge__, "at most": int.__le__}
# No number, and no number less others, settles anything here.
TANGLED = ["##1#", "#1##", "#2#2", "###1"], 3
# Nor does any one supposition.
KNOTTED = ["###1", "#32#", "#22#", "###1"], 5


def steps_for(board, mines):
    return solver.explained_hint(board, mines, seconds=60)["steps"]


def cells(step, name):
    return set(map(tuple, step[name]))


def test_a_pair_is_told_as_the_shared_cells_and_then_the_rest():
    first, second = steps_for(["#####", "11211", "00000"], 2)

    assert first["sentence"].endswith("So those hold at least one mine.")
    assert (first["clues"], first["cells"], first["safe"]) == ([[1, 2]], [[0, 1], [0, 2]], [])
    assert (second["clues"], second["safe"]) == ([[1, 1]], [[0, 0]])


def test_of_two_short_proofs_a_hint_takes_the_one_that_reads_single_numbers():
    steps = steps_for(["#1111", "###2#", "#22##", "1#11#"], 4)

    assert [(step["mines"], step["safe"]) for step in steps] == [([[1, 4]], []), ([], [[1, 2]])]


def test_a_tangle_is_told_by_supposing_until_a_number_breaks():
    first, *_, broken, last = steps_for(*TANGLED)

    assert first["sentence"].startswith("Suppose") and broken["sentence"].startswith("But then")
    assert last["sentence"].startswith("That cannot be") and not last["is_supposed"]


@settings(max_examples=1500)
@given(positions())
@example(TANGLED)
@example(KNOTTED)
def test_every_step_is_true_and_the_last_settles_the_hinted_cell(position):
    board, mines = position
    hint, possible = solver.explained_hint(board, mines, seconds=60), layouts(board, mines)

    assert bool(hint["steps"]) == bool(hint["safe"])
    for step in hint["steps"]:
        assert cells(step, "clues") <= set(map(tuple, hint["clues"]))
        assert not re.search(r"\b(right|above|below|-\d)", step["sentence"])
        if step["is_supposed"]:
            continue
        for layout in possible:
            assert cells(step, "mines") <= layout and cells(step, "safe").isdisjoint(layout), step
            held = len(cells(step, "cells") & layout)
            for how, count in re.findall(
                r"(exactly|at least|at most) (\w+) mine", step["sentence"]
            ):
                assert HOLDS[how](held, NUMBERS.index(count)), step
    if hint["safe"]:
        assert hint["safe"][0] in hint["steps"][-1]["safe"]
        assert not hint["steps"][-1]["is_supposed"]
