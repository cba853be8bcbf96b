import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.puzzles import checker
from tests.support import daily
from tests.support.boards import FORCED, NEEDLESS, PROVABLE, lose, reviewed
from tests.support.programs import wait_until
from tests.support.puzzles import answer, fetch, ok, right, wrong
from tests.support.rooms import Party, at_go
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor, cells_marked

OPENED = ["#####", "11211", "00000", "00000", "00000"]


@pytest.fixture
def ada(server):
    return Visitor(server).sign_up()


def ask(visitor, game=None):
    return visitor.post("/api/mistakes/next", json={"game": game and game["id"]})


def refusal(response):
    return response.status_code, response.json()["code"]


def wait_for_reviews(server):
    unreviewed = "SELECT 1 FROM games_game WHERE review_due_at IS NOT NULL"
    wait_until(lambda: not server.sql(unreviewed), what="the reviews")


def has_weak_spots(visitor):
    return "Patterns to work on" in visitor.get(f"/players/{visitor.name}/").text


def test_an_avoidable_loss_is_the_position_before_its_last_click(ada):
    lose(ada, FORCED)
    game, _ = lose(ada, PROVABLE)

    puzzle = ok(ask(ada))

    assert (puzzle["board"], puzzle["mines"], puzzle["game"]) == (OPENED, 2, game["id"])
    assert puzzle["theme"] == checker.theme(OPENED, 2) == "1-1"
    assert ok(ask(ada)) == ok(ask(ada, game)) == puzzle
    marking = answer(ada, puzzle, right)
    assert (marking["counted"], marking["comes_back_at"], marking["rating"]) == (True, None, 700)
    assert refusal(ask(ada)) == (404, "no_mistakes")


def test_a_retry_that_ends_on_the_same_mine_is_no_second_puzzle(ada):
    game, _ = lose(ada, PROVABLE)
    with ada.join(ok(ada.post(f"/api/games/{game['id']}/retry", json={}))) as socket:
        socket.move("reveal", *PROVABLE.fatal)
        reviewed(socket)

    answer(ada, ok(ask(ada)), right)

    assert refusal(ask(ada)) == (404, "no_mistakes")


def test_only_the_flags_that_a_number_proves_are_kept(ada):
    game = ada.game_on(*NEEDLESS.layout)
    with ada.join(game) as socket:
        for move in ("reveal", 4, 0), ("flag", 4, 2), ("flag", 0, 4), ("reveal", 0, 0):
            socket.move(*move)
        reviewed(socket)

    assert cells_marked(ok(ask(ada))["board"], "F") == [(4, 2)]


def test_a_missed_one_comes_back_a_day_later_and_not_sooner(ada):
    game, _ = lose(ada, PROVABLE)
    puzzle = ok(ask(ada))

    missed, second = answer(ada, puzzle, wrong), answer(ada, puzzle, right)

    assert missed["counted"] and not second["counted"]
    assert second["comes_back_at"] == missed["comes_back_at"] is not None
    assert refusal(ask(ada)) == (404, "no_mistakes")
    assert not ok(ask(ada, game))["counts"]
    for hours, status in (23, 404), (2, 200):
        earlier = "UPDATE puzzles_mistake SET due_at = datetime(due_at, ?) WHERE code = ?"
        ada.server.sql(earlier, f"-{hours} hours", puzzle["id"])
        assert ask(ada).status_code == status
    assert answer(ada, puzzle, right)["comes_back_at"] is None


def test_nobody_else_sees_it_or_the_patterns(server, ada):
    game, _ = lose(ada, PROVABLE)
    puzzle, bob = ok(ask(ada)), Visitor(server).sign_up()
    path = f"/puzzles/{puzzle['id']}"

    for other in bob, Visitor(server):
        assert other.get(f"/api{path}").status_code == other.get(f"{path}/").status_code == 404
        assert other.post(f"/api{path}/answer", json={"row": 0, "col": 0}).status_code == 404
        assert "Patterns to work on" not in other.get(f"/players/{ada.name}/").text
    assert refusal(ask(bob, game)) == (403, "not_a_player")
    assert has_weak_spots(ada)


def test_a_forced_guess_and_a_running_game_make_no_puzzle(ada):
    assert refusal(ask(ada, lose(ada, FORCED)[0])) == (409, "nothing_to_solve")
    assert refusal(ask(ada, ada.new_game())) == (409, "nothing_to_solve")
    assert not has_weak_spots(ada)


def test_todays_daily_and_its_copies_wait_for_midnight(tmp_path):
    with Server(tmp_path) as server:
        ada = Visitor(server).sign_up()
        game = daily.lose(ada)
        copy = ok(ada.post(f"/api/games/{game['id']}/retry", json={}))
        with ada.join(copy) as socket:
            socket.move("reveal", *cells_marked(server.layout(copy["id"]), "*")[0])
        wait_for_reviews(server)

        assert refusal(ask(ada, game)) == refusal(ask(ada, copy)) == (409, "sealed")
        assert refusal(ask(ada)) == (404, "no_mistakes")
        assert not has_weak_spots(ada)

        daily.pass_midnight(server)

        assert ok(ask(ada))["game"] == copy["id"]
        assert ok(ask(ada, game))["game"] == game["id"]
        assert has_weak_spots(ada)


def test_a_race_waits_until_everybody_has_finished(server, ada):
    race = Party(ada, Visitor(server), mode="race", no_guess=True)
    game, _ = race.start()
    with ada.join(game) as socket:
        mine = cells_marked(server.layout(game["id"]), "*")[0]
        assert at_go(socket).move("reveal", *mine)["status"] == "lost"
    wait_for_reviews(server)

    assert refusal(ask(ada, game)) == (409, "sealed")
    assert refusal(ask(ada)) == (404, "no_mistakes")
    assert not has_weak_spots(ada)

    race.do("POST", "/end")

    assert ok(ask(ada))["game"] == game["id"]


def test_the_profile_puts_first_the_pattern_that_cost_most_games(ada):
    for scene in NEEDLESS, PROVABLE, PROVABLE, FORCED:
        lose(ada, scene)

    page = ada.get(f"/players/{ada.name}/").text

    listed = re.findall(r'href="/how-to-play/#([\w-]+)">[^<]+</a> (\d) game', page)
    assert listed == [("1-2", "2"), ("subtracting", "1")]


def test_the_download_has_first_answers_and_mistakes(ada):
    game, _ = lose(ada, PROVABLE)
    mistake, rated = ok(ask(ada)), fetch(ada, theme="1-2")
    answer(ada, rated, wrong)
    answer(ada, mistake, right)

    archive = ZipFile(BytesIO(ada.get("/accounts/data.zip").content))

    assert archive.read("puzzles.csv").decode().splitlines() == [
        "puzzle,theme,solved,game",
        f"{rated['id']},1-2,False,",
        f"{mistake['id']},1-1,True,{game['id']}",
    ]
    assert json.loads(archive.read("account.json"))["puzzles"]["missed"] == 1


def test_mistakes_follow_a_guest_and_go_with_a_deleted_account(server, ada):
    guest = Visitor(server)
    lose(guest, PROVABLE)
    puzzle = ok(ask(guest))

    guest.post("/accounts/login/", data={"username": ada.name, "password": PASSWORD})

    assert wait_until(lambda: ask(ada).is_success) and ok(ask(ada)) == puzzle
    ada.post("/accounts/delete/", data={"password": PASSWORD})
    stored = "SELECT 1 FROM puzzles_mistake WHERE code = ?"
    wait_until(lambda: not server.sql(stored, puzzle["id"]), what="the mistake to go")
