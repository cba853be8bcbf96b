"""All of a player's friends with their games, for other programs. The site reads `circle`."""

from typing import NamedTuple

from games.accounts.circle import lists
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
    games = {person.id: game for person, game in lists.friends_in_order(viewer)}
    found = [Friend(player, games.get(player.pk)) for player in friends.friends_of(viewer)]
    return sorted(found, key=lambda friend: friend.game is None)
