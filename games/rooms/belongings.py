"""Rooms go on when a guest logs in to an account, or a player is deleted."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q

from games.common.belongings import Belongings
from games.models import FormerMember, Invitation, Knock, Member, Placement, Rating, Room, Ticket
from games.players.models import Player
from games.rooms import hosts, lookup, membership, places


class Memberships(Belongings):
    relations = [
        (Member, "player"),
        (FormerMember, "player"),
        (Knock, "player"),
        (Room, "owner"),
        (Placement, "player"),
        (Invitation, "sender"),
        (Invitation, "receiver"),
        (Rating, "player"),
        (Ticket, "player"),
    ]

    def merge(self, guest: Player, account: Player) -> None:
        take_over_places(guest, account)
        _take_over_records(guest, account)
        _keep_the_better_placements(guest, account)
        super().merge(guest, account)
        account.knocks.filter(room__members__player=account).delete()

    def delete(self, player: Player) -> None:
        leave_all(player)
        player.placements.update(player=None)


def leave_before_deletion(instance: Player, **kwargs: Any) -> None:
    """For a bare `Player.delete()`, as in a shell, which asks no feature."""
    if not instance.is_deleted:
        leave_all(instance)


@transaction.atomic
def leave_all(player: Player) -> None:
    """Call it before deleting a player, so that their rooms go on without them."""
    lookup.locked_memberships(player)
    for room in player.rooms_owned.all():
        room.members.update(is_stand_in=False)
        room.revise(owner=None)
    for member in lookup.locked_memberships(player):
        if not member.is_removed:
            membership.leave(member)
    player.former_memberships.all().delete()


@transaction.atomic
def take_over_places(guest: Player, account: Player) -> None:
    """Put an account in its guest's place in every room. Call it before the guest is deleted."""
    for member in lookup.locked_memberships(guest):
        room = member.room
        if twin := room.members.filter(player=account).first():
            if twin.is_removed:
                membership.leave(member)
                continue
            member.delete()
            room.members.filter(pk=twin.pk).update(
                wins=F("wins") + member.wins,
                points=F("points") + member.points,
                slot=member.slot if twin.slot is None and not twin.is_benched else twin.slot,
                is_waiting=twin.is_waiting and member.slot is None,
                is_cohost=twin.is_cohost or member.is_cohost,
            )
            if member.is_host:
                hosts.make_host(twin, as_stand_in=member.is_stand_in)
        else:
            room.members.filter(pk=member.pk).update(player=account, given_name="")
            if account.pk == room.owner_id:
                room.members.filter(pk=member.pk).update(is_removed=False)
                member.player = account
                hosts.make_host(member)
        room.revise()


def _take_over_records(guest: Player, account: Player) -> None:
    """Where both have a score in a room, whether as members or as former ones, they add up."""
    with_guest = Q(player=guest) | Q(player=account, room__members__player=account)
    for former in FormerMember.objects.filter(with_guest).select_related("room"):
        room, others = former.room, former.room.former_members.exclude(pk=former.pk)
        member = room.members.filter(player=account).first()
        if member and former.is_benched and not member.is_removed:
            places.set_playing(member, False, by_a_host=True)
        added = {
            "wins": F("wins") + former.wins,
            "points": F("points") + former.points,
            **{flag: True for flag in ("is_cohost", "is_benched") if getattr(former, flag)},
        }
        if (room.members if member else others).filter(player=account).update(**added):
            former.delete()
        room.revise()
    guest.former_memberships.update(given_name="")


def _keep_the_better_placements(guest: Player, account: Player) -> None:
    for twin in account.placements.filter(event__placements__player=guest):
        own = guest.placements.get(event=twin.event_id)
        max(twin, own, key=lambda placement: placement.place).delete()
