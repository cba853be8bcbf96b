"""A room as its members are shown it, over HTTP and its socket alike. It holds no cell."""

from typing import NamedTuple

from games.core import wire
from games.models import Game, Member, Rating, Room, Round
from games.rooms import formats, shapes
from games.rooms.formats import duel
from games.rooms.formats.base import Format, outline
from games.rooms.formats.standings import Tracker


class Overview(NamedTuple):
    room: Room
    members: dict[int, Member]
    """By player id."""
    round: Round | None
    games: list[Game]
    shared: shapes.SharedRoom

    @property
    def running_format(self) -> Format | None:
        return formats.of_round(self.round) if self.round and not self.round.closed_at else None

    def message_for(self, player_id: int) -> shapes.Room:
        own = next((game for game in self.games if game.seat_of(player_id) is not None), None)
        you = self.members[player_id].pk
        return {**self.shared, "you": you, "game": wire.link(own) if own else None}


def overview(room: Room, tracker: Tracker | None = None) -> Overview:
    members = list(room.members.admitted().select_related("player"))
    round_ = room.rounds.last()
    games = list(round_.games) if round_ else []
    points = _duel_points(members) if room.is_duel else {}
    shared: shapes.SharedRoom = {
        "type": "room",
        **link(room),
        "revision": room.revision,
        "title": room.title,
        "is_duel": room.is_duel,
        "rules": _rules(room),
        "players": [member.player.username for member in members if member.slot is not None],
        "members": [_member(member, points.get(member.player_id)) for member in members],
        "tally": {"played": room.rounds_played, "cleared": room.rounds_cleared},
        "round": _round(round_, games, tracker or Tracker()) if round_ else None,
    }
    return Overview(room, {m.player_id: m for m in members}, round_, games, shared)


def link(room: Room) -> shapes.RoomLink:
    return {
        "id": room.code,
        "url": room.get_absolute_url(),
        "socket": room.socket_path,
        "invite": None if room.is_duel else room.invite,
        "invite_url": None if room.is_duel else room.invite_path,
    }


def _rules(room: Room) -> shapes.RoomRules:
    return {
        "label": room.board.label,
        "difficulty": room.difficulty,
        "rows": room.rows,
        "cols": room.cols,
        "mines": room.mines,
        "mode": room.mode,
        "visibility": room.visibility,
        "no_guess": room.no_guess,
        "lives": room.lives,
        "penalty_s": room.penalty_s,
        "time_limit_s": room.time_limit_s,
        "open_boards": room.open_boards,
    }


def _member(member: Member, rating: int | None) -> shapes.Member:
    return {
        "id": member.pk,
        "player": member.player.username,
        "name": member.player.name,
        "is_guest": member.player.is_guest,
        "slot": member.slot,
        "is_host": member.is_host,
        "is_connected": member.heartbeat_at is not None,
        "is_ready": member.is_ready,
        "head_start_s": member.head_start_s,
        "wins": member.wins,
        "points": member.points,
        "rating": rating,
    }


def _duel_points(members: list[Member]) -> dict[int, int]:
    points = {member.player_id: duel.STARTING_POINTS for member in members}
    return points | dict(Rating.objects.filter(pk__in=points).values_list("pk", "points"))


def _round(round_: Round, games: list[Game], tracker: Tracker) -> shapes.AnyRound:
    return formats.of_round(round_).describe(round_, games, tracker) if games else outline(round_)
