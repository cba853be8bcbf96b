"""The second half of a double click, tap or key press lands on nothing new."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Hand
from tests.browser.pages import DESKTOP, PHONE, TWO_MINES, BoardPage
from tests.support.boards import PROVABLE, lose
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import PASSWORD, Visitor, unique_name

pytestmark = pytest.mark.early

# Whatever a press gets through to, which is more than the moves that it happens to make.
RECORD_PRESSES = """
    window.landed = [];
    for (const type of ["pointerdown", "mousedown", "click", "keydown"]) {
        document.addEventListener(type, event => landed.push(event.type), true);
    }
"""

pointers = pytest.mark.parametrize("tool", ["mouse", "touch"])
tools = pytest.mark.parametrize("tool", ["mouse", "touch", "Enter"])


def device_for(tool):
    return PHONE if tool == "touch" else DESKTOP


def double(hand, control, effect):
    """Press, and again at once and when the effect shows. Only the first may land."""
    page = hand.page
    page.evaluate(RECORD_PRESSES)
    hand.press(control)
    page.evaluate("landed.length = 0")
    hand.again(after_ms=0)
    effect()
    hand.again(after_ms=150)
    assert page.evaluate("landed") == []


def kinds(board):
    return [kind for kind, *_ in board.moves()]


@pointers
def test_pause_and_its_cover(play, tool):
    board = play(*TWO_MINES, **device_for(tool))
    hand = Hand(board.page, tool)
    board.reveal(0, 0)

    double(hand, board.part("pause"), lambda: board.expect_status("paused"))
    double(hand, board.part("veil"), lambda: board.expect_cell(0, 0, "1"))
    assert kinds(board) == ["reveal", "pause", "resume"]

    hand.again(after_ms=600)
    assert board.moves()[3:] == [("reveal", 2, 2)]


@tools
def test_the_start_of_the_daily(new_page, server, tool):
    board = BoardPage(new_page(Visitor(server).sign_up(), **device_for(tool)))
    board.page.goto("/daily/")

    double(Hand(board.page, tool), board.button("Start my one try"), board.connected)

    assert board.moves() == []


@pytest.mark.parametrize("tool", ["mouse", "touch", "Enter", "Space"])
def test_hint_stops_at_its_warning(play, server, tool):
    board = play(difficulty="expert", visitor=Visitor(server).sign_up(), **device_for(tool))
    board.reveal(4, 4)
    warning = expect(board.part("hint-panel"))

    double(Hand(board.page, tool), board.part("hint"), lambda: warning.to_contain_text("off the"))

    assert kinds(board) == ["reveal"]


@tools
def test_the_buttons_that_replace_a_solo_board(play, tool):
    board = play(*TWO_MINES, **device_for(tool))
    hand, settings = Hand(board.page, tool), expect(board.part("settings"))
    board.reveal(0, 1)
    board.expect_verdict()

    double(hand, board.button("Play again"), lambda: board.expect_status("ready"))
    double(hand, board.part("new"), lambda: board.expect_status("ready"))
    double(hand, board.button("Expert"), lambda: board.expect_cell(15, 29, "#"))
    double(hand, board.button("Settings"), settings.to_be_visible)
    double(hand, board.part("settings").get_by_role("button", name="Close"), settings.to_be_hidden)
    hand.press(board.button("Settings"))
    double(hand, board.button("Start game"), settings.to_be_hidden)

    assert kinds(board) == ["reveal", "new", "new"]


@pointers
def test_the_offer_of_another_board(play, tool):
    board = play(*TWO_MINES, **device_for(tool))
    board.reveal(0, 0)
    board.button("Settings").click()
    board.pick_board("expert")
    board.page.keyboard.press("Escape")

    offer = board.button("Start Expert instead")
    double(Hand(board.page, tool), offer, lambda: board.expect_cell(15, 29, "#"))

    assert kinds(board) == ["reveal"]


@tools
def test_a_retry_across_its_navigation(new_page, server, tool):
    visitor = Visitor(server)
    game, _ = lose(visitor, PROVABLE)
    board = BoardPage(new_page(visitor, **device_for(tool)))
    board.page.add_init_script(RECORD_PRESSES)
    hand = Hand(board.page, tool)

    def leaves_within_the_gesture():
        """No event can be dated before its page began, and a busy server makes that late."""
        board.page.goto(f"{game['url']}replay/")
        hand.press(board.button("Try again from here"))
        board.connected()
        return board.page.evaluate("performance.timeOrigin") - hand.pressed_at_ms < 400

    wait_until(leaves_within_the_gesture)
    hand.again()

    assert board.page.evaluate("landed") == []


@pointers
def test_a_rooms_ready_start_end_and_rematch(new_page, server, tool):
    party = Party.of_guests(server, server)
    host, guest = (BoardPage(new_page(each, **device_for(tool))) for each in party.people)
    for board in host, guest:
        board.page.goto(party.link["url"])
    hand, ready = Hand(host.page, tool), guest.part("ready")
    round_title = expect(host.part("round-title"))

    double(
        Hand(guest.page, tool),
        ready,
        lambda: expect(ready).to_have_attribute("aria-pressed", "true"),
    )
    double(hand, host.part("start"), host.connected)
    double(hand, host.part("end"), expect(host.part("confirm")).to_be_visible)
    double(hand, host.part("confirm-yes"), expect(host.button("Rematch")).to_be_visible)
    double(hand, host.button("Rematch"), lambda: round_title.to_have_text("Round 2"))

    assert host.moves() == []


@pointers
def test_a_toasts_button(play, server, tool):
    ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up()
    ada.befriend(bob)
    board = play(visitor=bob, **device_for(tool))
    Party(ada).do("POST", "/invitations", player=bob.name)
    decline = board.button("No thanks")

    double(Hand(board.page, tool), decline, expect(decline).to_be_hidden)


@pytest.mark.parametrize(
    ("tool", "second_half"), [("mouse", {"count": 2}), ("Enter", {"held": True})]
)
def test_a_slow_double_click_and_a_held_key_are_one_press_too(play, tool, second_half):
    board = play(*TWO_MINES)
    board.reveal(0, 0)
    hand = Hand(board.page, tool)

    hand.press(board.part("pause"))
    hand.again(after_ms=900, **second_half)

    assert kinds(board) == ["reveal", "pause"]


@tools
def test_the_board_and_the_zoom_take_every_press(play, tool):
    board = play(*TWO_MINES, **device_for(tool))
    hand = Hand(board.page, tool)

    hand.press(board.cell(0, 0))
    board.expect_cell(0, 0, "1")
    hand.again(after_ms=0)
    assert kinds(board) == ["reveal", "chord"]

    board.page.evaluate(RECORD_PRESSES)
    # Nothing moves, as the cells are as large as they go.
    for _ in range(4):
        board.page.keyboard.press("+")
    hand.press(board.button("Larger cells"))
    hand.again()
    wait_until(lambda: board.page.evaluate("landed").count("click") == 2)


def test_a_form_submitted_twice_is_sent_once(new_page, proxy):
    """Over a slow line, so that the first is still on its way at the second."""
    page, posts = new_page(base_url=proxy.url), []
    page.goto("/accounts/signup/")
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.fill("[name=username]", unique_name())
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)

    page.locator("main form").evaluate(
        """form => {
            form.requestSubmit();
            setTimeout(() => form.requestSubmit(), 50);
        }"""
    )

    expect(page.get_by_role("button", name="Log out")).to_be_visible()
    assert len([url for url in posts if "signup" in url]) == 1


def test_space_after_a_reload_takes_the_keyboard_to_the_board(play):
    board = play(*TWO_MINES)
    board.cell(0, 0).press("Space")
    board.expect_cell(0, 0, "1")
    board.page.keyboard.press("ArrowDown")

    board.page.reload()
    board.connected().page.keyboard.press("Space")

    assert kinds(board) == ["reveal"]
    expect(board.page.locator(":focus")).to_have_attribute("aria-label", re.compile("^Row"))


def test_space_leaves_a_paused_game_alone(play):
    board = play(*TWO_MINES)
    board.reveal(0, 0)

    board.page.keyboard.press("p")
    board.page.keyboard.press("Space")

    assert kinds(board) == ["reveal", "pause"]
