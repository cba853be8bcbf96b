"""Which game a player is on: the one that they are moving in, however old it is."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.engine.state import Status
from games.models import Game, Member, Room, Round, Seat
from games.models.game import GameQuerySet, rosters
from games.models.modes import modes_with
from games.players.models import Ids, Player, Visibility

# Closing the page ends no game, so it is silence that says its player has gone.
IDLE = timedelta(minutes=3)
# No search for a game of the last minutes goes further back than so many of a player's.
_RECENT_SEATS = 100
_SKETCH = (
    *("code", "mode", "visibility", "shared_layout", "previous", "revision"),
    *("difficulty", "rows", "cols", "mines", "status", "length"),
    *("created_at", "last_move_at", "ended_at"),
)


class Activity(NamedTuple):
    game: Game
    moved_at: datetime | None
    """This player's own last move in it."""

    @property
    def at(self) -> datetime:
        return self.moved_at or self.game.created_at


class Playing(NamedTuple):
    game: Game
    until: datetime
    """When they go idle, unless they move again."""


def current_game(player: Player, modes: Collection[str] | None = None) -> Game | None:
    """Among these modes, or else among those that others are shown."""
    modes = modes_with(is_listed=True) if modes is None else modes
    found = _activities([player.pk], modes, Game.objects.with_seats()).get(player.pk)
    return _current(found).game if found else None


def last_move(
    player: Player, modes: Collection[str], *, since: datetime | None = None
) -> Activity | None:
    """A caller who has no use for one before `since` spares the search for it."""
    found = _activities([player.pk], modes, Game.objects.with_seats(), since).get(player.pk, [])
    return _last_moved_in(found)


def playing_now(player_ids: Collection[int]) -> dict[int, Playing]:
    """Each of these players who is at an unfinished game. It holds enough for `Access`."""
    since = timezone.now() - IDLE
    recent = _sketched(Game.objects.filter(last_move_at__gt=since))
    listed = modes_with(is_listed=True)
    playing = {}
    for player_id, found in _activities(player_ids, listed, recent, since).items():
        current = _current(found)
        # A restart is part of playing. A board that only came with the page is not.
        moves = [each.moved_at for each in found if each is current or _led_to(each, current)]
        moved_at = max(filter(None, moves), default=since)
        if moved_at > since and not current.game.has_ended:
            playing[player_id] = Playing(current.game, moved_at + IDLE)
    return playing


def maybe_watchable(player_ids: "Collection[int] | Ids") -> Ids:
    """Those who may be playing where others could watch: a cheap sieve before `playing_now`."""
    since = timezone.now() - IDLE
    # A room's members see its private games, and a pause may have made way for one.
    is_hidden = Q(visibility=Visibility.PRIVATE, mode__in=modes_with(in_a_room=False))
    own = Game.objects.open().filter(
        ~is_hidden | Q(status=Status.PAUSED), owner__in=player_ids, last_move_at__gt=since
    )
    in_teams = Seat.objects.filter(player__in=player_ids, last_move_at__gt=since).order_by()
    return own.values_list("owner", flat=True).union(in_teams.values_list("player"), all=True)


def unfinished(player: Player) -> GameQuerySet:
    """The games of their own that they could go back to, the last played first."""
    begun = (
        player.games.open().filter(mode__in=modes_with(restarts=True)).exclude(status=Status.READY)
    )
    return begun.known().order_by("-last_move_at")


def rooms_of(player: Player) -> QuerySet[Room]:
    return Room.objects.filter(pk__in=player.memberships.admitted().values("room"))


def rooms_of_or_owned_by(player: Player) -> QuerySet[Room]:
    """An owner who has left can always go back."""
    joined = player.memberships.admitted().order_by().values("room")
    return Room.objects.filter(pk__in=joined.union(player.rooms_owned.values("pk")))


def room_playing(game: Game, player: Player | None) -> Room | None:
    """The room of theirs, if any, whose latest round or running event this game is part of."""
    if player is None or not game.traits.in_a_room:
        return None
    round_ = Round.objects.filter(entries=game.pk, room__in=rooms_of(player)).first()
    if round_ and (
        round_ == round_.room.rounds.last() or (round_.event and not round_.event.ended_at)
    ):
        return round_.room
    return None


def _sketched(games: GameQuerySet) -> GameQuerySet:
    """Hundreds may be wanted, and a whole game with its players takes several times as long."""
    seats = rosters(nameless=True)
    return games.select_related("shared_layout").only(*_SKETCH).prefetch_related(seats)


def _current(found: list[Activity]) -> Activity:
    latest = max(found, key=lambda each: (each.at, each.game.pk))
    moved = _last_moved_in(found)
    if moved is None or moved.game.has_ended or _led_to(moved, latest):
        return latest
    # An untouched board takes the place of an unfinished game only once that has been left, and
    # only if somebody asked for it.
    was_asked_for = latest.game.previous_id or not latest.game.traits.comes_unasked
    return latest if was_asked_for and moved.at < timezone.now() - IDLE else moved


def _last_moved_in(found: list[Activity]) -> Activity | None:
    return max((each for each in found if each.moved_at), key=lambda each: each.at, default=None)


def _led_to(earlier: Activity, later: Activity) -> bool:
    """By a restart, or by a pause that made way for a room's round."""
    made_way = earlier.game.status == Status.PAUSED and later.game.traits.in_a_room
    return made_way or later.game.previous_id == earlier.game.pk


def _activities(
    player_ids: Collection[int],
    modes: Collection[str],
    among: GameQuerySet,
    since: datetime | None = None,
) -> dict[int, list[Activity]]:
    """The few games that each player may be on. An index finds each, whatever the history."""
    seats = Seat.objects.filter(player=OuterRef("pk"), is_vacated=False, game__mode__in=modes)
    # A room seats its members whether or not they are looking.
    away = Member.objects.filter(
        player=OuterRef("player"), away_since__isnull=False, room__rounds__entries=OuterRef("game")
    )
    teams = modes_with(is_team=True)
    unattended = Q(Exists(away)) | Q(game__mode__in=teams, game__ended_at__isnull=False)
    own = Game.objects.filter(owner=OuterRef("pk"), mode__in=set(modes) - set(teams))
    ended = own.filter(ended_at__isnull=False)
    attended = seats.filter(~unattended)
    if since:  # Or a long run of games in other modes would be read through.
        ended = ended.filter(ended_at__gt=since)
        theirs = Seat.objects.filter(player=OuterRef(OuterRef("pk"))).order_by("-game_id")
        oldest = Subquery(theirs.values("game")[_RECENT_SEATS : _RECENT_SEATS + 1])
        attended = attended.filter(game__gt=Coalesce(oldest, 0))
    likely = (
        attended.order_by("-game_id").values("game"),
        seats.filter(last_move_at__isnull=False).order_by("-last_move_at").values("game"),
        own.open().filter(length__gt=0).order_by("-last_move_at").values("pk"),
        ended.order_by("-ended_at").values("pk"),
    )
    players = Player.objects.filter(pk__in=player_ids)
    rows = list(players.values_list("pk", *(Subquery(query[:1]) for query in likely)))
    games = among.known().in_bulk({pk for _, *ids in rows for pk in ids if pk})
    found = {
        player_id: [_activity(player_id, games[pk]) for pk in games.keys() & ids]
        for player_id, *ids in rows
    }
    return {player_id: activities for player_id, activities in found.items() if activities}


def _activity(player_id: int, game: Game) -> Activity:
    if game.traits.is_team:
        own = (seat.last_move_at for seat in game.roster if seat.player_id == player_id)
        return Activity(game, next(own, None))
    moves = game.length - 1 if game.status == Status.ABANDONED else game.length
    # Whoever starts the daily board has begun to play. A race is started by somebody else.
    has_moved = moves > 0 or game.traits.begins_when_made
    return Activity(game, game.last_move_at if has_moved else None)
