import json
import pickle
from math import prod
from random import Random

import pytest

from games.engine.dealing import deal
from games.engine.difficulty import PRESETS
from games.engine.grid import each
from games.engine.layout import Layout
from games.engine.picture import picture
from games.engine.rules import fold, play
from games.engine.state import Action, Kind, State
from games.solver import OutOfTime, hint, probabilities, review, reviews


def game(lines, lives=1):
    layout = Layout.from_lines(lines)
    return State(layout.grid, layout.mines.bit_count(), lives, layout)


def moves(*cells):
    """A bare cell is a reveal."""
    return [cell if isinstance(cell, Action) else Action(Kind.REVEAL, cell) for cell in cells]


def looked_back(start, *cells):
    return review(start, moves(*cells), seconds=120).as_message()


def test_a_provable_mine_comes_with_its_clues():
    assert looked_back(game(["..*..*"]), 0, 2) == {
        "verdict": {
            "kind": "provable",
            "move": 1,
            "cell": [0, 2],
            "clues": [[0, 1]],
            "safe": None,
            "risk": 1.0,
            "best_risk": 1 / 3,
            "best_cell": [0, 3],
            "sentence": "That mine was provable from one number.",
        },
        "luck": None,
    }


def test_a_verdict_does_not_call_a_blank_cell_a_number():
    # The flag stops the flood. A blank cell proves it safe, so a 1 has one place left.
    start, flag = game(["..*", "...", "..."]), Action(Kind.FLAG, 5)
    verdict = looked_back(start, flag, 6, 2)["verdict"]

    assert verdict["sentence"] == "That mine was provable from one number and one blank cell."


def test_a_needless_guess_comes_with_the_safe_cell():
    verdict = looked_back(game(["..*...*"]), 0, 3, 6)["verdict"]

    assert (verdict["kind"], verdict["move"]) == ("safe_cell_existed", 2)
    assert (verdict["safe"], verdict["clues"]) == ([0, 4], [[0, 1], [0, 3]])
    assert (verdict["risk"], verdict["best_risk"]) == (0.5, 0)


def test_a_forced_guess_comes_with_its_odds_and_the_best():
    verdict = looked_back(game(["*.....*"]), 1, 0)["verdict"]

    assert (verdict["kind"], verdict["safe"], verdict["clues"]) == ("forced_guess", None, [])
    assert (verdict["risk"], verdict["best_risk"], verdict["best_cell"]) == (0.5, 0.25, [0, 3])
    assert verdict["sentence"].endswith("Your risk was 50%; the safest cell's was 25%.")


def test_a_fatal_chord_is_judged_by_the_mine_it_hit_and_not_by_the_flag():
    verdict = looked_back(game(["*.."]), 1, Action(Kind.FLAG, 2), Action(Kind.CHORD, 1))["verdict"]

    assert (verdict["kind"], verdict["move"], verdict["cell"]) == ("forced_guess", 2, [0, 0])
    assert verdict["risk"] == 0.5
    assert verdict["sentence"].startswith("You chorded beside a wrong flag.")


def test_with_several_lives_the_last_mine_is_judged_knowing_the_earlier_ones():
    verdict = looked_back(game(["*..*"], lives=2), 1, 0, 3)["verdict"]

    assert (verdict["kind"], verdict["move"], verdict["cell"]) == ("provable", 2, [0, 3])
    assert "the mine count" in verdict["sentence"]


def test_the_first_click_is_no_guess():
    message = looked_back(game(["..*"]), 0)

    assert message["verdict"] is None
    assert (message["luck"]["guesses"], message["luck"]["chance"]) == (0, 1)


def test_after_a_given_opening_the_first_click_can_be_a_guess():
    start = fold(game(["*.."]), moves(1))

    assert looked_back(start, 2)["luck"] == {
        "guesses": 1,
        "chance": 0.5,
        "sentence": "You survived one guess. The chance of that was 50%.",
    }


def test_a_chord_on_a_hunch_is_one_guess_at_the_odds_of_all_its_cells():
    luck = looked_back(game(["*.", ".."]), 3, Action(Kind.FLAG, 0), Action(Kind.CHORD, 3))["luck"]

    assert (luck["guesses"], luck["chance"]) == (1, pytest.approx(1 / 3))


def test_a_life_lost_is_not_luck():
    luck = looked_back(game(["*.."], lives=2), 1, 0, 2)["luck"]

    assert (luck["guesses"], luck["chance"]) == (0, 1)


def test_an_abandoned_game_has_no_verdict_and_no_luck():
    assert looked_back(game(["*.."]), 1, Action(Kind.ABANDON)) == {"verdict": None, "luck": None}


@pytest.mark.parametrize("seed", range(10))
def test_luck_equals_counting_afresh_before_every_click(seed):
    random, difficulty = Random(seed), PRESETS["dense-beginner-1"]
    layout = deal(difficulty, 0, random)
    start = game(layout.to_lines())
    clicks, chances, state = [0], [], fold(start, moves(0))
    while not state.ended:
        near = state.grid.spread(state.opened) & layout.safe & state.closed
        clicks.append(random.choice(list(each(near or layout.safe & state.closed))))
        row, col = state.grid.position(clicks[-1])
        if risk := probabilities(picture(state), state.mines, seconds=120)[row][col]:
            chances.append(1 - risk)
        state = play(state, *moves(clicks[-1])).state

    luck = looked_back(start, *clicks)["luck"]

    assert luck["guesses"] == len(chances)
    assert luck["chance"] == pytest.approx(prod(chances), rel=1e-9, abs=0)


def test_a_win_by_simple_rules_is_reviewed_without_counting(monkeypatch):
    monkeypatch.delattr(reviews, "solve")

    assert looked_back(game([".*.*.", ".....", "....."]), 12, 0, 2, 4)["luck"]["guesses"] == 0


def test_a_review_past_the_deadline_is_reported():
    with pytest.raises(OutOfTime):
        review(game(["*.."]), moves(1, 0), seconds=0)


def test_results_cross_a_process_boundary_and_the_wire():
    results = [review(game(["*.."]), moves(1, last), seconds=120) for last in (0, 2)]
    results += [hint(board, 1, seconds=120) for board in (["#1#"], ["X1#"])]

    for result in results:
        message = pickle.loads(pickle.dumps(result)).as_message()
        assert json.loads(json.dumps(message)) == result.as_message()
