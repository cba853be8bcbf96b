from typing import NamedTuple

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from games.engine.state import Status
from games.models import Game

register = template.Library()


class Outcome(NamedTuple):
    words: str
    tone: str
    """A badge's class."""


_TONES: dict[str, str] = {Status.WON: "success", Status.LOST: "error"}
_OF_A_BOARD: dict[str, str] = {Status.WON: "Cleared", Status.LOST: "Mine hit"}


@register.filter
def outcome(game: Game) -> Outcome:
    """How an ended game came out. In a race, clearing the board is not the same as winning."""
    tone = _TONES.get(game.status, "warning")
    if not (game.traits.is_placed or game.traits.races_a_ghost):
        return Outcome(game.get_status_display(), tone)
    if not game.placing:
        return Outcome(_OF_A_BOARD.get(game.status, "Unfinished"), tone)
    place, racers = game.placing["place"], game.placing["of"]
    if place == 1:
        return Outcome("Tied", "") if game.placing["is_shared"] else Outcome("Won", "success")
    return Outcome("Lost", "error") if racers == 2 else Outcome(f"{ordinal(place)} of {racers}", "")
