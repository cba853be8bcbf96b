"""Racing a ghost, being told of it, and being offered one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.ghosts import GhostPage, beat_the_ghost
from tests.browser.pages import (
    DESKTOP,
    SMALL_PHONE,
    BoardPage,
    assert_accessible,
    double_the_text,
    fits_the_width,
    follow,
)
from tests.support import ghosts
from tests.support.ghosts import MINE, OPENED, REST, WALLED
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.fixture
def source(server):
    return ghosts.win(Visitor(server).sign_up(), 600_000)


@pytest.mark.parametrize("device", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_a_newcomer_goes_from_a_replay_to_beating_its_ghost_and_to_both_replays(
    new_page, source, device
):
    page = new_page(**device)
    page.goto(f"{source['url']}replay/")
    follow(page, "Race this ghost")
    assert_accessible(page)

    race = GhostPage(page).start()
    race.expect_lines(*OPENED)
    race.reveal(*REST[0])
    expect(race.part("gap")).to_have_text(re.compile(r"1\d\d s ahead|200 s ahead"))
    expect(race.part("own-share")).to_have_js_property("value", 16 / 18)
    expect(race.part("rival-share")).to_have_js_property("value", 15 / 18)
    race.clear(WALLED)
    race.expect_outcome("You won!", "You beat the ghost by 5")
    assert fits_the_width(page)
    assert_accessible(page)

    follow(page, "Side by side")
    expect(page.get_by_role("grid")).to_have_count(2)
    expect(page.locator(".page-heading")).to_contain_text("beat the ghost by 5")
    assert_accessible(page)


def test_a_slower_clearing_is_no_win_and_another_go_takes_one_click(new_page, server):
    source = ghosts.win(Visitor(server), 3)
    race = GhostPage(new_page()).invited(source["id"]).start()
    first, board = race.game_id, race.grid.bounding_box()

    expect(race.part("gap")).to_contain_text("s behind")
    race.clear(WALLED)
    race.expect_outcome("The ghost won", "The ghost beat you by")
    race.button("Race again").click()

    race.at_go().expect_lines(*OPENED)
    assert race.game_id != first and race.grid.bounding_box() == board
    expect(race.part("result")).to_be_hidden()


def test_a_slower_clearing_is_no_win_for_a_follower_or_once_the_ghost_has_gone(new_page, server):
    ada, bob = Visitor(server), Visitor(server).sign_up()
    source = ghosts.win(ada, 3)
    race, follower = ghosts.race(bob, source, *ghosts.REST), GhostPage(new_page())

    follower.page.goto(f"/players/{bob.name}/live/")
    follow(follower.page, "See how the ghost did")
    follower.expect_outcome("The ghost won", f"The ghost beat {bob.name} by")

    ada.send("PATCH", f"/api/games/{source['id']}", json={"visibility": "private"})
    own = BoardPage(new_page(bob)).visit(race["url"])
    expect(own.part("result-title")).to_have_text("Board cleared")


def test_by_keyboard_the_gap_is_spoken_only_when_asked_for(new_page, source):
    race = GhostPage(new_page()).invited(source["id"])
    race.page.get_by_role("button", name="Start", exact=True).press("Enter")
    race.at_go()
    expect(race.grid.locator(":focus")).to_have_attribute("data-cell", re.compile(r"\d"))

    assert race.part("gap").evaluate("gap => !gap.closest('[aria-live], [role=status]')")
    expect(race.part("gap")).to_have_text("Level")
    expect(race.part("speech")).to_have_text("Go!")
    race.page.keyboard.press("s")
    expect(race.part("speech")).to_contain_text("Level.")

    first = race.game_id
    race.page.keyboard.press("F2")
    assert race.at_go().game_id != first


def test_a_reload_goes_on_with_the_race(new_page, source):
    race = GhostPage(new_page()).invited(source["id"]).start()
    race.reveal(*REST[0])

    race.page.reload()

    expect(race.connected().part("gap")).to_contain_text("s ahead")
    race.reveal(*MINE)
    race.expect_outcome("The ghost won", "The ghost cleared the board in 600.000 s.")


def test_a_stale_link_says_that_the_ghost_has_gone(new_page, server):
    ada = Visitor(server)
    source = ghosts.win(ada)
    race = GhostPage(new_page()).invited(source["id"])
    ada.send("PATCH", f"/api/games/{source['id']}", json={"visibility": "private"})

    race.page.get_by_role("button", name="Start", exact=True).click()

    expect(race.page.locator("#start-error")).to_contain_text("no longer available")


def test_the_player_of_a_private_win_opens_it_up_from_its_ghosts_page(new_page, server):
    ada, stranger = Visitor(server), Visitor(server)
    source = ghosts.win(ada, visibility="private")
    race = GhostPage(new_page(ada)).invited(source["id"])
    link = race.page.get_by_role("textbox", name="Challenge somebody").input_value()
    assert stranger.get(link).status_code == 404

    race.button("Let anyone watch and race").click()

    expect(race.page.locator("#invitation")).to_contain_text("Anyone can race this ghost")
    assert stranger.get(link).status_code == 200


def test_a_friend_is_told_once_watches_and_finds_it_later(new_page, server):
    ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up()
    ada.befriend(bob)
    source, page = ghosts.win(ada, 600_000, visibility="friends"), new_page(ada)
    page.goto("/leaderboards/")

    ghosts.race(bob, source, MINE)
    race = beat_the_ghost(new_page(bob), source["id"], WALLED)

    expect(page.locator(".toast")).to_have_text([re.compile(f"{bob.name} has taken on your")])
    expect(page.locator(".toast a")).to_have_attribute("href", f"/games/{race.game_id}/")
    follow(page, "Watch")
    GhostPage(page).expect_outcome("The ghost lost", f"{bob.name} beat the ghost by")
    announced = "SELECT 1 FROM ghosts_notice n JOIN games_game g ON g.id = n.source_id"
    announced += " WHERE g.code = ? AND announced_at IS NOT NULL"
    wait_until(lambda: not server.sql(announced, source["id"]), what="the dismissal")

    page.goto("/friends/")
    expect(page.get_by_role("region", name="Races against your ghosts")).to_contain_text("2 tries")
    assert_accessible(page)
    follow(page, "Side by side")
    expect(page.get_by_role("grid")).to_have_count(2)


def test_a_spectator_of_a_win_is_offered_its_ghost_in_place_of_playing_again(new_page, server):
    ada = Visitor(server)
    source = ghosts.win(ada)
    own, other = (BoardPage(new_page(each)).visit(source["url"]) for each in (ada, None))

    expect(own.button("Play again")).to_be_visible()
    expect(own.page.get_by_role("link", name="Race this ghost")).to_have_count(0)
    follow(other.page, "Race this ghost")
    assert other.page.url.endswith(f"{source['url']}ghost/")


def test_a_ghosts_pages_fit_a_phone_with_large_text(new_page, server):
    source = ghosts.win(Visitor(server).sign_up("w" * 30), 600_000)
    page = new_page(**SMALL_PHONE)
    double_the_text(page)

    race = GhostPage(page).invited(source["id"])
    assert fits_the_width(page)
    race.start().clear(WALLED)
    race.expect_outcome("You won!", "You beat the ghost")
    assert fits_the_width(page)
    follow(page, "Side by side")
    assert fits_the_width(page)


def test_an_empty_lobby_and_the_duel_queue_offer_a_ghost_once_there_is_one(new_page, tmp_path):
    with Server(tmp_path) as server:
        ada, bob = Visitor(server).sign_up("ada"), Visitor(server).sign_up("bob")
        page = new_page(bob)
        with page.expect_response("**/api/ghosts/suggestion"):
            page.goto("/lobby/")
        expect(page.locator("#quiet")).to_be_visible()
        expect(page.locator("#suggestion")).to_be_hidden()

        source = ada.new_game()
        server.plant(
            source["id"], [*(line + "...." for line in WALLED), "***......", *["." * 9] * 3]
        )
        with ada.join(source) as socket:
            socket.clear(server.layout(source["id"]))
        wait_until(lambda: not server.sql("SELECT 1 FROM games_game WHERE review_due_at NOTNULL"))
        server.sql("UPDATE games_game SET time_ms = 41000, standing = 'clear'")
        for path in "/lobby/", "/lobby/best/":
            page.goto(path)
            expect(page.locator("#suggestion")).to_contain_text("ada cleared Beginner in 41.0 s.")
            expect(page.get_by_role("link", name="Race this ghost")).to_be_visible()
        assert_accessible(page)

        page.goto("/duels/")
        expect(page.locator("#suggestion")).to_be_hidden()
        page.get_by_role("button", name="Find an opponent").click()
        expect(page.locator("#suggestion")).to_be_visible()
        assert_accessible(page)
        page.get_by_role("button", name="Leave the queue and race it").click()
        expect(page.get_by_role("heading", name="Race the ghost of ada")).to_be_visible()
        assert server.sql("SELECT 1 FROM games_ticket") == []
        page.close()
