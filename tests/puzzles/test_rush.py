from statistics import mean

import pytest

from games.puzzles.themes import THEMES
from tests.puzzles import checker
from tests.support.puzzles import answer, answer_in_rush, fetch, ok, right, wrong
from tests.support.visitor import PASSWORD, Visitor


@pytest.fixture
def ada(server):
    return Visitor(server).sign_up()


def run_out_of_time(visitor):
    visitor.server.sql(
        "UPDATE puzzles_rush SET ends_at = datetime('now', '-1 second')"
        " WHERE player_id = (SELECT id FROM players_player WHERE username = ?)",
        visitor.name,
    )


def rush_to(visitor, score):
    rush = ok(visitor.post("/api/rush"))
    for _ in range(score):
        rush = answer_in_rush(visitor, rush, right)
    return rush


def test_it_lasts_three_minutes_and_asking_twice_begins_one(ada):
    assert ada.get("/api/rush").status_code == 404

    first, second = ok(ada.post("/api/rush")), ok(ada.post("/api/rush"))

    assert 150_000 < second["left_ms"] <= first["left_ms"] <= 180_000
    assert (second["turn"], second["puzzle"]) == (first["turn"], first["puzzle"])
    assert first["puzzle"].keys() == {"board", "mines"}


def test_the_third_miss_ends_it_and_the_rating_is_untouched(ada):
    rush = rush_to(ada, 2)
    for misses in 1, 2, 3:
        assert rush["puzzle"]
        rush = answer_in_rush(ada, rush, wrong)
        assert (rush["misses"], rush["last"]["correct"]) == (misses, False)

    assert (rush["puzzle"], rush["left_ms"], rush["score"]) == (None, 0, 2)
    marking = answer(ada, fetch(ada), right)
    assert (marking["rating"] - marking["rating_change"], marking["solved"]) == (700, 1)


def test_an_answer_that_is_late_or_sent_again_changes_nothing(ada):
    first = ok(ada.post("/api/rush"))
    second = answer_in_rush(ada, first, right)

    again = answer_in_rush(ada, first, right)
    run_out_of_time(ada)
    late = answer_in_rush(ada, second, right)

    assert (again["score"], again["puzzle"], "last" in again) == (1, second["puzzle"], False)
    assert (late["score"], late["puzzle"], "last" in late) == (1, None, False)


def test_a_stale_tab_neither_answers_nor_ends_the_next_rush(ada):
    old = ok(ada.post("/api/rush"))
    assert ok(ada.post("/api/rush/end", json={"turn": old["turn"]}))["puzzle"] is None
    new = ok(ada.post("/api/rush"))

    answer_in_rush(ada, old, wrong)
    after = ok(ada.post("/api/rush/end", json={"turn": old["turn"]}))

    assert (after["puzzle"], after["misses"]) == (new["puzzle"], 0)


def test_the_best_stands_for_somebody_who_walks_away_and_only_more_beats_it(ada):
    for score, best, is_new in (2, 2, True), (1, 2, False), (2, 2, False), (3, 3, True):
        rush_to(ada, score)
        run_out_of_time(ada)
        rush = ok(ada.get("/api/rush"))

        assert (rush["score"], rush["best"], rush["is_new_best"]) == (score, best, is_new)
    assert "Your best: <strong>3</strong>" in ada.get("/puzzles/rush/").text


def test_a_guests_rush_goes_on_after_a_login(server, ada):
    rush_to(ada, 3)
    run_out_of_time(ada)
    guest = Visitor(server)
    rush = rush_to(guest, 1)

    guest.post("/accounts/login/", data={"username": ada.name, "password": PASSWORD})

    rush = answer_in_rush(guest, rush, right)
    assert (rush["score"], rush["best"], rush["is_new_best"]) == (2, 3, False)


def test_the_puzzles_grow_harder(ada):
    rush, points = ok(ada.post("/api/rush")), []
    for _ in range(30):
        points.append(THEMES[checker.theme(**rush["puzzle"])].points)
        rush = answer_in_rush(ada, rush, right)

    assert mean(points[:5]) < 900 < 1250 < mean(points[-5:])
