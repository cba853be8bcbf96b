"""Races and duels: what giving up, looking away and leaving are said to do, and what they do."""

from playwright.sync_api import expect

from tests.browser.pages import BoardPage
from tests.support.duels import Duel
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor


def at(new_page, visitor, room):
    board = BoardPage(new_page(visitor))
    board.page.goto(room["url"])
    expect(board.page.locator("#room")).to_have_attribute("data-connection", "online")
    return board


def test_turning_to_watching_in_mid_race_asks_first(new_page, server):
    party = Party.of_guests(server, server, mode="race")
    game, _ = party.start()
    board = at(new_page, party.host, party.link)
    board.expect_status("playing")

    board.button("Options for").first.click()
    board.page.get_by_label("Play, rather than watch").uncheck()
    board.button("Save").click()

    expect(board.page.get_by_role("heading", name="Give up this race?")).to_be_visible()
    assert party.host.get(f"/api/games/{game['id']}").json()["status"] == "playing"
    board.button("Give up and watch").click()
    wait_until(lambda: party.member(party.host)["slot"] is None)


def test_a_racer_at_the_replays_is_still_here_and_is_brought_to_the_rematch(new_page, server):
    party = Party.of_guests(server, server, mode="race")
    racer = party.people[1]
    party.start()
    ended = party.do("POST", "/end")["round"]
    board = BoardPage(new_page(racer))

    board.page.goto(ended["replay_url"])

    wait_until(lambda: party.member(racer)["is_connected"])
    party.start()
    board.expect_status("playing")


def test_another_opponent_takes_you_out_of_the_duel(new_page, server):
    duel = Duel(Visitor(server).sign_up(), Visitor(server).sign_up())
    ada, bob = (at(new_page, visitor, duel.link) for visitor in duel.rivals)
    ada.button("Ready").click()
    expect(bob.part("room-status")).to_contain_text("Your opponent is ready.")

    ada.page.get_by_role("link", name="Another opponent").click()

    expect(bob.part("room-status")).to_contain_text("Your opponent has left.")
    expect(ada.button("Find an opponent")).to_be_visible()


def test_leaving_is_said_to_lose_a_duel_only_while_it_would(new_page, server):
    duel = Duel(Visitor(server).sign_up(), Visitor(server).sign_up())
    ada = at(new_page, duel.rivals[0], duel.link)
    duel.start()
    ada.expect_status("playing")
    ada.button("Leave").click()
    expect(ada.page.get_by_text("loses the duel")).to_be_visible()
    ada.page.keyboard.press("Escape")

    duel.lose(duel.rivals[0], after_cells=1)

    expect(ada.part("room-status")).to_contain_text("You are out")
    ada.button("Leave").click()
    expect(ada.page.get_by_text("its result stands")).to_be_visible()


def test_another_opponent_loses_no_duel_whose_start_is_still_on_its_way(new_page, server):
    duel = Duel(Visitor(server).sign_up(), Visitor(server).sign_up())
    ada, bob = duel.rivals
    page, stalled = new_page(ada), []

    def relay(socket):
        socket.connect_to_server().on_message(lambda frame: stalled or socket.send(frame))

    page.route_web_socket("**/ws/rooms/**", relay)
    page.goto(duel.link["url"])
    page.get_by_role("button", name="Ready").click()
    expect(page.get_by_role("button", name="Ready", pressed=True)).to_be_visible()
    stalled.append(True)
    assert duel.ready(bob).json()["round"]

    page.get_by_role("link", name="Another opponent").click()

    page.wait_for_url("**/duels/")
    assert duel.ratings() == [None, None]
