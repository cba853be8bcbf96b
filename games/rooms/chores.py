"""Keeps rooms moving: from news when it comes, and from the database if not."""

from games import news
from games.core import movelog
from games.live.relay import POLL_SECONDS
from games.models import Room, Round
from games.models.room import ROOMS_CHANGED
from games.models.round import RoundQuerySet
from games.players.signals import PLAYERS_CHANGED
from games.rooms import closing, presence, upkeep
from games.rooms.hub import hubs
from games.runtime import background

CLOSING_SECONDS = 1
STANDINGS_SECONDS = 0.4


@news.listener(ROOMS_CHANGED)
def _hear_of_room(room_id: int) -> None:
    if hub := hubs.get(room_id):
        hub.refresh()


@news.listener(PLAYERS_CHANGED)
def _hear_of_players(player_ids: list[int]) -> None:
    for hub in hubs.values():
        if hub.overview and not hub.overview.members.keys().isdisjoint(player_ids):
            hub.refresh()


@news.listener(movelog.GAME_DECIDED)
def _hear_of_decided_game(game_id: int) -> None:
    """Only where somebody is looking. The timer closes the other rounds soon enough."""
    for hub in hubs.values():
        if hub.overview and any(game.pk == game_id for game in hub.overview.games):
            background.spawn(_settle(Round.objects.filter(room=hub.room_id)))


@background.every(CLOSING_SECONDS)
async def _close_due_rounds() -> None:
    await _settle(Round.objects.all())


async def _settle(rounds: RoundQuerySet) -> None:
    await background.database(closing.settle, rounds)


@background.every(POLL_SECONDS)
async def _poll_open_rooms() -> None:
    if not hubs:
        return
    rooms = Room.objects.filter(pk__in=list(hubs)).values_list("pk", "revision")
    revisions = await background.database(lambda: dict(rooms))
    for room_id, hub in hubs.items():
        if hub.overview and hub.overview.room.revision != revisions.get(room_id):
            hub.refresh()


@background.every(STANDINGS_SECONDS)
async def _follow_races() -> None:
    for hub in hubs.values():
        hub.follow_race()


@background.every(presence.HEARTBEAT_SECONDS)
async def _keep_presence() -> None:
    connected = [
        member.pk
        for hub in hubs.values()
        for player_id in hub.sockets.values()
        if hub.overview and (member := hub.overview.members.get(player_id))
    ]
    if connected:
        await background.database(presence.beat, connected)
    await background.database(presence.forget_the_silent)
    await background.database(upkeep.replace_absent_hosts)
