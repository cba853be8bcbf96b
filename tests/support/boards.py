"""Boards on which one reveal sets the scene, and a second loses in a known way."""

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


def reviewed(socket):
    while "review" not in (result := socket.until("result")["result"]):
        pass
    return result
