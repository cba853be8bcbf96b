from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest

from games.lessons.catalogue import lessons
from games.puzzles.themes import THEMES
from tests.puzzles import checker
from tests.support.puzzles import answer, fetch, ok, right, wrong
from tests.support.visitor import PASSWORD, Visitor, cells_marked


@pytest.fixture
def guest(server):
    return Visitor(server)


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_gives_its_own_puzzles_and_has_a_lesson(guest, theme):
    puzzle = fetch(guest, theme=theme)

    assert checker.theme(puzzle["board"], puzzle["mines"]) == puzzle["theme"] == theme
    assert THEMES[theme].lesson_url.removeprefix("/how-to-play/#") in lessons()


def test_a_puzzle_comes_without_its_answer(guest):
    puzzle = ok(guest.post("/api/puzzles/next"))

    assert puzzle.keys() == {"id", "board", "mines", "theme", "rating", "counts"}
    assert set("".join(puzzle["board"])) <= set("012345678#F")
    assert ok(guest.get(f"/api/puzzles/{puzzle['id']}")) == puzzle
    assert '"safe"' not in guest.get(f"/puzzles/{puzzle['id']}/").text


def test_every_provable_cell_is_right_and_every_other_is_wrong(guest):
    puzzle = fetch(guest, theme="holes")
    safe, mines = checker.certain(puzzle["board"], puzzle["mines"])

    for cell in cells_marked(puzzle["board"], "#F"):
        marking = answer(guest, puzzle, lambda _, cell=cell: cell)

        assert marking["correct"] == (cell in safe)
        if cell in safe | mines and puzzle["board"][cell[0]][cell[1]] == "#":
            assert list(cell) in marking["steps"][-1]["safe" if cell in safe else "mines"]
        assert sorted(map(tuple, marking["safe"])) == sorted(safe)
        assert ("certainly a mine" in marking["sentence"]) == (cell in mines)


@pytest.mark.parametrize(("first", "second", "sign"), [(right, wrong, 1), (wrong, right, -1)])
def test_only_a_first_answer_moves_the_two_ratings(guest, first, second, sign):
    puzzle = fetch(guest, theme="certain-mines")

    one = answer(guest, puzzle, first)
    rated = ok(guest.get(f"/api/puzzles/{puzzle['id']}"))
    two = answer(guest, puzzle, second)

    assert one["counted"] and sign * one["rating_change"] > 0
    assert one["rating"] == 700 + one["rating_change"]
    assert sign * (rated["rating"] - puzzle["rating"]) < 0 and not rated["counts"]
    assert (two["counted"], two["rating"], two["rating_change"]) == (False, one["rating"], 0)
    assert ok(guest.get(f"/api/puzzles/{puzzle['id']}")) == rated


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_two_tabs_at_once_get_different_puzzles_and_one_first_answer(request, database):
    is_alone = database == "sqlite"
    site = (
        request.getfixturevalue("server") if is_alone else request.getfixturevalue("two_servers")[0]
    )
    ada = Visitor(site).sign_up()

    with ThreadPoolExecutor(6) as tabs:
        puzzles = list(tabs.map(lambda _: fetch(ada, theme="1-1"), range(6)))
        markings = list(tabs.map(lambda _: answer(ada, puzzles[0], right), range(6)))
        rushes = list(tabs.map(lambda _: ok(ada.post("/api/rush")), range(6)))

    assert len({puzzle["id"] for puzzle in puzzles}) == 6
    assert sum(marking["counted"] for marking in markings) == 1
    assert {rush["turn"] for rush in rushes} == {1}


def test_what_is_no_answer_is_refused_and_not_counted(guest):
    puzzle = fetch(guest)
    row, col = cells_marked(puzzle["board"], "12345678")[0]
    cells = [(row, col), (-1, 0), (0, 99), (True, 0), ("1", 1), (None, 1)]

    for row, col in cells:
        refused = guest.post(f"/api/puzzles/{puzzle['id']}/answer", json={"row": row, "col": col})
        assert (refused.status_code, refused.json()["code"]) == (400, "bad_request")

    assert answer(guest, puzzle, right)["counted"]
    assert guest.post("/api/puzzles/next", json={"theme": "9-9"}).status_code == 400
    assert guest.post("/api/puzzles/none/answer", json={"row": 0, "col": 0}).status_code == 404
    assert guest.get("/puzzles/%00/").status_code == 404


def test_they_never_run_out_or_come_twice(guest):
    assert len({fetch(guest, theme="1-2")["id"] for _ in range(150)}) == 150


def test_one_that_a_friends_link_led_to_is_not_given_again(server, guest):
    friend = Visitor(server)
    shared = [fetch(friend, theme="subtracting") for _ in range(3)]
    for puzzle in shared:
        answer(guest, puzzle, right)

    given = {fetch(guest, theme="subtracting")["id"] for _ in range(6)}

    assert given.isdisjoint(puzzle["id"] for puzzle in shared)


def test_puzzles_follow_the_players_level(server):
    def ratings_given(choose):
        player = Visitor(server)
        for _ in range(25):
            level = answer(player, fetch(player), choose)["rating"]
        return level, mean(fetch(player)["rating"] for _ in range(20))

    (strong, hard), (weak, easy) = ratings_given(right), ratings_given(wrong)

    assert weak < 700 and easy < 900
    assert strong > 1400 and hard > 1300


def test_a_guests_record_follows_them_into_a_new_account_and_into_an_old_one(server, guest):
    ada = Visitor(server).sign_up()
    answer(ada, fetch(ada, theme="chains"), right)
    puzzles = [fetch(guest, theme="1-1") for _ in range(4)]
    rating = [answer(guest, puzzle, right) for puzzle in puzzles][-1]["rating"]
    ok(guest.send("PUT", "/api/lessons/1-1"))
    ok(ada.send("PUT", "/api/lessons/1-1"))
    ok(guest.send("PUT", "/api/lessons/chording"))

    guest.post("/accounts/login/", data={"username": ada.name, "password": PASSWORD})

    again = answer(ada, puzzles[0], wrong)
    assert (again["counted"], again["solved"], again["rating"]) == (False, 5, rating)
    assert fetch(ada, theme="1-1")["id"] not in {puzzle["id"] for puzzle in puzzles}
    assert ok(ada.get("/api/lessons")) == {"finished": ["chording", "1-1"]}

    newcomer = Visitor(server)
    puzzle = fetch(newcomer)
    rating = answer(newcomer, puzzle, right)["rating"]
    assert answer(newcomer.sign_up(), puzzle, right)["rating"] == rating
