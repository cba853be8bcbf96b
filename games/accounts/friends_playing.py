"""Which of a player's friends are at a board right now."""

from typing import NamedTuple

from games import access
from games.core import activity
from games.models import Game
from games.players import friends
from games.players.models import Player

IDLE = activity.IDLE


class Friend(NamedTuple):
    player: Player
    game: Game | None
    """What they are playing, if the viewer may watch it."""


def friends_of(viewer: Player) -> list[Friend]:
    """Those who are playing come first."""
    players = list(friends.friends_of(viewer))
    playing = activity.playing_now([player.pk for player in players])
    allowed = access.Access([viewer], playing.values())
    shown = {pk: game for pk, game in playing.items() if allowed.role(viewer, game)}
    found = [Friend(player, shown.get(player.pk)) for player in players]
    return sorted(found, key=lambda friend: friend.game is None)
