"""Input that was meant for a menu, a name, a pointer or a warning makes no move."""

from playwright.sync_api import expect

from tests.browser.hands import Hand
from tests.browser.pages import PHONE, TWO_MINES, BoardPage
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor


def test_the_tap_that_closes_the_menu_digs_nothing(play):
    board = play(difficulty="expert", **PHONE)
    hand, menu = Hand(board.page, "touch"), expect(board.page.get_by_role("navigation"))
    board.button("Menu").tap()
    menu.to_be_visible()

    hand.press(board.cell(4, 26))

    menu.to_be_hidden()
    assert board.moves() == []
    hand.again(after_ms=600)
    assert board.moves() == [("reveal", 4, 26)]


def test_pointing_with_a_double_click_digs_nothing(new_page, server):
    party = Party.of_guests(server)
    party.start()
    board = BoardPage(new_page(party.host)).visit(party.link["url"])
    hand = Hand(board.page, "mouse")
    board.button("Point").click()

    hand.press(board.cell(4, 4))
    hand.again()

    assert board.moves() == []


def test_a_name_is_typed_to_its_end_while_a_round_begins(new_page, server):
    party = Party.of_guests(server, server)
    guest = party.people[1]
    board = BoardPage(new_page(guest))
    board.page.goto(party.link["url"])
    board.button("Options for").click()
    board.page.get_by_label("Your name").press_sequentially("Mary")

    party.start()
    board.connected()
    board.page.keyboard.type(" Fisher\n")

    wait_until(lambda: party.member(guest)["name"] == "Mary Fisher (guest)")
    assert board.moves() == []


def test_a_bouncing_h_stops_at_the_hints_warning(play, server):
    board = play(difficulty="expert", visitor=Visitor(server).sign_up())
    board.reveal(4, 4)

    board.cell(4, 4).evaluate(
        """cell => [1, 2].forEach(() => cell.dispatchEvent(
            new KeyboardEvent("keydown", {key: "h", code: "KeyH", bubbles: true})))"""
    )

    expect(board.part("hint-panel")).to_contain_text("off the")
    assert board.moves() == [("reveal", 4, 4)]


def test_somebody_who_keeps_pressing_gets_through(play):
    board = play(*TWO_MINES)
    hand = Hand(board.page, "Enter")
    board.reveal(0, 1)
    hand.press(board.button("Play again"))
    board.expect_status("ready")

    for _ in range(4):
        hand.again(after_ms=350)

    assert len(board.moves()) > 2
