"""A player's friends in the order in which they are listed: those who are playing, then the rest.

Only the database goes through all of them. A page begins after a name, and not at a number, so
games are loaded for that page alone.
"""

from collections.abc import Iterable, Iterator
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
MAX_LIMIT = 200
MAX_SEARCH_LENGTH = 30
MAX_CURSOR_LENGTH = 40
PLAYERS_PER_READING = 250
PLAYING = "playing:"
"""Begins a cursor among those who are playing. Any other is a name alone."""
# Of those who are read for a page, a few prove to belong to the other part of the list.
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


def following(people: QuerySet[Player], cursor: str) -> QuerySet[Player]:
    """Those whose names come after the cursor's."""
    name = cursor.removeprefix(PLAYING)
    return people.filter(folded_name__gt=names.fold_name(name)) if name else people


def is_past_the_playing(cursor: str) -> bool:
    return bool(cursor) and not cursor.startswith(PLAYING)


def people_in(players: QuerySet[Player]) -> list[Person]:
    return list(map(Person._make, paced(players.values_list("pk", "username"))))


def friends_in_order(
    viewer: Player, name: str = "", after: str = "", limit: int | None = None
) -> list[Line]:
    everyone = named(friends.friends_of(viewer), name)
    if is_past_the_playing(after):
        return list(islice(_not_playing(viewer, everyone, after, limit), limit))
    playing = list(islice(_playing(viewer, name, after, limit), limit))
    room_left = limit and limit - len(playing)
    if room_left == 0:
        return playing
    if after:
        return [*playing, *islice(_not_playing(viewer, everyone, "", room_left), room_left)]
    # All who are playing are known by now, so nobody else's game need be read.
    others = everyone.exclude(pk__in=[line.person.id for line in playing])[:room_left]
    return playing + [Line(person, None) for person in people_in(others)]


def _playing(viewer: Player, name: str, after: str, wanted: int | None) -> Iterator[Line]:
    likely = activity.maybe_watchable(Friendship.objects.friends_of([viewer.pk]))
    players = following(named(Player.objects.accounts(), name), after).filter(pk__in=likely)
    people = iter(people_in(players.order_by("folded_name")))
    for size in _sizes(wanted):
        if not (some := list(islice(people, size))):
            return
        games = _watchable(viewer, [person.id for person in some])
        yield from (Line(person, games[person.id]) for person in some if person.id in games)


def _not_playing(
    viewer: Player, everyone: QuerySet[Player], after: str, wanted: int | None
) -> Iterator[Line]:
    for size in _sizes(wanted):
        some = people_in(following(everyone, after)[:size])
        games = _watchable(viewer, activity.maybe_watchable([person.id for person in some]))
        yield from (Line(person, None) for person in some if person.id not in games)
        if len(some) < size:
            return
        after = some[-1].player


def _sizes(wanted: int | None) -> Iterator[int]:
    """How many to read at a time. The first reading usually does."""
    if wanted:
        yield min(wanted + max(_SPARE, wanted // 4), PLAYERS_PER_READING)
    while True:
        yield PLAYERS_PER_READING


def _watchable(viewer: Player, player_ids: Iterable[int]) -> dict[int, Game]:
    """By player, the games that they are playing and that the viewer may watch."""
    ids = list(player_ids)
    games = {pk: each.game for pk, each in activity.playing_now(ids).items()} if ids else {}
    access = Access([viewer], games.values())
    return {pk: game for pk, game in paced(games.items()) if access.role(viewer, game)}
