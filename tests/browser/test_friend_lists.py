"""The friends page as it changes under its reader, and long lists of friends."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SMALL_PHONE, assert_accessible, fits_the_width, follow
from tests.support.rooms import Party
from tests.support.visitor import Visitor, unique_name

COUNT_BLURS = "() => { window.blurs = 0; addEventListener('focusout', () => { blurs += 1; }); }"


@pytest.fixture
def trio(server):
    """A viewer, and two friends in the order of their names."""
    ada, bob, cy = (Visitor(server).sign_up(unique_name(name)) for name in ("ada", "bob", "çy+"))
    ada.befriend(bob), ada.befriend(cy)
    return ada, bob, cy


def begin_a_game(visitor):
    with visitor.join(game := visitor.new_game(difficulty="expert")) as playing:
        playing.move("reveal", 0, 0)
    return game


def hide(visitor, game):
    visitor.send("PATCH", f"/api/games/{game['id']}", json={"visibility": "private"})


def names(page):
    return page.locator("#friends-list li .person")


def test_changes_come_without_a_request_and_leave_the_focus_alone(new_page, trio):
    ada, bob, cy = trio
    page, requests = new_page(ada), []
    page.goto("/friends/")
    remove = page.get_by_role("button", name=f"Remove {cy.name}")
    remove.focus()
    page.evaluate(COUNT_BLURS)
    page.on("request", lambda request: requests.append(request.url))

    game = begin_a_game(cy)
    expect(names(page)).to_have_text([cy.name, bob.name])
    expect(page.get_by_text("Playing Expert")).to_be_visible()
    hide(cy, game)
    expect(names(page)).to_have_text([bob.name, cy.name])

    expect(remove).to_be_focused()
    assert page.evaluate("blurs") == 0
    assert [url for url in requests if "/static/" not in url] == []


def test_the_focus_moves_to_something_harmless_when_its_control_goes(new_page, trio):
    ada, bob, _ = trio
    game = begin_a_game(bob)
    page = new_page(ada)
    page.goto("/friends/")
    page.get_by_role("link", name=f"Watch {bob.name}").focus()

    hide(bob, game)
    expect(page.get_by_role("link", name=bob.name, exact=True)).to_be_focused()
    bob.send("DELETE", f"/api/friends/{ada.name}")
    expect(page.get_by_role("heading", name="Your friends")).to_be_focused()


def test_a_click_aimed_at_one_friend_does_not_hit_another_who_takes_the_place(new_page, trio):
    ada, bob, cy = trio
    page = new_page(ada)
    page.add_init_script("performance.now = () => 0")  # However slow the machine, no time passes.
    page.goto("/friends/")
    box = page.get_by_role("button", name=f"Remove {bob.name}").bounding_box()
    page.evaluate("addEventListener('click', event => { window.dropped = event.defaultPrevented })")
    begin_a_game(cy)
    expect(names(page)).to_have_text([cy.name, bob.name])

    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    assert page.evaluate("window.dropped") is True


def test_rows_that_arrive_work_as_those_that_came_with_the_page(new_page, server):
    ada, cy = Visitor(server).sign_up(), Visitor(server).sign_up(unique_name("çy+"))
    page = new_page(ada, **SMALL_PHONE)
    page.goto("/friends/")
    expect(page.get_by_text("No friends here yet")).to_be_visible()

    cy.post("/api/friends", json={"player": ada.name})
    expect(page.get_by_role("button", name=f"Accept {cy.name}")).to_be_visible()
    assert_accessible(page)
    ada.post(f"/api/friends/{cy.name}/accept")
    begin_a_game(cy)
    expect(page.get_by_role("link", name=f"Watch {cy.name}")).to_be_visible()
    expect(page.get_by_role("heading", name="Requests")).to_be_hidden()
    expect(page.get_by_text("No friends here yet")).to_be_hidden()
    assert_accessible(page)
    assert fits_the_width(page)

    follow(page, f"Watch {cy.name}")
    expect(page.get_by_role("grid")).to_be_visible()


def test_a_lost_connection_is_owned_up_to_and_then_caught_up_on(new_page, trio, proxy):
    ada, bob, _ = trio
    page = new_page(ada, base_url=proxy.url)
    page.goto("/friends/")
    game = begin_a_game(bob)
    expect(page.get_by_text("Playing Expert")).to_be_visible()
    page.evaluate(
        """() => { window.said = []; const p = document.getElementById("friends-stale");
        new MutationObserver(() => said.push(p.textContent)).observe(p, {childList: true});
        }"""
    )

    proxy.silence()
    hide(bob, game)

    expect(page.get_by_text("Playing Expert")).to_be_hidden()
    expect(page.locator("#friends-stale")).to_be_hidden()
    assert page.evaluate("said")[0].startswith("Connection lost")


def test_a_tab_says_so_when_its_login_has_ended(new_page, trio):
    page = new_page(trio[0])
    page.goto("/friends/")

    trio[0].post("/accounts/logout/")

    expect(page.get_by_text("Your login has changed")).to_be_visible()


def test_the_next_page_begins_where_this_one_ends_now(new_page, server):
    ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up(unique_name("bob"))
    script = f"from tests.support.circles import *; surround(Player.objects.named('{ada.name}'), 1)"
    server.manage("shell", "--command", script)
    page = new_page(ada)
    page.goto("/friends/")
    last = names(page).last.inner_text()

    ada.befriend(bob)
    page.locator("#friends-list").get_by_role("link", name="Next page").click()

    expect(names(page)).to_have_text([last])
    page.get_by_role("link", name="First page").click()
    expect(names(page)).to_have_count(50)


def test_every_one_of_many_friends_can_be_reached_and_invited(new_page, server):
    ada = Visitor(server).sign_up()
    script = (
        "from tests.support.circles import surround;"
        f"print(max(p.username for p in surround(Player.objects.named('{ada.name}'), 3)))"
    )
    last = server.manage("shell", "--command", script).split()[-1]
    page = new_page(ada, **SMALL_PHONE)
    page.goto("/friends/")
    expect(names(page)).to_have_count(50)
    assert fits_the_width(page)

    seen, onward = set(), page.locator("#friends-list").get_by_role("link", name="Next page")
    for _ in range(2):
        seen.update(names(page).all_inner_texts())
        with page.expect_navigation():
            onward.click()
    expect(onward).to_be_hidden()
    assert len({*seen, *names(page).all_inner_texts()}) == 150
    page.get_by_role("searchbox").fill(last[2:].upper())
    with page.expect_navigation():
        page.get_by_role("button", name="Find").click()
    expect(names(page)).to_have_text([last])
    assert_accessible(page)

    page.goto(Party(ada).link["url"])
    page.get_by_label("Find a friend").fill(last[2:])
    page.get_by_role("button", name="Find").click()
    expect(page.get_by_text("Friends found: 1.")).to_be_visible()
    page.get_by_role("button", name=f"Invite {last}").click()
    expect(page.get_by_text(f"{last} has been invited.")).to_be_visible()
    assert_accessible(page)
