import httpx
import pytest

from games.engine.difficulty import PRESETS
from tests.solver.checker import finishes
from tests.support.practice import layout_of
from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def stock(server):
    return Visitor(server).get("/api/practice/stock").json()["shelves"]


def check_every_board(shelf):
    assert shelf["boards"]
    for board in shelf["boards"]:
        layout = layout_of(shelf, board)
        assert "".join(layout).count("*") == shelf["mines"]
        assert finishes(layout, board["start"])


def test_every_preset_has_boards_that_logic_clears_from_their_starting_cell(stock):
    sizes = {each["difficulty"]: (each["rows"], each["cols"], each["mines"]) for each in stock}

    assert sizes == {key: (b.rows, b.cols, b.mines) for key, b in PRESETS.items()}
    for shelf in stock:
        check_every_board(shelf)


def test_the_stock_is_dealt_once_and_makes_no_guest_and_no_game(server, stock):
    counts = "SELECT (SELECT COUNT(*) FROM games_game), (SELECT COUNT(*) FROM players_player)"
    before = server.sql(counts)

    again = httpx.get(f"{server.url}/api/practice/stock", trust_env=False)

    assert again.json()["shelves"] == stock
    assert not again.cookies
    assert server.sql(counts) == before


def test_no_served_game_has_a_layout_of_the_stock(server, stock):
    [shelf] = [each for each in stock if each["difficulty"] == "intermediate"]
    public, player = [layout_of(shelf, board) for board in shelf["boards"]], Visitor(server)

    with player.join(player.new_game(difficulty="intermediate", no_guess=True)) as socket:
        for board in shelf["boards"]:
            game = socket.move("new")["game"]
            socket.move("reveal", *board["start"])
            assert server.layout(game) not in public


@pytest.mark.parametrize("query", ["difficulty=expert", "rows=7&cols=23&mines=30"])
def test_each_request_for_one_size_gets_fresh_boards(server, query):
    one, other = (Visitor(server).get(f"/api/practice/boards?{query}").json() for _ in range(2))

    check_every_board(one)
    assert not [board for board in one["boards"] if board in other["boards"]]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "Give a difficulty, or both rows and cols (5 to 100 each)."),
        ("rows=4&cols=9", "A board has 5 to 100 rows, not 4."),
        ("rows=5&cols=5&mines=20", "A 5x5 board without guesses takes at most 16 mines, not 20."),
    ],
)
def test_a_size_that_cannot_be_dealt_is_refused(server, query, message):
    response = Visitor(server).get(f"/api/practice/boards?{query}")

    assert (response.status_code, response.json()["message"]) == (400, message)


def test_requests_for_boards_are_limited(tmp_path):
    with Server(tmp_path, RATE_LIMITS="on", ANALYSES_PER_MINUTE="1") as server:
        visitor = Visitor(server)
        answers = [visitor.get("/api/practice/boards?difficulty=easy") for _ in range(3)]

    assert answers[0].status_code == 200
    assert answers[-1].json()["code"] == "rate_limited"
