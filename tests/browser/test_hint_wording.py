from playwright.sync_api import expect

from tests.browser.pages import BoardPage
from tests.support.visitor import Visitor


def test_a_hint_calls_a_blank_cell_blank(new_page, server):
    visitor = Visitor(server)
    game = visitor.game_on("*.*...", *["......"] * 4)
    with visitor.join(game) as socket:
        socket.move("reveal", 1, 0)
        socket.move("flag", 4, 5)  # The flood goes round it.
        socket.move("reveal", 4, 0)
    board = BoardPage(new_page(visitor)).visit(game["url"])

    board.button("Hint").click()
    expect(board.part("hint-panel")).to_contain_text("The marked blank cell touches no mines")
