from django import template

from games import access
from games.ghosts import sources
from games.models import Game
from games.players.models import Player

register = template.Library()


@register.filter
def can_be_raced_by(game: Game, viewer: Player | None) -> bool:
    return not sources.why_no_ghost(game) and bool(access.visible_among(viewer, [game]))


@register.filter
def shows_its_ghost_to(game: Game, viewer: Player | None) -> bool:
    is_admitted = game.traits.races_a_ghost and access.visible_among(viewer, [game])
    return bool(is_admitted and sources.source_of(game, viewer))
