"""What the Play page says of the other games of a sitting."""

from playwright.sync_api import expect

from tests.browser.pages import TWO_MINES, BoardPage
from tests.support.visitor import Visitor


def retry(board, game_id):
    board.page.goto(f"/games/{game_id}/replay/")
    board.page.get_by_role("slider").press("End")
    board.button("Try again from here").click()
    board.expect_status("playing")


def test_a_retry_counts_for_nothing_in_this_sitting(play):
    board = play(*TWO_MINES)
    board.reveal(0, 0)
    board.reveal(0, 1)
    lost, before = board.game_id, board.part("tally").inner_text()

    for _ in range(2):
        retry(board, lost)
        board.clear(TWO_MINES)
        board.expect_status("won")

    assert "0 of 1" in before
    assert board.part("tally").inner_text() == before


def test_a_running_game_is_a_link_away_from_a_retry(new_page, server):
    visitor = Visitor(server)
    lost, running = visitor.game_on(*TWO_MINES), visitor.new_game(difficulty="expert")
    with visitor.join(lost) as first, visitor.join(running) as second:
        first.move("reveal", 0, 0)
        first.move("reveal", 0, 1)
        second.move("reveal", 8, 8)
    board = BoardPage(new_page(visitor))
    retry(board, lost["id"])

    board.part("unfinished").get_by_role("link", name="Expert").click()

    board.expect_lines(*second.board)
    expect(board.part("unfinished")).to_contain_text("Custom retry")
