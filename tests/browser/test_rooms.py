import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, BoardPage, assert_accessible, fits_the_width, follow
from tests.support.rooms import Party
from tests.support.visitor import Visitor, cells_marked

pytestmark = pytest.mark.early


def open_room(page, name, mode):
    board = BoardPage(page)
    page.goto("/")
    follow(page, "Together")
    page.get_by_role("radio", name=mode).check()
    page.get_by_role("combobox", name="Board").select_option("beginner")
    page.get_by_label("Your name").fill(name)
    board.button("Open the room").click()
    expect(board.part("invite-link")).to_have_value(re.compile("invite="))
    return board


def follow_invite(page, host, name):
    board = BoardPage(page)
    page.goto(host.part("invite-link").input_value())
    page.get_by_label("Your name").fill(name)
    board.button("Join").click()
    expect(host.part("roster")).to_contain_text(f"{name} (guest)")
    return board


def layout_on(board, server):
    code = re.search(r"/rooms/(\w+)/", board.page.url)[1]
    return server.layout(board.page.request.get(f"/api/rooms/{code}").json()["game"]["id"])


def hidden(board, layout, mark):
    return sorted(set(cells_marked(layout, mark)) & set(cells_marked(board.lines, "#")))


def test_three_play_co_op_lose_a_life_win_and_have_a_rematch(new_page, server):
    ada = open_room(new_page(), "Ada", "Co-op")
    bob = follow_invite(new_page(**PHONE), ada, "<b>Bob</b>")
    cy = follow_invite(new_page(), ada, "Cy")
    team = ada, bob, cy
    for board in bob, cy:
        board.button("Ready").click()
    expect(ada.part("room-status")).to_have_text("Everyone is ready.")
    ada.button("Start").click()
    for board in team:
        board.connected()

    ada.reveal(4, 4)
    layout = layout_on(ada, server)
    hit, flagged, *_ = cells_marked(layout, "*")
    for board in team:
        board.expect_lines(*ada.lines)
    bob.cell(*hit).tap()
    cy.flag(*flagged)
    cy.page.keyboard.press("g")
    expect(ada.page.locator(".pointed")).to_contain_text("Cy (guest)")
    expect(ada.page.locator(".teammate.slot-2")).to_be_visible()
    cy.button("Oops").click()
    expect(ada.page.locator(".bubble")).to_have_text("Oops")

    expect(bob.page.locator(".owner .slot-2")).to_be_visible()
    for board in team:
        board.expect_cell(*hit, "X")
        expect(board.part("lives")).to_have_text("2")
    expect(cy.button("Pause")).to_be_hidden()
    assert fits_the_width(bob.page)
    assert_accessible(bob.page)

    cy.clear(layout)

    for board in team:
        expect(board.part("room-status")).to_contain_text("Cleared together!")
    bobs_line = ada.part("contributions").get_by_role("row", name="<b>Bob</b> (guest)")
    expect(bobs_line.get_by_role("cell")).to_have_text(["0", "0", "1"])
    assert_accessible(ada.page)

    ada.button("Rematch").click()

    for board in team:
        board.expect_lines(*["#" * 9] * 9)
        expect(board.part("lives")).to_have_text("3")
    bob.connected().cell(0, 0).tap()
    cy.expect_cell(0, 0, "0")
    expect(cy.part("room-tally")).to_have_text("Cleared 1 of 1")


def test_two_race_to_the_finish_and_watch_the_replays_side_by_side(new_page, server):
    ada = open_room(new_page(), "Ada", "Race")
    bob = follow_invite(new_page(**PHONE), ada, "Bob")
    ada.button("Start").click()
    for board in ada, bob:
        board.expect_status("playing")
    assert ada.lines == bob.lines
    layout = layout_on(ada, server)

    bob.reveal(*hidden(bob, layout, ".")[0])
    expect(ada.page.get_by_role("progressbar", name="Bob")).not_to_have_attribute(
        "aria-valuenow", "0"
    )
    bob.cell(*hidden(bob, layout, "*")[0]).tap()
    expect(bob.part("room-status")).to_contain_text("You are out")
    assert "*" not in "".join(bob.lines)
    assert_accessible(bob.page)
    ada.clear(layout)

    for board in ada, bob:
        expect(board.part("room-status")).to_contain_text("Ada (guest) wins!")
    expect(bob.grid.locator("[data-cell='*']")).to_have_count(9)

    page = ada.page
    follow(page, "Replays side by side")
    winner = page.get_by_role("progressbar", name="Ada")
    expect(winner).to_have_js_property("value", 0)
    page.get_by_label("Speed").select_option("32")
    ada.button("Play").click()
    expect(winner).to_have_js_property("value", 1)
    expect(page.get_by_role("grid", name="Bob").locator("[data-cell=X]")).to_have_count(1)
    assert_accessible(page)


def test_a_racer_behind_a_head_start_waits_at_a_covered_board(new_page, server):
    party = Party(Visitor(server), Visitor(server), mode="race")
    party.do("PATCH", party.path_of(party.people[1]), head_start_s=120)
    party.start()

    behind = BoardPage(new_page(party.host)).visit(party.link["url"])

    expect(behind.page.get_by_text("Others have a head start")).to_be_visible()
    assert set("".join(behind.lines)) == {"#"}


def test_a_phone_is_shown_the_opening_of_a_large_race_and_told_of_a_penalty(new_page, server):
    party = Party(Visitor(server), mode="race", difficulty="dense-advanced", penalty_s=10)
    board = BoardPage(new_page(party.host, **PHONE))
    board.page.goto(party.link["url"])

    board.button("Start").tap()

    board.expect_status("playing")
    opened = cells_marked(board.lines, "012345678")
    expect(board.cell(*opened[len(opened) // 2])).to_be_in_viewport(ratio=1)
    expect(board.button("Flag")).to_be_in_viewport()
    board.cell(*hidden(board, layout_on(board, server), "*")[0]).tap()
    expect(board.page.get_by_text("That mine adds 10 s")).to_be_visible()
    expect(board.part("lives")).to_be_hidden()


def test_a_ping_out_of_sight_offers_to_show_its_cell(new_page, server):
    party = Party(Visitor(server), Visitor(server), difficulty="hard")
    party.start()
    board = BoardPage(new_page(party.host, **PHONE)).visit(party.link["url"])
    expect(board.page.locator("#room")).to_have_attribute("data-connection", "online")

    with party.listen(party.people[1]) as friend:
        friend.send("point", row=80, col=90)
        board.button("Show").tap()

    expect(board.cell(80, 90)).to_be_in_viewport(ratio=1)


def test_the_keyboard_alone_starts_a_round_and_plays_it(new_page, server):
    party = Party(Visitor(server))
    board = BoardPage(new_page(party.host))
    board.page.goto(party.link["url"])

    board.button("Start").press("Enter")

    expect(board.cell(0, 0)).to_be_focused()
    board.page.keyboard.press("Enter")
    expect(board.part("speech")).to_contain_text("cells opened")


def test_the_host_changes_the_rules_and_removes_someone(new_page):
    ada = open_room(new_page(), "Ada", "Co-op")
    bob = follow_invite(new_page(), ada, "Bob")

    ada.button("Rules").click()
    ada.page.get_by_role("spinbutton", name="Shared lives").fill("7")
    assert_accessible(ada.page)
    ada.button("Save").click()
    expect(bob.part("room-rules")).to_contain_text("7 lives")

    ada.button("Options for Bob").click()
    assert_accessible(ada.page)
    ada.button("Remove").click()
    ada.button("Remove them").click()

    expect(bob.page.get_by_role("heading", name="You are not in this room")).to_be_visible()


def test_two_accounts_find_each_other_and_duel_for_a_rating(new_page, server):
    ada, bob = (BoardPage(new_page(Visitor(server).sign_up(), **size)) for size in (PHONE, {}))
    for board in ada, bob:
        board.page.goto("/duels/")
        board.button("Find an opponent").click()
    for board in ada, bob:
        board.button("Ready").click()
    bob.expect_status("playing")

    bob.button("Leave").click()
    bob.button("Leave the room").click()

    expect(ada.part("standings")).to_contain_text("Rating +")
    expect(ada.cell(15, 15)).to_be_in_viewport()
    expect(bob.page.locator("tr.you").get_by_role("cell").last).to_have_text("1")
