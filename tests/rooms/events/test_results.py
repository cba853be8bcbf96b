"""What a room keeps: events' pages, the CSV, the season's table and its earlier rounds."""

import csv
import re

import pytest

from games.accounts import deletion
from games.models import Event, Room
from tests.support.clubs import Club, Person, code_of, tick
from tests.support.steps import client_of, log_in, rows_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(ada):
    return Club(ada, "=A1", "<b>B</b>").watch_only()


def series(club, *orders):
    club.plan("series", rounds=len(orders))
    for order in orders:
        club.race(*order)
        club.end_the_break()


def page(club, path, by=None):
    return (by or club.owner).client.get(club.link["url"] + path)


def links_in(response, pattern):
    return re.findall(f'href="({pattern})"', response.text)


def test_an_events_page_leads_to_every_round_and_every_replay(club):
    a, b = club.guests
    series(club, (a, b), (a,))

    shown = page(club, "events/1/", by=b)

    assert rows_of(shown.text) == [
        ["1", "=A1 (guest)", "4", "1st, 10.000 s", "1st, 10.000 s"],
        ["2", "&lt;b&gt;B&lt;/b&gt; (guest)", "1", "2nd, 11.000 s", "2nd"],
    ]
    links = links_in(shown, r"/games/\w+/replay/|/rooms/\w+/rounds/\d+/")
    assert [b.client.get(link).status_code for link in links] == [200] * 6
    assert "On equal points" in shown.text


def test_an_earlier_rounds_replay_still_leads_to_the_next_round(club):
    a, _ = club.guests
    club.plan("series", rounds=3)
    first = club.game_of(a)
    club.race(a)
    club.end_the_break()

    assert "back-to-room" in a.client.get(f"/games/{first.code}/replay/").text


def test_the_csv_has_each_round_and_no_formula(club):
    a, b = club.guests
    series(club, (a, b), (a,))

    header, *rows = csv.reader(page(club, "events/1/results.csv").text.splitlines())

    assert header[0] == "\ufeffplace"
    assert header[-2:] == ["round_2_place", "round_2_time_ms"]
    assert [[row[1], *row[3:]] for row in rows] == [
        ["'=A1 (guest)", "4", "2", "1", "10000", "1", "10000"],
        ["<b>B</b> (guest)", "1", "1", "2", "11000", "2", ""],
    ]


def test_an_arenas_page_has_each_board(club):
    a, _ = club.guests
    club.plan("arena", minutes=1)
    tick()
    won = club.clear(a)
    tick()
    club.hit_a_mine(a)
    club.run_out_the_clock()

    rows = rows_of(page(club, "events/1/").text)

    assert [row[3] for row in rows] == [f"{won.bbbv} Mine", "Unfinished"]


@pytest.mark.parametrize(
    "path", ["events/", "events/1/", "events/1/results.csv", "table/", "rounds/"]
)
def test_results_are_for_members(club, path):
    series(club, ())

    assert page(club, path, by=club.guests[0]).status_code == 200
    assert page(club, path, by=Person()).status_code == 404


def test_the_table_adds_up_the_seasons_finished_events(club):
    a, b = club.guests
    series(club, (b,))
    for _ in range(2):
        club.do("POST", "/season")
    series(club, (a,))
    series(club, (a,))
    club.plan("series", rounds=2)
    club.race(b)
    club.do("DELETE", "/events/4")

    now, before = (rows_of(page(club, f"table/{query}").text) for query in ("", "?season=1"))

    assert [row[2:] for row in now] == [["4", "2", "2"], ["2", "0", "2"]]
    assert (now[0][1], before[0][1][:4], club.room.season) == ("=A1 (guest)", "&lt;", 2)
    assert code_of(club.try_to("POST", "/season", by=a)) == (403, "not_the_owner")


def test_a_finished_event_follows_a_login_and_outlives_a_deletion(club, bob):
    a, b = club.guests
    series(club, (a, b))

    log_in(b.client, bob.username)
    deletion.delete(a.player)

    assert club.table() == [("Deleted player", 2), ("bob", 1)]
    assert [row[1] for row in rows_of(page(club, "table/").text)] == ["bob"]


def test_round_one_is_in_reach_after_round_two(club):
    for _ in range(2):
        club.do("POST", "/start")
        club.race(*club.guests)

    links = links_in(page(club, "rounds/"), r"/rooms/\w+/rounds/\d+/")

    assert [link[-2] for link in links] == ["2", "1"]


def test_a_large_rounds_replays_come_sixteen_to_a_page(club):
    for number in range(16):
        club.admit(f"racer {number}")
    series(club, ())

    pages = (page(club, f"rounds/1/?page={number}") for number in (1, 2))

    assert [each.text.count("data-game=") for each in pages] == [16, 2]


def test_an_admin_sees_and_closes_events_and_rooms(club, root):
    club.plan("series", rounds=2, name="<i>Cup</i>")
    admin = client_of(root)

    def close(model, **confirmation):
        path = f"/admin/games/{model._meta.model_name}/"
        assert admin.get(f"{path}?q=a").status_code == 200
        assert "<b>" not in admin.get(f"{path}{model.objects.get().pk}/change/").text
        form = {"action": "close", "_selected_action": model.objects.get().pk, **confirmation}
        return admin.post(path, form)

    assert "Are you sure?" in close(Event).text
    assert club.event()["status"] == "running"
    close(Event, confirmed="yes")
    assert club.event()["status"] == "cancelled"
    close(Room, confirmed="yes")
    assert club.try_to("GET").status_code == 404
    assert admin.get("/admin/").status_code == 200


def test_staff_who_may_only_look_cannot_close_a_room(club, bob):
    bob.is_staff = True
    bob.save()
    bob.user_permissions.set(bob.user_permissions.model.objects.filter(codename="view_room"))
    form = {"action": "close", "_selected_action": club.room.pk, "confirmed": "yes"}

    client_of(bob).post("/admin/games/room/", form)

    assert Room.objects.exists()
