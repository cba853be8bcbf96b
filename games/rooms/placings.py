"""How a race came out for each racer, kept on their game for the history."""

from typing import TypedDict

from games.engine.state import Status
from games.rooms.standings import Racer


class Placing(TypedDict):
    place: int
    of: int
    is_shared: bool


def was_contested(results: list[tuple[int, Racer]]) -> bool:
    """Whether anybody opened a cell, or all but one conceded."""
    stayed = sum(not racer.game.entry.has_left for _, racer in results)
    return any(racer.opened for _, racer in results) or stayed == 1 < len(results)


def placing(place: int, racer: Racer, results: list[tuple[int, Racer]]) -> Placing | None:
    """None if there was nobody to beat."""
    if len(results) == 1 and racer.game.status != Status.WON:
        return None
    equals = sum(other == place for other, _ in results)
    return {"place": place, "of": len(results), "is_shared": equals > 1}
