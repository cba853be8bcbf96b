"""Who won a race against a ghost, and by how much."""

from games.engine.state import Status
from games.models import Game
from games.templatetags.figures import seconds


def lead_ms(race: Game, source: Game) -> int | None:
    """By how much the racer was faster. None unless they cleared the board."""
    if race.status != Status.WON or race.time_ms is None or source.time_ms is None:
        return None
    return source.time_ms - race.time_ms


def for_anyone(race: Game, source: Game) -> str:
    racer, lead = race.player_names, lead_ms(race, source)
    if lead is None and race.status == Status.LOST:
        return f"The ghost won: {racer} hit a mine."
    if lead is None:
        return f"The ghost won: {racer} did not finish."
    if lead > 0:
        return f"{racer} beat the ghost by {seconds(lead)}."
    return f"The ghost beat {racer} by {seconds(-lead)}." if lead else "It was a dead heat."


def for_the_rival(race: Game, source: Game) -> str:
    """For the ghost's own player, under the racer's name."""
    lead = lead_ms(race, source)
    if lead is None:
        return "They hit a mine." if race.status == Status.LOST else "They did not finish."
    if lead > 0:
        return f"They beat it by {seconds(lead)}."
    return f"Your ghost won by {seconds(-lead)}." if lead else "It was a dead heat."
