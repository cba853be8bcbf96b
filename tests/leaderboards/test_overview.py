"""The overview, and the pages, routes and admin of the 3BV/s and of the sum."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.players.models import Block
from tests.leaderboards.wins import all_three, recorded
from tests.support.games import account
from tests.support.steps import befriend, client_of, rows_of

pytestmark = pytest.mark.django_db

ADMIN = "/admin/games/leader/"
TABLES = ["beginner/speed", "sum"]


def cards(viewer=None):
    html = client_of(viewer).get("/leaderboards/").text
    found = re.findall(r'<section class="card[^>]*"(\w+)">(.*?)</section>', html, re.S)
    hidden = r'<span class="visually-hidden">.*?</span>|<h2.*?</h2>|Full table'
    return {name: " ".join(strip_tags(re.sub(hidden, "", card)).split()) for name, card in found}


def test_with_no_wins_every_card_invites_the_first():
    found = cards()
    assert list(found) == ["beginner", "intermediate", "expert", "sum"]
    assert all(card.startswith("First place is free.") for card in found.values())


def test_newcomers_no_guess_wins_are_shown_apart_and_before_an_empty_list(ada, bob, cy):
    recorded(ada, 9000, no_guess=True), recorded(ada, 80_000, "intermediate", no_guess=True)
    recorded(bob, 8000, no_guess=True), recorded(cy, 8500)

    found = cards(ada)

    assert found["beginner"] == "Standard 1 cy 8.500 s No guessing 1 bob 8.000 s 2 ada 9.000 s"
    assert found["intermediate"] == "No guessing 1 ada 80.000 s Standard First place is free"
    assert found["sum"].partition("No guessing ")[2] == (
        "ada Needs Expert bob Needs two boards Nobody has all three yet, so first place is free."
        " A no-guess win on Expert completes your sum."
    )
    assert "No-guess wins on Intermediate and Expert complete your sum." in cards(bob)["sum"]
    assert "your sum" not in cards()["sum"]


def test_a_viewer_below_the_leaders_sees_their_own_figures(ada):
    for number in range(6):
        all_three(account(f"p{number}"), 1000, 2000, 3000 + number)
    all_three(ada, 5000, 6000, 7000)

    found = cards(ada)

    assert "5 p4 3.004 s … ada 7.000 s No guessing" in found["expert"]
    assert "5 p4 6.004 s … ada 18.000 s No guessing" in found["sum"]


@pytest.mark.parametrize("query", ["period=all", "no_guess=false", "flagless=", "page=1"])
def test_the_bare_address_with_a_filter_is_still_beginners_table(ada, client, query):
    recorded(ada, 9000)
    page = client.get(f"/leaderboards/?{query}").text
    assert rows_of(page)[0][:4] == ["1", "ada", "9.000 s", "2.22"]
    assert re.search(r'href="/leaderboards/beginner/[^"]*"[^>]*>Standard<', page)


@pytest.mark.parametrize("start", ["", "?period=week&friends=true", "sum/?flagless=true&page=2"])
def test_every_link_between_the_tables_leads_to_one(ada, start):
    client, queue = client_of(ada), [f"/leaderboards/{start}"]
    for depth in range(2):
        for path in list(queue):
            page = client.get(path)
            assert page.status_code == 200, path
            links = re.findall(r'href="(/leaderboards/[^"]*)"', page.text)
            queue += [] if depth else sorted(set(map(unescape, links)))
    assert len(queue) > 10


def test_the_page_the_api_and_the_admin_agree_on_speeds(ada, bob, root):
    recorded(ada, 4000, bbbv=6), recorded(bob, 5000, bbbv=10)
    best, client = recorded(ada, 10_000, bbbv=30), client_of(root)

    page = rows_of(client.get("/leaderboards/beginner/speed/").text)
    admin = rows_of(client.get(f"{ADMIN}?by=speed").text)
    api = client_of(ada).get("/api/leaderboards/beginner/speed").json()

    assert [row[:3] for row in page] == [["1", "ada", "3.00"], ["2", "bob", "2.00"]]
    assert [[*row[:2], row[5]] for row in admin] == [row[:3] for row in page]
    assert api["you"] == api["entries"][0]
    assert api["you"] | {"won_at": None} == {
        **{"rank": 1, "player": "ada", "bbbv_per_second": 3, "won_at": None},
        **{"game": best.code, "bbbv": 30, "time_ms": 10_000},
    }
    assert rows_of(client.get(ADMIN).text)[0][2] == "4.000 s"


def test_the_page_the_api_and_the_admin_agree_on_sums(ada, bob, root):
    all_three(ada, 1000, 2000, 3000), recorded(bob, 500, "expert")
    client = client_of(root)

    page = rows_of(client.get("/leaderboards/sum/").text)
    admin = rows_of(client.get(f"{ADMIN}?difficulty=sum").text)
    api = client_of(bob).get("/api/leaderboards/sum").json()

    assert page[0] == admin[0][:6] == ["1", "ada", "6.000 s", "1.000 s", "2.000 s", "3.000 s"]
    assert page[1][:2] == admin[1][:2] == ["Unranked", "bob"]
    assert [(line["rank"], line["time_ms"]) for line in api["entries"]] == [(1, 6000), (None, None)]
    assert api["you"]["times_ms"] == {"beginner": None, "intermediate": None, "expert": 500}


def test_a_win_that_the_viewer_may_not_see_gives_only_the_figure_that_ranks_it(ada, bob, cy):
    blocked = account("dee")
    befriend(ada, bob)
    Block.objects.create(blocker=ada, blocked=blocked)
    game = recorded(ada, 12_345, bbbv=37, visibility="friends")
    public = recorded(ada, 23_456, "expert")

    for viewer, may_see in (ada, True), (bob, True), (cy, False), (None, False):
        client = client_of(viewer)
        page = client.get("/leaderboards/beginner/speed/").text
        [line] = client.get("/api/leaderboards/beginner/speed").json()["entries"]
        assert rows_of(page)[0][2] == "3.00"
        assert (game.code in page) == ("12.345" in page) == may_see
        assert (game.code in client.get("/leaderboards/").text) == may_see
        shown = [line["game"], line["bbbv"], line["time_ms"]]
        assert shown == ([game.code, 37, 12_345] if may_see else [None] * 3)
    for path in "/leaderboards/", "/leaderboards/expert/speed/", "/api/leaderboards/expert/speed":
        assert [public.code in client_of(v).get(path).text for v in (cy, blocked)] == [True, False]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("period=all", ["cy", "bob"]),
        ("no_guess=true", ["ada"]),
        ("friends=true", ["bob"]),
        ("flagless=true", ["cy"]),
        ("page=2", []),
    ],
)
def test_they_take_the_filters_of_the_times(ada, bob, cy, table, query, names):
    befriend(ada, bob)
    all_three(ada, 1, 1, 1, no_guess=True), all_three(bob, 3, 3, 3)
    all_three(cy, 2, 2, 2, flagless=True)
    client = client_of(ada)

    page = client.get(f"/leaderboards/{table}/?{query}").context["page"]
    entries = client.get(f"/api/leaderboards/{table}?{query}").json()["entries"]

    assert [line.player.username for line in page.lines] == [e["player"] for e in entries] == names


@pytest.mark.parametrize("table", TABLES)
def test_they_have_no_shorter_period_and_friends_need_an_account(client, table):
    page, api = f"/leaderboards/{table}/", f"/api/leaderboards/{table}"
    assert [client.get(f"{path}?period=week").status_code for path in (page, api)] == [400, 400]
    assert "all time only" in client.get(f"{page}?period=week").text
    assert client.get(f"{api}?friends=true").json()["code"] == "login_required"
    assert client.get(f"{page}?friends=true").url.startswith("/accounts/login/")


def test_only_the_classic_boards_have_a_table_of_speeds(root):
    client = client_of(root)
    answer = client.get("/api/leaderboards/easy/speed")
    assert (answer.status_code, "beginner, intermediate, expert." in answer.text) == (404, True)
    assert client.get("/leaderboards/easy/speed/").status_code == 404
    assert client.get(f"{ADMIN}?difficulty=easy&by=speed").status_code == 404
    assert client.get(f"{ADMIN}?by=luck").status_code == 400


def test_an_empty_table_leads_to_the_other_way_of_dealing_if_that_has_lines(ada, client):
    recorded(ada, 9000, no_guess=True)
    pages = [client.get(f"/leaderboards/{key}/").text for key in ("beginner", "expert")]
    assert ["See the no-guess table" in page for page in pages] == [True, False]
