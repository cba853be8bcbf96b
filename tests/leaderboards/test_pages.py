import pytest

from games.leaderboards import reading
from tests.support.games import account, lost, won
from tests.support.steps import befriend, client_of, rows_of

pytestmark = pytest.mark.django_db

API = "/api/leaderboards/beginner"


def test_no_loss_is_listed_a_tie_goes_to_the_earlier_win_and_all_three_agree(ada, bob, cy, root):
    lost(account("dee"), 300)
    won(ada, 10_000), won(cy, 9500), won(bob, 9500)
    client = client_of(root)

    page = rows_of(client.get("/leaderboards/beginner/").text)
    admin = rows_of(client.get("/admin/games/leader/?difficulty=beginner").text)
    api = [(e["rank"], e["player"], e["time_ms"]) for e in client.get(API).json()["entries"]]

    expected = [["1", "cy", "9.500 s"], ["2", "bob", "9.500 s"], ["3", "ada", "10.000 s"]]
    assert [row[:3] for row in page] == [row[:3] for row in admin] == expected
    assert api == [(1, "cy", 9500), (2, "bob", 9500), (3, "ada", 10_000)]


def test_a_win_that_the_viewer_may_not_see_is_listed_without_its_link(ada, bob, cy):
    befriend(ada, bob)
    game = won(ada, 9000, visibility="friends")
    for viewer, may_see in (ada, True), (bob, True), (cy, False), (None, False):
        client = client_of(viewer)
        page = client.get("/leaderboards/beginner/").text
        assert client.get(API).json()["entries"][0]["game"] == (game.code if may_see else None)
        assert (f"/games/{game.code}/replay/" in page) == (game.code in page) == may_see
        assert rows_of(page)[0][2] == "9.000 s"


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", ["cy", "bob"]),
        ("no_guess=true", ["ada"]),
        ("no_guess=false&period=week", ["cy", "bob"]),
        ("friends=true&period=day", ["bob"]),
        ("flagless=true", ["bob"]),
        ("page=2", []),
    ],
)
def test_the_page_and_the_api_take_the_same_filters(ada, bob, cy, query, names):
    befriend(ada, bob)
    won(ada, 1000, no_guess=True), won(bob, 3000), won(cy, 2000)
    cy.bests.filter(flagless=True).delete()
    client = client_of(ada)

    page = client.get(f"/leaderboards/beginner/?{query}").context["page"]

    assert [entry.player.username for entry in page.lines] == names
    assert [entry["player"] for entry in client.get(f"{API}?{query}").json()["entries"]] == names


def test_your_own_rank_is_shown_when_it_is_off_the_page(ada, bob, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 1)
    won(ada, 9000), won(bob, 5000)
    client = client_of(ada)

    answer = client.get(API).json()

    assert (answer["you"]["rank"], answer["next_page"], len(answer["entries"])) == (2, 2, 1)
    assert "9.000" in client.get("/leaderboards/beginner/").text.partition("<tfoot>")[2]
    assert "<tfoot>" not in client.get("/leaderboards/?page=2").text


@pytest.mark.parametrize("query", ["period=year", "page=0", "page=x", f"page={10**30}"])
def test_a_bad_filter_is_refused_by_name(client, query):
    name = query.partition("=")[0]
    page, answer = client.get(f"/leaderboards/?{query}"), client.get(f"{API}?{query}")
    assert (page.status_code, answer.status_code) == (400, 400)
    assert f"“{name}”" in page.text
    assert name in answer.json()["message"]


def test_only_presets_have_a_leaderboard(client):
    assert client.get("/leaderboards/custom/").status_code == 404
    answer = client.get("/api/leaderboards/custom")
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_the_friends_table_needs_an_account(client):
    assert client.get(f"{API}?friends=true").json()["code"] == "login_required"
    assert client.get("/leaderboards/?friends=true").url.startswith("/accounts/login/")
