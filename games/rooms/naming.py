"""Guests' names. A guest has one name everywhere, and shares it with no guest in their rooms."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from games.errors import Refusal
from games.models import Room
from games.players import names
from games.players.models import Player
from games.rooms import limits, lookup

# An evening. Next week the same person may come with another phone, and so as another guest.
HELD_FOR = timedelta(hours=12)


def name_guest(player: Player, typed: str | None, *, by_a_host: bool = False) -> None:
    """Give a guest the name that was typed, if any. `Player.name` marks it as a guest's."""
    name = limits.cleaned_name(typed) if player.is_guest else ""
    if not name or name == player.nickname:
        return
    # Not in `cleaned_name`: forms send the stored name back, and that one always stands.
    try:
        names.validate_nickname(name)
    except ValidationError as error:
        raise Refusal("bad_name", error.messages[0]) from None
    with transaction.atomic():
        members = [m for m in lookup.locked_memberships(player) if not m.is_removed]
        if not by_a_host and any(member.given_name for member in members):
            message = "The host of a room that you are in chose your name. Ask them to change it."
            raise Refusal("name_fixed", message, status=403)
        for member in members:
            check_is_free(name, member.room, player)
        player.nickname = name
        player.save(update_fields=["nickname"])


def check_is_free(name: str, room: Room, guest: Player) -> None:
    """The room must be locked."""
    since = timezone.now() - HELD_FOR
    here = room.members.admitted().exclude(away_since__lt=since)
    lately_here = room.former_members.filter(left_at__gte=since, was_removed=False)
    for people in here, lately_here:
        others = people.exclude(player=guest).filter(player__is_guest=True)
        taken = others.exclude(player__nickname="").values_list("player__nickname", flat=True)
        if name and any(names.look_alike(name, other) for other in taken):
            message = f"Another guest in the room is called {name}. Choose another name."
            raise Refusal("name_taken", message, status=409)
