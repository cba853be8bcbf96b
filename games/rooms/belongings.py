"""Rooms go on when a guest logs in to an account, or a player is deleted."""

from typing import Any

from django.db import transaction
from django.db.models import F

from games.common.belongings import Belongings
from games.models import Invitation, Member, Rating, Room, Ticket
from games.players.models import Player
from games.rooms import membership


class Memberships(Belongings):
    relations = [
        (Member, "player"),
        (Invitation, "sender"),
        (Invitation, "receiver"),
        (Rating, "player"),
        (Ticket, "player"),
    ]

    def merge(self, guest: Player, account: Player) -> None:
        take_over_places(guest, account)
        super().merge(guest, account)

    def delete(self, player: Player) -> None:
        leave_all(player)


def leave_before_deletion(instance: Player, **kwargs: Any) -> None:
    """For a bare `Player.delete()`, as in a shell, which asks no feature."""
    if not instance.is_deleted:
        leave_all(instance)


@transaction.atomic
def leave_all(player: Player) -> None:
    """Call it before deleting a player, so that their rooms go on without them."""
    for member in _locked_memberships(player):
        if not member.is_removed:
            membership.leave(member)


@transaction.atomic
def take_over_places(guest: Player, account: Player) -> None:
    """Put an account in its guest's place in every room. Call it before the guest is deleted."""
    for member in _locked_memberships(guest):
        room = member.room
        if twin := room.members.filter(player=account).first():
            if twin.is_removed:
                membership.leave(member)
                continue
            member.delete()
            room.members.filter(pk=twin.pk).update(
                wins=F("wins") + member.wins,
                points=F("points") + member.points,
                slot=member.slot if twin.slot is None else twin.slot,
            )
            if member.is_host:
                membership.make_host(twin)
        else:
            room.members.filter(pk=member.pk).update(player=account)
        room.revise()


def _locked_memberships(player: Player) -> list[Member]:
    rooms = Room.objects.filter(pk__in=player.memberships.values("room")).order_by("pk")
    locked = list(rooms.select_for_update(no_key=True))
    return list(player.memberships.filter(room__in=locked))
