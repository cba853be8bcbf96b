import pytest

from tests.support.boards import FORCED, NEEDLESS, PROVABLE, lose
from tests.support.visitor import Visitor


@pytest.mark.parametrize(
    ("scene", "cell", "mark"), [(PROVABLE, "cell", "mines"), (NEEDLESS, "safe", "safe")]
)
def test_an_avoidable_loss_is_explained_to_whoever_may_see_it(server, scene, cell, mark):
    game, result = lose(Visitor(server), scene)

    found = Visitor(server).get(f"/api/games/{game['id']}/explanation").json()

    assert result["verdict"][cell] in found["steps"][-1][mark]
    assert set("".join(found["board"])) <= set("#012345678")


def test_a_forced_guess_a_running_game_and_a_private_one_are_not(server):
    owner = Visitor(server)
    games = lose(owner, FORCED)[0], owner.new_game(), lose(owner, PROVABLE, visibility="private")[0]

    answers = [Visitor(server).get(f"/api/games/{game['id']}/explanation") for game in games]

    assert [each.json()["code"] for each in answers] == [
        "nothing_to_explain",
        "game_running",
        "not_found",
    ]


def test_a_retry_that_names_no_move_begins_before_the_last(server):
    owner = Visitor(server)
    game, _ = lose(owner, PROVABLE)

    copy = owner.post(f"/api/games/{game['id']}/retry", json={}).json()

    assert owner.get(f"/api/games/{copy['id']}").json()["board"][:2] == ["#####", "11211"]
