"""Keeps rooms moving: from news when it comes, and from the database if not."""

from typing import cast

from games.live.relay import POLL_SECONDS
from games.live.table import tables
from games.models import Entry, Room, Round
from games.models.round import RoundQuerySet
from games.news.events import Followed, GameDecided, GestureMade, PlayerChanged, RoomChanged
from games.rooms import hosts, presence, rounds
from games.rooms.hub import hubs
from games.rooms.shapes import Gesture
from games.runtime import background
from games.runtime.batcher import Batcher
from games.runtime.chores import chore

CLOSING_SECONDS = 1
STANDINGS_SECONDS = 0.4
_ENDINGS_AT_ONCE = 200
_GATHER_SECONDS = 0.2


def hear_of_room(event: RoomChanged) -> None:
    if hub := hubs.get(event.room_id):
        hub.refresh()


def hear_of_following(event: Followed) -> None:
    room_ids, player_ids = event.ids("room"), event.ids("player")
    if not (room_ids or player_ids):
        return
    for room_id, hub in hubs.items():
        if room_id in room_ids or (hub.overview and hub.overview.members.keys() & player_ids):
            hub.refresh()


def hear_gesture(event: GestureMade) -> None:
    if hub := hubs.get(event.room_id):
        background.spawn(hub.pass_on(cast(Gesture, event.message)))


def hear_of_player(event: PlayerChanged) -> None:
    for hub in hubs.values():
        if hub.overview and event.player_id in hub.overview.members:
            hub.refresh()


def hear_of_ending(event: GameDecided) -> None:
    """Where the game is open, as a hub does not follow its games. The timer sees to the rest."""
    ledger = getattr(tables.get(event.game_id), "ledger", None)
    if ledger and ledger.game.traits.in_a_room:
        background.spawn(_settle_after(event.game_id))


async def _settle_after(game_id: int) -> None:
    await _endings.ask(game_id)


async def _settle_rounds_of(game_ids: list[int]) -> list[None]:
    entries = Entry.objects.filter(game__in=game_ids)
    await _settle(Round.objects.filter(pk__in=entries.values("round")))
    return [None] * len(game_ids)


# Towards the end of a large race, dozens finish in a second.
_endings: Batcher[int, None] = Batcher(
    _settle_rounds_of, at_most=_ENDINGS_AT_ONCE, gather_seconds=_GATHER_SECONDS
)


@chore(every=CLOSING_SECONDS)
async def close_due_rounds() -> None:
    await _settle(Round.objects.all())


async def _settle(among: RoundQuerySet) -> None:
    await background.database(lambda: rounds.settle(among, unless_claimed=True))


@chore(every=POLL_SECONDS)
async def poll_open_rooms() -> None:
    if not hubs:
        return
    rooms = Room.objects.filter(pk__in=list(hubs)).values_list("pk", "revision")
    revisions = await background.database(lambda: dict(rooms))
    for room_id, hub in hubs.items():
        if hub.overview and hub.overview.room.revision != revisions.get(room_id):
            hub.refresh()


@chore(every=STANDINGS_SECONDS)
async def follow_races() -> None:
    for hub in hubs.values():
        hub.follow_race()


@chore(every=presence.HEARTBEAT_SECONDS)
async def keep_presence() -> None:
    connected = [
        member.pk
        for hub in hubs.values()
        for player_id in hub.sockets.values()
        if hub.overview and (member := hub.overview.members.get(player_id))
    ]
    if connected:
        await background.database(presence.beat, connected)
    await background.database(presence.forget_the_silent)
    await background.database(hosts.replace_absent_hosts)
