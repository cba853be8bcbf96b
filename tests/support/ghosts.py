"""Wins to race, and races against them, on a running server."""

from tests.support.rooms import at_go

# Opening (4, 0) floods the left. The right needs three more clicks, in any order.
WALLED = (
    "...*.",
    "...**",
    "...*.",
    "...**",
    "...*.",
)
OPENING, REST, MINE = (4, 0), [(0, 4), (2, 4), (4, 4)], (0, 3)
OPENED = ["002##", "003##", "003##", "003##", "002##"]


def win(visitor, time_ms=60_000, **settings):
    """A win on `WALLED` whose last three clicks are evenly spread over this time."""
    game = visitor.game_on(*WALLED, **settings)
    with visitor.join(game) as socket:
        for cell in OPENING, *REST:
            socket.move("reveal", *cell)
        assert socket.status == "won"
    retime(visitor.server, game, f"position * {time_ms} / 3", time_ms)
    return game


def retime(server, game, of_a_move, time_ms):
    server.sql(
        f"UPDATE games_move SET elapsed_ms = {of_a_move}"
        " WHERE game_id = (SELECT id FROM games_game WHERE code = ?)",
        game["id"],
    )
    server.sql("UPDATE games_game SET time_ms = ? WHERE code = ?", time_ms, game["id"])


def start(visitor, source):
    response = visitor.post(f"/api/games/{source['id']}/ghost")
    assert response.status_code == 201, response.text
    return response.json()


def race(visitor, source, *cells):
    """Start, wait for the opening, and click these. Returns the race's link."""
    game = start(visitor, source)
    with visitor.join(game) as socket:
        at_go(socket)
        for cell in cells:
            socket.move("reveal", *cell)
    return game
