"""Keeps the games of a running round in step with who is in the room, which must be locked."""

from collections.abc import Iterable

from games.core import lifecycle, privacy
from games.engine.state import Status
from games.errors import Refusal
from games.models import Entry, Game, Member, Mode, Room
from games.players.models import Player, Visibility
from games.rooms import limits


def visibility_for(players: Iterable[Player], at_most: str) -> str:
    """The widest audience that they all allow. `lifecycle.create` applies it under a lock."""
    return Visibility.narrowest(at_most, *(player.default_visibility for player in players))


def seat(member: Member) -> None:
    """A latecomer joins a co-op game at once. A racer waits for the next round."""
    game = _coop_game(member.room)
    if game is None:
        return
    if not game.seats.filter(player=member.player).update(is_vacated=False):
        number = game.seats.count()
        if number >= limits.MAX_SEATS:
            message = f"{limits.MAX_SEATS} people have played this round. Watch until the next."
            raise Refusal("room_full", message, status=409)
        game.seats.create(number=number, player=member.player)
    joined = Game.objects.filter(pk=game.pk)
    choice = privacy.locked_choices([member.player])[member.player_id]
    privacy.hold_to(joined, member.player_id, choice)
    joined.revise()


def unseat(member: Member) -> None:
    running = lock_running_games(member.room)
    Entry.objects.filter(
        round__in=member.room.rounds.open().filter(mode=Mode.RACE),
        game__owner=member.player_id,
        game__status__in=[Status.PLAYING, Status.ABANDONED],
    ).update(has_left=True)
    for game in running:
        if game.mode == Mode.COOP:
            if game.seats.filter(player=member.player_id).update(is_vacated=True):
                Game.objects.filter(pk=game.pk).revise()
        elif game.owner_id == member.player_id:
            lifecycle.abandon(game.pk)


def hand_over(host: Member) -> None:
    """The right to pause goes with the game's ownership."""
    if game := _coop_game(host.room):
        Game.objects.filter(pk=game.pk).revise(owner=host.player_id)


def lock_running_games(room: Room) -> list[Game]:
    """The round's ended games are locked too: they are revised when it closes."""
    # All at once and in id order, as the writer of moves takes them, or the two would deadlock.
    entries = Entry.objects.filter(round__room=room, round__closed_at=None)
    games = Game.objects.filter(pk__in=entries.values("game")).order_by("pk")
    return [game for game in games.select_for_update(no_key=True) if not game.has_ended]


def _coop_game(room: Room) -> Game | None:
    entries = Entry.objects.filter(round__room=room, round__closed_at=None, round__mode=Mode.COOP)
    return Game.objects.open().filter(pk__in=entries.values("game")).locked().first()
