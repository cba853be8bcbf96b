"""Closing a round. Any process may try, any number of times: one of them does it, once."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.core import lifecycle
from games.engine.state import Status
from games.models import Entry, Game, Mode, Room, Round, Seat, SharedLayout
from games.models.round import RoundQuerySet
from games.rooms import lookup, placings, ratings, seating
from games.rooms.contributions import contributions
from games.rooms.standings import Racer, Tracker, placed
from games.runtime.isolation import apart


def settle(rounds: RoundQuerySet) -> None:
    """Close those of these rounds that are due."""
    if not rounds.open().exists():  # Asked every second, and far cheaper to build than `due`.
        return
    for room_id in rounds.due().values_list("room", flat=True):
        with apart(f"Closing a round of room {room_id}"), transaction.atomic():
            if room := lookup.locked(room_id):
                close_if_due(room)


def close_if_due(room: Room) -> None:
    """The room must be locked."""
    if room.rounds.due().exists():
        close_now(room)


def close_now(room: Room, *, counts: bool = True) -> None:
    """End the running round, if there is one, as it stands. The room must be locked."""
    round_ = room.rounds.open().first()
    if round_ is None:
        return
    for game in seating.lock_running_games(room):
        lifecycle.abandon(game.pk)
    room.rounds.open().update(closed_at=timezone.now())
    games = list(round_.games)
    if round_.mode == Mode.RACE:
        _score_race(room, games, counts=counts)
        layouts = SharedLayout.objects.filter(pk__in={game.shared_layout_id for game in games})
        layouts.update(sealed_until=timezone.now())
    elif games:
        _score_coop(room, round_, games[0])
    Game.objects.filter(pk__in=[game.pk for game in games]).revise()
    room.revise()


def _score_coop(room: Room, round_: Round, game: Game) -> None:
    Round.objects.filter(pk=round_.pk).update(contributions=contributions(game))
    if game.status == Status.WON:
        team = [seat.player_id for seat in game.roster if not seat.is_vacated]
        room.members.filter(player__in=team).update(wins=F("wins") + 1)
    # Those who left may look back at a game that they played in.
    Seat.objects.filter(game=game, is_vacated=True).update(is_vacated=False, last_move_at=None)


def _score_race(room: Room, games: list[Game], *, counts: bool) -> None:
    results = placed(Tracker().racers(games))
    for place, racer in results:
        Entry.objects.filter(game=racer.game).update(
            place=place, progress=racer.progress, mines_hit=racer.mines_hit
        )
    if not (counts and placings.was_contested(results)) or _was_missed(room, results):
        return
    for place, racer in results:
        placing = placings.placing(place, racer, results)
        Game.objects.filter(pk=racer.game.pk).update(placing=placing or {})
        beaten = sum(other > place for other, _ in results)
        room.members.filter(player=racer.game.owner_id).update(
            wins=F("wins") + int(_is_win(place, beaten, racer)), points=F("points") + beaten
        )
    if room.is_duel:
        ratings.rate([(place, racer.game) for place, racer in results])


def _was_missed(room: Room, results: list[tuple[int, Racer]]) -> bool:
    """Whether a duel began after somebody's page had gone, before the server had noticed.

    A program need never open a socket, and somebody who concedes has seen it begin.
    """
    unseen = [
        racer.game.owner_id
        for _, racer in results
        if not (racer.game.entry.was_opened or racer.game.entry.has_left)
        and not (racer.opened or racer.mines_hit)
    ]
    return room.is_duel and room.members.filter(has_page=True, player__in=unseen).exists()


def _is_win(place: int, beaten: int, racer: Racer) -> bool:
    return place == 1 and (beaten > 0 or racer.game.status == Status.WON)
