"""What lists and exports may say about a game, to a viewer whom `games.access` admits to it."""

from typing import NamedTuple

from games.common.details import complete
from games.models import Game
from games.models.shapes import Details


class Figures(NamedTuple):
    bbbv: int | None = None
    solved_bbbv: int | None = None
    speed: float | None = None
    """3BV solved per second."""
    efficiency: float | None = None
    """3BV solved per click, in per cent."""


def figures_of(game: Game) -> Figures:
    """All of them tell about the layout, so there are none while it is in play."""
    solved = game.solved_bbbv
    if solved is None or game.is_sealed:
        return Figures()
    return Figures(
        game.bbbv,
        solved,
        speed=1000 * solved / game.time_ms if game.time_ms else None,
        efficiency=100 * solved / game.clicks if game.clicks else None,
    )


def details_of(game: Game) -> Details:
    """It may read the game's log, so call it on a thread. For many games, see `stored_details`."""
    if game.has_ended:
        complete([game])
    return stored_details(game)


def stored_details(game: Game) -> Details:
    """Without a query, for games that `details.complete` has been through."""
    is_sealed = game.is_sealed
    return {
        "zini": None if is_sealed else game.zini,
        "openings": None if is_sealed else game.openings,
        "islands": None if is_sealed else game.islands,
        "opens": game.opens,
        "flags": game.flags,
        "chords": game.chords,
    }
