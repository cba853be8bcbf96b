import re
from itertools import combinations

import pytest
from hypothesis import example, given, settings

from games.solver import OutOfTime, counting, hint, proofs
from tests.solver.boards import tangle
from tests.solver.brute_force import always_safe, cells, layouts, positions, touching


def ask(board, mines):
    return hint(board, mines, seconds=120)


def test_a_hint_names_the_cell_its_clues_and_the_mines_on_the_way():
    assert ask(["1#1##"], 2).as_message() == {
        "safe": [[0, 3]],
        "mines": [[0, 1]],
        "clues": [[0, 0], [0, 2]],
        "sentence": "Every hidden cell around one 1 must be a mine. Then the other 1 already"
        " touches one mine, so its other neighbours are safe.",
        "uses_mine_count": False,
        "is_shortest": True,
        "best": None,
    }


@pytest.mark.parametrize(
    ("board", "mines", "sentence"),
    [
        (["X2X", "###"], 2, "This 2 already touches two mines, so its other neighbours are safe."),
        (["0F#"], 1, "every cell around it is safe. Take the flag off this cell to open it."),
        (["####", "11##"], 2, "One 1 must have one mine among the hidden cells that it shares"),
        (["1###"], 1, "Every mine is accounted for"),
        (["#1##"], 1, "The board has one mine, and this number cannot be satisfied"),
    ],
)
def test_the_sentence_gives_the_reason(board, mines, sentence):
    assert sentence in ask(board, mines).sentence


@settings(deadline=None, max_examples=300)
@given(positions())
@example((["0F#"], 1))
@example((["1##", "#31", "###"], 3))
@example((["####", "13#2"], 3))
def test_a_sentence_names_only_what_the_player_can_pick_out(position):
    board, mines = position
    found = ask(board, mines)
    faces = [board[row][col] for row, col in found.clues]
    beside = [board[r][c] for r, c in found.clues if touching(found.safe, [(r, c)])]

    assert not re.search(r"\b0s? ", found.sentence)
    assert ("blank cell" in found.sentence) == ("0" in faces) == (faces == ["0"])
    for number in re.findall(r"[Tt]h(?:e|is) ([1-8])\b", found.sentence):
        assert faces.count(number) == 1
    for number in re.findall(r"The highlighted (\d) next to", found.sentence):
        assert beside.count(number) == 1
    for count, number in re.findall(r"Of the (\w+) highlighted (\d)s next to", found.sentence):
        assert beside.count(number) == ["two", "three", "four", "five"].index(count) + 2


def test_a_flag_proves_nothing():
    assert ask(["F1#"], 1).safe is None


def test_where_nothing_is_provable_the_best_odds_are_given():
    message = ask(["#1#####"], 2).as_message()

    assert (message["safe"], message["clues"], message["mines"]) == ([], [], [])
    assert message["best"] == {"cell": [0, 3], "risk": 0.25}
    assert "25%" in message["sentence"]


def test_a_finished_board_needs_no_hint():
    assert ask(["1F"], 1).as_message()["best"] is None


@settings(deadline=None, max_examples=200)
@given(positions(max_hidden=8))
def test_a_hint_is_true_and_no_fewer_clues_prove_any_cell(position):
    board, mines = position
    numbers, fitting = cells(board, "012345678"), layouts(board, mines)

    found = ask(board, mines)

    if found.safe is None:
        assert not always_safe(board, fitting)
        return
    assert found.safe in always_safe(board, fitting)
    assert found.uses_mine_count == (not always_safe(board, layouts(board)))
    if found.uses_mine_count:
        assert all(set(found.mines) <= layout for layout in fitting)
        proved = [m for m in layouts(board, mines, found.clues) if m >= set(found.mines)]
        assert found.safe in always_safe(board, proved)
        return
    proved = layouts(board, clues=found.clues)
    assert found.safe in always_safe(board, proved)
    assert all(set(found.mines) <= layout for layout in proved)
    for fewer in combinations(numbers, len(found.clues) - 1):
        assert not always_safe(board, layouts(board, clues=fewer))


def test_a_search_cut_short_says_so_and_still_gives_a_proof_with_nothing_to_spare(monkeypatch):
    monkeypatch.setattr(proofs, "_MAX_SEARCH_STEPS", 0)
    board = ["#####", "12321"]

    found = ask(board, 3)

    assert not found.is_shortest
    assert found.safe in always_safe(board, layouts(board, clues=found.clues))
    for fewer in combinations(found.clues, len(found.clues) - 1):
        assert found.safe not in always_safe(board, layouts(board, clues=fewer))


def test_a_simple_move_is_found_on_a_board_too_tangled_to_count(monkeypatch):
    monkeypatch.setattr(counting, "MAX_STATES", 10_000)
    board, mines = tangle()

    found = ask(board, mines)

    (row, col), *others = found.clues
    assert (board[row][col], others) == ("0", [])
    assert max(abs(found.safe[0] - row), abs(found.safe[1] - col)) == 1


def test_a_hint_past_the_deadline_is_reported():
    with pytest.raises(OutOfTime):
        hint(["#1#"], 1, seconds=0)
