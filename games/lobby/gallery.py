"""The games on show in this process, and which of them each viewer gets."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q

from games.access import Access, Role
from games.lobby.finder import FRIENDS_GAMES, Finder
from games.lobby.miniature import Miniature, advance_all, is_on_show
from games.models import Game
from games.players.models import Friendship, Player

PLACES = 12
BEST_GAMES = 5


class Lineup(NamedTuple):
    friends: list[Miniature]
    others: list[Miniature]
    best: list[Miniature]
    """Running games that the viewer is not playing in, the most appealing first."""


class Gallery:
    def __init__(self) -> None:
        self._finder = Finder()
        self._miniatures: dict[int, Miniature] = {}
        self._front_row: list[int] = []
        """The public games on show. Each keeps its place until it ends, so the page stays calm."""
        self._of_friends: list[int] = []

    def poll(self, viewers: Collection[Player | None]) -> dict[Player | None, Lineup]:
        """Catch up, and choose for each viewer. More games or viewers take no more queries."""
        viewer_ids = [viewer.pk for viewer in viewers if viewer]
        public, of_friends = self._finder.find(Friendship.objects.friends_of(viewer_ids))
        # Those of the last poll too, so that a game's end is seen.
        self._refresh({*public, *self._front_row, *of_friends, *self._of_friends})
        self._of_friends = _ids(self._among([*of_friends, *self._of_friends]))[:FRIENDS_GAMES]

        ranked = _by_appeal(self._among([*self._front_row, *public]))
        queue = self._among([*self._front_row, *_ids(ranked)])
        self._front_row = _ids(queue[:PLACES])

        played_by = defaultdict(list)
        for miniature in self._among(self._miniatures):
            for seat in miniature.game.roster:
                if seat.player_id and not seat.is_vacated:
                    played_by[seat.player_id].append(miniature)
        friends = _friends_among(played_by, viewers)
        access = Access(viewers, [miniature.game for miniature in self._miniatures.values()])
        return {
            viewer: _lineup(
                viewer,
                access,
                {each for friend in friends[viewer] for each in played_by[friend]},
                queue,
                ranked,
            )
            for viewer in viewers
        }

    def empty(self) -> None:
        self._miniatures, self._front_row, self._of_friends = {}, [], []

    def _refresh(self, game_ids: set[int]) -> None:
        known, self._miniatures = self._miniatures, {}
        for game in filter(is_on_show, Game.objects.with_seats().filter(pk__in=game_ids)):
            self._miniatures[game.pk] = miniature = known.get(game.pk) or Miniature(game)
            miniature.game = game
        advance_all(self._miniatures.values())

    def _among(self, game_ids: Iterable[int]) -> list[Miniature]:
        """Those that can be shown, in this order and without repeats."""
        found = map(self._miniatures.get, dict.fromkeys(game_ids))
        return [miniature for miniature in found if miniature and miniature.is_current]


def _lineup(
    viewer: Player | None,
    access: Access,
    of_friends: set[Miniature],
    queue: list[Miniature],
    ranked: list[Miniature],
) -> Lineup:
    def admitted(miniatures: Iterable[Miniature], limit: int) -> list[Miniature]:
        return list(islice((each for each in miniatures if access.role(viewer, each.game)), limit))

    friends = admitted(sorted(of_friends, key=attrgetter("game.pk")), PLACES)
    others = admitted((each for each in queue if each not in of_friends), PLACES - len(friends))
    best = (
        each
        for each in _by_appeal(dict.fromkeys([*friends, *ranked]))
        if not each.state.ended and access.role(viewer, each.game) is Role.SPECTATOR
    )
    return Lineup(friends, others, list(islice(best, BEST_GAMES)))


def _friends_among(
    player_ids: Collection[int], viewers: Collection[Player | None]
) -> dict[Player | None, set[int]]:
    viewer_ids = [viewer.pk for viewer in viewers if viewer]
    friendships = Friendship.objects.accepted().filter(
        Q(sender__in=viewer_ids, receiver__in=player_ids)
        | Q(sender__in=player_ids, receiver__in=viewer_ids)
    )
    friends = defaultdict(set)
    for sender, receiver in friendships.values_list("sender", "receiver"):
        friends[sender].add(receiver)
        friends[receiver].add(sender)
    return {viewer: friends[viewer.pk] if viewer else set() for viewer in viewers}


def _by_appeal(miniatures: Iterable[Miniature]) -> list[Miniature]:
    return sorted(miniatures, key=attrgetter("appeal"), reverse=True)


def _ids(miniatures: Iterable[Miniature]) -> list[int]:
    return [miniature.game.pk for miniature in miniatures]
