import pytest

from tests.promises.comparison import Correction, Withdrawal, differences, faults

WAS = {"rank": 1, "you": None, "entries": [{"player": "ada"}]}


def test_a_field_may_be_added_at_any_depth():
    assert list(differences(WAS, {**WAS, "new": 1, "entries": [{"player": "ada", "new": 1}]})) == []


@pytest.mark.parametrize(
    "now",
    [
        {**WAS, "rank": 2},
        {**WAS, "rank": True},
        {**WAS, "entries": []},
        {**WAS, "entries": [{"player": "ada"}] * 2},
        {**WAS, "entries": [{"name": "ada"}]},
        {"rank": 1, "entries": WAS["entries"]},
    ],
)
def test_no_other_change_passes(now):
    assert len(faults(list(differences(WAS, now)), [])) == 1


def test_a_correction_allows_one_change_and_demands_it():
    corrections = [Correction("*/rank", 1, 2, "It was one too high.")]

    def faults_with(rank):
        return faults(list(differences(WAS, {**WAS, "rank": rank}, "table")), corrections)

    assert faults_with(2) == []
    assert faults_with(1) == ["*/rank is listed as corrected, but did not change in that way"]
    assert "table/rank was 1, and is 3" in faults_with(3)


@pytest.mark.parametrize(("now", "passes"), [(["b"], True), ([], False), (["c"], False)])
def test_a_withdrawal_allows_only_its_games_to_go(now, passes):
    found = list(differences(["a", "b"], now, "lobby"))

    assert (faults(found, [Withdrawal("lobby", ("a",), "It was private.")]) == []) == passes
