"""What migrations work out, from the first release's rows, for columns that it did not have."""

import json
import re

import pytest

from tests.promises import tour
from tests.promises.caller import Caller
from tests.promises.release import Release
from tests.promises.still_server import StillServer

RELEASE = Release("195207e")
IDS = RELEASE.recorded["ids"]
NAMES = {code: name for name, code in IDS.items()}
ENTRY = "UPDATE games_entry SET {} WHERE game_id = (SELECT id FROM games_game WHERE code = ?)"
# States of that release's which its scene did not reach.
VARIED = [
    ("UPDATE players_player SET default_visibility = 'private' WHERE username IN ('bob', 'mal')",),
    ("UPDATE games_member SET heartbeat_at = '2026-06-10 08:00:00' WHERE id = 1",),
    ("UPDATE games_member SET away_since = '2026-06-10 07:00:00' WHERE id IN (1, 2)",),
    *((ENTRY.format("place = 1, progress = 40"), IDS[game]) for game in ("duel win", "duel loss")),
    (
        "UPDATE games_game SET visibility = 'private' WHERE mode = 'solo'"
        " AND owner_id = (SELECT MIN(id) FROM players_player WHERE is_guest)",
    ),
    *((ENTRY.format("place = 1"), IDS[game]) for game in ("running race", "rival's race")),
]


def upgraded(request, directory, changes=()):
    """On SQLite by starting the server, and on PostgreSQL by restoring a backup."""
    RELEASE.unpack(directory)
    site = StillServer(directory, RELEASE.recorded["now_ms"], SECRET_KEY=RELEASE.secret_key)
    for change in changes:
        site.sql(*change)
    if request.param == "postgresql":
        site.manage("backup", str(directory / "old.zip"))
        site.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        site.manage("restore", str(directory / "old.zip"))
    with site, Caller(site, RELEASE.recorded["cookies"], IDS) as caller:
        yield caller
    assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def stored(request, tmp_path_factory):
    yield from upgraded(request, tmp_path_factory.mktemp("stored"))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def varied(request, tmp_path_factory):
    yield from upgraded(request, tmp_path_factory.mktemp("varied"), VARIED)


def placings(caller):
    rows = caller.server.sql("SELECT code, CAST(g.placing AS text) FROM games_game g")
    return {NAMES[code]: json.loads(placing) for code, placing in rows if placing != "{}"}


def status_for(caller, who, game):
    return caller.take(tour.ask(who, f"GET /api/games/{{{game}}}"))["status"]


def audience_after(caller, who, game):
    caller.take({**tour.move(who, game, "new"), "keep": {"next": ["game"]}})
    return caller.take(tour.ask(who, "GET /api/games/{next}"))["json"]["visibility"]


def test_each_racer_of_a_closed_round_gets_their_place(stored):
    first, second = ({"place": place, "of": 2, "is_shared": False} for place in (1, 2))
    assert placings(stored) == {
        "race win": first,
        "race second": second,
        "duel win": first,
        "duel loss": second,
    }


def test_a_profile_tells_of_an_old_second_place_as_lost(stored):
    rows = re.findall(r"<tr.*?</tr>", stored.browser("cy").get("/players/Çy/").text, re.DOTALL)
    [row] = [row for row in rows if IDS["race second"] in row]
    assert ">Lost<" in row


def test_a_tie_is_shared_and_a_race_that_nobody_ran_has_no_places(varied):
    found = placings(varied)
    assert found["duel win"] == found["duel loss"] == {"place": 1, "of": 2, "is_shared": True}
    assert not found.keys() & {"running race", "rival's race"}


def test_an_audience_that_was_asked_for_binds_the_next_game(stored):
    assert audience_after(stored, "ada", "private loss") == "private"


def test_an_audience_that_followed_from_the_choice_does_not(stored):
    stored.take(tour.ask("dee", "PUT /api/visibility", json={"visibility": "public"}))
    assert audience_after(stored, "dee", "friends' win") == "public"


def test_only_a_shy_players_seats_in_co_op_keep_strangers_out(varied):
    shy = varied.server.sql(
        "SELECT code, username FROM games_seat s JOIN games_game g ON g.id = s.game_id"
        " JOIN players_player p ON p.id = s.player_id WHERE friends_only ORDER BY g.id"
    )
    assert shy == [(IDS["co-op win"], "bob"), (IDS["running co-op"], "bob")]


def test_a_board_that_waited_is_no_wider_than_its_players_choice(varied):
    varied.take(tour.move("mal", "unstarted", "flag", 0, 0))
    assert [status_for(varied, who, "unstarted") for who in ("mal", "stranger")] == [200, 404]
    # Those that were played may have been shared on purpose.
    assert [status_for(varied, "stranger", game) for game in ("paused", "hinted")] == [200, 200]


def test_a_guests_choice_at_the_board_becomes_their_choice(varied):
    choices = "SELECT default_visibility FROM players_player WHERE is_guest ORDER BY id"
    assert varied.server.sql(choices) == [("private",), ("public",)]


def test_a_members_last_visit_is_when_they_were_last_seen(varied):
    visits = varied.server.sql(
        "SELECT id, visited_at = heartbeat_at, visited_at = away_since FROM games_member"
        " WHERE visited_at IS NOT NULL ORDER BY id"
    )
    assert visits == [(1, True, False), (2, None, True)]


def test_a_decision_made_in_held_wins_is_in_the_games_history(stored):
    [(pk,)] = stored.server.sql("SELECT id FROM games_game WHERE code = ?", IDS["disqualified win"])
    admin = stored.browser("root")

    assert "Disqualified." in admin.get(f"/admin/games/game/{pk}/history/").text
    link = f"/admin/games/heldwin/{pk}/change/"
    assert link in admin.get("/admin/").text
    assert admin.get(link).headers["Location"] == f"/admin/games/game/{pk}/change/"


def test_every_account_gets_a_skeleton(stored):
    bare = stored.server.sql("SELECT is_guest FROM players_player WHERE skeleton IS NULL")
    assert bare == [(True,), (True,)]


def test_a_rooms_tally_counts_its_closed_co_op_rounds(varied):
    counted = varied.server.sql(
        "SELECT r.room_id, COUNT(*), SUM(CASE g.status WHEN 'won' THEN 1 ELSE 0 END)"
        " FROM games_round r JOIN games_entry e ON e.round_id = r.id"
        " JOIN games_game g ON g.id = e.game_id"
        " WHERE r.mode = 'coop' AND r.closed_at IS NOT NULL GROUP BY r.room_id"
    )
    stored = "SELECT id, rounds_played, rounds_cleared FROM games_room WHERE rounds_played > 0"

    assert counted
    assert sorted(varied.server.sql(stored)) == sorted(counted)


def test_every_room_but_a_duel_gets_a_code_and_a_screen(stored):
    rooms = stored.server.sql("SELECT is_duel, join_code, screen_key, owner_id FROM games_room")

    assert {(bool(d), len(code or ""), len(key or ""), owner) for d, code, key, owner in rooms} == {
        (False, 6, 16, None),
        (True, 0, 0, None),
    }


def lines_of(caller):
    of_a_line = "player_id, no_guess, flagless, CAST(won_at AS text)"
    times = "beginner_ms, intermediate_ms, expert_ms, missing, time_ms"
    return [
        set(caller.server.sql(f"SELECT {of_a_line}, {columns} FROM {table}"))
        for table, columns in [
            ("games_bestspeed", "difficulty, game_id, speed"),
            ("games_bestsum", times),
        ]
    ]


def test_stored_wins_get_the_speeds_and_sums_that_todays_code_derives(stored):
    filled = lines_of(stored)
    by_time, by_speed, by_sum = (
        stored.browser("stranger").get(f"/api/leaderboards/{table}").json()["entries"]
        for table in ("beginner", "beginner/speed", "sum")
    )
    assert len(by_time) > 1
    assert {line["player"] for line in by_speed} == {line["player"] for line in by_time}
    assert {line["player"]: line["time_ms"] for line in by_time}.items() <= {
        line["player"]: line["times_ms"]["beginner"] for line in by_sum
    }.items()

    rebuild = "[ranking.rebuild(pk) for pk in Player.objects.values_list('pk', flat=True)]"
    stored.server.manage("shell", "-c", f"from games.leaderboards import ranking; {rebuild}")
    assert lines_of(stored) == filled
