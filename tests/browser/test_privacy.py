"""Who may watch, as it is chosen at the board and in Account settings, and as Share tells of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import TWO_MINES, BoardPage, assert_accessible
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor, cells_marked

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture
def is_public(server):
    stranger = Visitor(server)
    return lambda game_id: stranger.get(f"/api/games/{game_id}").is_success


def choice(page):
    return page.get_by_label("Who may watch")


def choose(board, label):
    board.button("Settings").click()
    with board.page.expect_response(lambda response: response.request.method == "PUT"):
        choice(board.page).select_option(label=label)


def after(board, button):
    """Press a button that replaces the game, and return the new one's id."""
    old = board.game_id
    board.button(button).first.click()
    wait_until(lambda: board.game_id != old)
    return board.game_id


def test_the_board_and_account_settings_show_one_choice_that_new_obeys(play, server, is_public):
    board = play(visitor=Visitor(server).sign_up())
    settings = board.page.context.new_page()
    settings.goto("/accounts/settings/")
    words = choice(settings).locator("option").all_inner_texts()

    choice(settings).select_option(label="Only me")
    settings.get_by_role("button", name="Save").click()
    expect(settings.get_by_text("Your settings are saved.")).to_be_visible()

    assert not is_public(after(board, "New"))
    assert not is_public(after(board, "Expert"))
    board.button("Settings").click()
    expect(choice(board.page)).to_have_value("private")
    assert choice(board.page).locator("option").all_inner_texts() == words
    assert_accessible(board.page)


def test_opening_up_for_the_next_game_publishes_no_finished_one(play, is_public):
    board = play(*TWO_MINES)
    choose(board, "Only me")
    board.button("Close").click()
    board.reveal(0, 0)
    board.reveal(0, 1)
    finished = board.game_id

    choose(board, "Anyone")
    board.pick_board("intermediate")
    fresh = after(board, "Start game")

    assert (is_public(finished), is_public(fresh)) == (False, True)


def test_opening_up_in_mid_game_covers_that_game_once_settings_is_closed(play, is_public):
    board = play(*TWO_MINES)
    board.reveal(0, 0)
    choose(board, "Only me")
    board.button("Close").click()
    assert not is_public(board.game_id)

    choose(board, "Anyone")
    board.button("Close").click()

    wait_until(lambda: is_public(board.game_id))


def test_a_choice_that_was_not_saved_is_not_shown_as_made(play):
    board = play()
    board.button("Settings").click()
    board.page.context.set_offline(True)

    choice(board.page).select_option(label="Only me")

    expect(board.part("privacy-error")).to_contain_text("Not saved.")
    expect(choice(board.page)).to_have_value("public")


def test_a_player_in_a_room_can_choose_at_its_board(new_page, server, is_public):
    party = Party(Visitor(server))
    [game] = party.start()
    board = BoardPage(new_page(party.host)).visit(party.link["url"])

    choose(board, "Only me")

    assert not is_public(game["id"])


def test_share_says_that_a_game_is_private_and_opens_up_only_that_one(play, is_public):
    board = play(*TWO_MINES, **CLIPBOARD)
    choose(board, "Only me")
    board.button("Close").click()
    expect(board.part("this-game")).to_be_hidden()

    board.part("share").click()

    expect(board.page.get_by_text("This game is private")).to_be_visible()
    assert_accessible(board.page)
    board.button("Let anyone watch this game").click()
    expect(board.page.get_by_text("Link copied.")).to_be_visible()
    assert is_public(board.game_id)
    assert not is_public(after(board, "New"))


def test_share_copies_without_the_clipboard_of_a_secure_page(play):
    board = play(**CLIPBOARD)
    board.page.evaluate(
        """window.paste = navigator.clipboard.readText.bind(navigator.clipboard);
        Object.defineProperty(navigator, "clipboard", {value: undefined}); null"""
    )

    board.part("share").click()

    expect(board.page.get_by_text("Link copied.")).to_be_visible()
    assert board.page.evaluate("paste()") == board.page.url


def test_opening_up_beside_another_board_leaves_the_running_game_private(play, is_public):
    board = play(*TWO_MINES)
    choose(board, "Only me")
    board.button("Close").click()
    board.reveal(0, 0)
    running = board.game_id

    choose(board, "Anyone")
    board.pick_board("intermediate")
    board.button("Close").click()
    fresh = after(board, "Start Intermediate instead")

    assert (is_public(running), is_public(fresh)) == (False, True)


def test_choosing_friends_does_not_open_up_a_private_rooms_race(new_page, server):
    party = Party(Visitor(server), mode="race", visibility="private")
    [game] = party.start()
    board = BoardPage(new_page(party.host)).visit(party.link["url"])
    board.expect_status("playing")

    choose(board, "Friends")
    board.button("Close").click()

    board.flag(*cells_marked(board.lines, "#")[0])
    assert party.host.get(f"/api/games/{game['id']}").json()["visibility"] == "private"
