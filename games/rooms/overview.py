"""A room as its members are shown it, over HTTP and its socket alike. It holds no cell."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from games.core import wire
from games.engine.state import Status
from games.models import Game, Member, Rating, Room, Round
from games.models.modes import modes_with
from games.rooms import ratings
from games.rooms.standings import Tracker, placed


class Overview(NamedTuple):
    room: Room
    members: dict[int, Member]
    """By player id."""
    round: Round | None
    games: list[Game]
    shared: wire.Message

    @property
    def running_mode(self) -> str | None:
        return self.round.mode if self.round and not self.round.closed_at else None

    def message_for(self, player_id: int) -> wire.Message:
        own = next((game for game in self.games if game.seat_of(player_id) is not None), None)
        you = self.members[player_id].pk
        return {**self.shared, "you": you, "game": own and wire.link(own)}


def overview(room: Room, tracker: Tracker | None = None) -> Overview:
    members = list(room.members.admitted().select_related("player"))
    round_ = room.rounds.last()
    games = list(round_.games) if round_ else []
    points = _duel_points(members) if room.is_duel else {}
    shared = {
        "type": "room",
        **link(room),
        "revision": room.revision,
        "title": room.title,
        "is_duel": room.is_duel,
        "rules": _rules(room),
        "players": [member.player.username for member in members if member.slot is not None],
        "members": [_member(member, points.get(member.player_id)) for member in members],
        "tally": room.rounds.filter(
            mode__in=modes_with(is_team=True), closed_at__isnull=False
        ).aggregate(
            played=Count("pk"), cleared=Count("pk", filter=Q(entries__game__status=Status.WON))
        ),
        "round": round_ and _round(round_, games, tracker or Tracker()),
    }
    return Overview(room, {m.player_id: m for m in members}, round_, games, shared)


def link(room: Room) -> wire.Message:
    return {
        "id": room.code,
        "url": room.get_absolute_url(),
        "socket": room.socket_path,
        "invite": None if room.is_duel else room.invite,
        "invite_url": None if room.is_duel else room.invite_path,
    }


def standings(round_: Round, games: list[Game], tracker: Tracker) -> list[wire.Message]:
    if round_.closed_at:
        entries = sorted((game.entry for game in games), key=lambda entry: entry.place or 0)
        return [_standing(e.game, e.place, e.progress, e.mines_hit) for e in entries]
    racers = placed(tracker.racers(games))
    return [_standing(r.game, place, r.progress, r.mines_hit) for place, r in racers]


def _rules(room: Room) -> wire.Message:
    board = ("difficulty", "rows", "cols", "mines")
    others = ("mode", "visibility", "no_guess", "lives", "penalty_s", "time_limit_s", "open_boards")
    return {"label": room.board.label, **{name: getattr(room, name) for name in (*board, *others)}}


def _member(member: Member, rating: int | None) -> wire.Message:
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
    points = {member.player_id: ratings.STARTING_POINTS for member in members}
    return points | dict(Rating.objects.filter(pk__in=points).values_list("pk", "points"))


def _round(round_: Round, games: list[Game], tracker: Tracker) -> wire.Message:
    common = {"number": round_.number, "mode": round_.mode, "is_over": bool(round_.closed_at)}
    if not games:
        return common
    return common | (_race(round_, games, tracker) if round_.closes_at else _coop(round_, games[0]))


def _coop(round_: Round, game: Game) -> wire.Message:
    seats = {seat.number: seat for seat in game.roster}
    return {
        "game": wire.link(game),
        "status": game.status,
        "contributions": [
            {**each, "player": seats[each["seat"]].username, "name": seats[each["seat"]].name}
            for each in round_.contributions
        ],
    }


def _race(round_: Round, games: list[Game], tracker: Tracker) -> wire.Message:
    assert round_.closes_at is not None
    layout = games[0].shared_layout
    return {
        "closes_in_ms": max(0, int((round_.closes_at - timezone.now()).total_seconds() * 1000)),
        "open_boards": bool(layout and layout.open_to_watchers),
        "penalty_ms": games[0].penalty_ms,
        "standings": standings(round_, games, tracker),
        "has_result": any(game.placing for game in games),
        "replay_url": round_.get_absolute_url() if round_.closed_at else None,
    }


def _standing(game: Game, place: int | None, progress: int, mines_hit: int) -> wire.Message:
    seat = game.roster[0]
    return {
        "place": place,
        "player": seat.username,
        "name": seat.name,
        "status": game.status,
        "has_left": game.entry.has_left,
        "progress": progress,
        "mines_hit": mines_hit,
        "time_ms": game.time_ms if game.status == Status.WON else None,
        "rating_change": game.entry.rating_change,
        "game": wire.link(game),
    }
