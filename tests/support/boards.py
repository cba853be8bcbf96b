"""Boards on which one reveal sets the scene, and a second loses in a known way."""

from random import Random
from typing import NamedTuple


class Scene(NamedTuple):
    layout: tuple[str, ...]
    opening: tuple[int, int]
    fatal: tuple[int, int]


# The opening leaves 1 1 2 1 1 under the top row.
PROVABLE = Scene((".*.*.", ".....", ".....", ".....", "....."), (4, 4), (0, 1))
NEEDLESS = Scene(("*....", "..*..", "..*..", "..*..", "..*.."), (4, 0), (0, 0))
# Four walled-in cells share the last mine.
FORCED = Scene(("*.*..", "..*..", "***..", ".....", "....."), (4, 4), (0, 0))


def lose(visitor, scene, **settings):
    """Returns the game, and its result once it has been reviewed."""
    game = visitor.game_on(*scene.layout, **settings)
    with visitor.join(game) as socket:
        socket.move("reveal", *scene.opening)
        assert socket.move("reveal", *scene.fatal)["status"] == "lost"
        return game, reviewed(socket)


def tangle(visitor, side=24):
    """A game with numbers scattered all over it. Counting its layouts passes the solver's cap."""
    random, numbers = Random(1), [(r, c) for r in range(1, side, 2) for c in range(1, side, 2)]
    cells = [[(row, col) for col in range(side)] for row in range(side)]
    layout = [
        "".join("*" if cell not in numbers and random.random() < 0.35 else "." for cell in row)
        for row in cells
    ]
    game = visitor.game_on(*layout)
    with visitor.join(game) as socket:
        sent = [socket.send("reveal", *cell) for cell in numbers]
        socket.answer_to(sent[-1])
        assert socket.status == "playing"
    return game


def lose_slowly(visitor, scene, toggles):
    """A reviewed game in which a flag came and went on the fatal cell, an even number of times."""
    game = visitor.game_on(*scene.layout)
    with visitor.join(game, max_queue=None) as socket:
        socket.move("reveal", *scene.opening)
        for kind in ("flag", "unflag") * (toggles // 2):
            socket.send(kind, *scene.fatal)
        assert socket.move("reveal", *scene.fatal)["status"] == "lost"
        reviewed(socket)
    return game


def reviewed(socket):
    while "review" not in (result := socket.until("result")["result"]):
        pass
    return result
