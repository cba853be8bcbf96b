"""A player's cursor, for a spectator who asks."""

from tests.promises.tour import ask, hear, say


def steps(site, ids):
    board = {"difficulty": "beginner", "visibility": "public"}
    yield ask("bob", "POST /api/games", json=board, keep={"pointed at": ["json", "id"]})
    socket = "/ws/games/{pointed at}/"
    yield hear("ada", socket, "snapshot")
    yield say("ada", socket, "cursors", None)
    yield hear("bob", socket, "snapshot")
    for row, col in (2.5, 3.25), (None, None):
        yield say("bob", socket, "cursor", None, row=row, col=col)
        yield hear("ada", socket, "cursor", row=row)
