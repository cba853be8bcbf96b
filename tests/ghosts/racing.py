"""Ghosts and races through Django's test client."""

from django.utils import timezone

from games.core import lifecycle
from games.engine.difficulty import custom
from games.engine.layout import Layout
from games.engine.state import Action, Kind
from games.models import Game
from tests.support.games import play, reloaded
from tests.support.ghosts import MINE, OPENING, REST, WALLED
from tests.support.steps import client_of


def click(kind, cell, elapsed_ms=0):
    return Action(Kind(kind), cell[0] * 5 + cell[1], elapsed_ms)


def played(player, *actions, lines=WALLED, **fields):
    layout = Layout.from_lines(lines)
    board = custom(len(lines), len(lines[0]), layout.mines.bit_count())
    return play(lifecycle.start(player, board, layout=layout.to_bytes(), **fields), *actions)


def the_rest(time_ms):
    return [click("reveal", cell, time_ms * n // 3) for n, cell in enumerate(REST, 1)]


def ghost_of(player, time_ms=30_000, **fields):
    return played(player, click("reveal", OPENING), *the_rest(time_ms), **fields)


def ask_to_race(player, source):
    return client_of(player).post(f"/api/games/{source.code}/ghost")


def racing(player, source):
    """A race whose countdown is over."""
    response = ask_to_race(player, source)
    assert response.status_code == 201, response.content
    games = Game.objects.filter(code=response.json()["id"])
    games.update(opens_at=timezone.now())
    return reloaded(games.get())


def cleared(player, source, time_ms):
    return play(racing(player, source), *the_rest(time_ms))


def blown_up(player, source):
    return play(racing(player, source), click("reveal", MINE, 1000))


def show(game, visibility):
    path, body = f"/api/games/{game.code}", {"visibility": visibility}
    return client_of(game.owner).patch(path, body, content_type="application/json")
