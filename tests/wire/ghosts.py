"""A ghost, a friend's race against it, and one's own pace, for `traffic.py`."""

from tests.promises.tour import ask, hear, move
from tests.support.ghosts import OPENING, REST, WALLED


def steps(site, ids):
    board = {"rows": 5, "cols": 5, "mines": 7, "visibility": "public"}
    yield ask("ada", "POST /api/games", json=board, keep={"ghost": ["json", "id"]})
    site.plant(ids["ghost"], list(WALLED))
    for cell in OPENING, *REST:
        yield move("ada", "ghost", "reveal", *cell)
    yield ask("ada", "GET /api/games/{ghost}/pace")
    yield ask("stranger", "GET /api/ghosts/suggestion")

    yield ask("bob", "GET /api/games/{ghost}/ghost")
    yield ask("bob", "POST /api/games/{ghost}/ghost")
    yield ask("bob", "POST /api/games/{ghost}/ghost")
    [(notice,)] = site.sql("SELECT id FROM ghosts_notice")
    told = {"id": notice, "name": "bob", "label": "Custom"}
    [(race,)] = site.sql("SELECT code FROM games_game WHERE mode = 'ghost'")
    told["url"] = f"/games/{race}/"
    yield hear("ada", "/ws/invitations/", "invitations", ghost_notices=[told])
    yield ask("ada", f"DELETE /api/ghosts/notices/{notice}")
