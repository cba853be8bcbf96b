"""A player's friends in the order in which they are listed: those who are playing, then the rest.

Only the database goes through all of them. Games are loaded for as many as are asked for.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from games.access import Access
from games.core import activity
from games.models import Game
from games.pacing import paced
from games.players import friends, names
from games.players.models import Friendship, Player

PAGE_SIZE = 50
MAX_PAGE = 100_000
MAX_SEARCH_LENGTH = 30
PLAYERS_PER_READING = 250
# Of those who pass the sieve, a few prove not to be playing.
_SPARE = 5


class Person(NamedTuple):
    id: int
    player: str


class Line(NamedTuple):
    person: Person
    game: Game | None
    """What they are playing, if the viewer may watch it."""


def named(people: QuerySet[Player], part: str) -> QuerySet[Player]:
    """Those whose names contain this, in any letter case."""
    if not names.is_printable(part):
        return people.none()
    return people.filter(folded_name__contains=names.fold_name(part)) if part else people


def people_in(players: QuerySet[Player]) -> list[Person]:
    return list(map(Person._make, paced(players.values_list("pk", "username"))))


def friends_in_order(viewer: Player, name: str, part: slice) -> list[Line]:
    playing = list(islice(friends_playing(viewer, name, part.stop), part.stop))
    if len(playing) == part.stop:
        return playing[part]
    others = named(friends.friends_of(viewer), name).exclude(
        pk__in=[line.person.id for line in playing]
    )
    rest = others[max(0, part.start - len(playing)) : part.stop and part.stop - len(playing)]
    return playing[part] + [Line(person, None) for person in people_in(rest)]


def friends_playing(viewer: Player, name: str, wanted: int | None = None) -> Iterator[Line]:
    """By name, and only in games that the viewer may watch. At first it reads about `wanted`."""
    likely = activity.maybe_watchable(Friendship.objects.friends_of([viewer.pk]))
    players = named(Player.objects.accounts(), name).filter(pk__in=likely)
    people = iter(people_in(players.order_by("folded_name")))
    size = min(wanted + _SPARE, PLAYERS_PER_READING) if wanted else PLAYERS_PER_READING
    while some := list(islice(people, size)):
        playing = activity.playing_now([person.id for person in some])
        access = Access([viewer], [each.game for each in playing.values()])
        for person in paced(some):
            if person.id in playing and access.role(viewer, game := playing[person.id].game):
                yield Line(person, game)
        size = PLAYERS_PER_READING
