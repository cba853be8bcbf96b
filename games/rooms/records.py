"""What a room keeps of those who are no longer in it. The room must be locked."""

from datetime import datetime

from django.utils import timezone

from games.models import FormerMember, Member, Room
from games.models.room import AN_EVENING, MemberQuerySet
from games.rooms import rounds


def start_of_the_evening() -> datetime:
    return timezone.now() - AN_EVENING


def keep(member: Member) -> None:
    """Turn a member into a former one, whose score waits for them."""
    if not member.room.is_duel:
        FormerMember.objects.create(
            room=member.room,
            player_id=member.player_id,
            left_at=member.away_since or timezone.now(),
            was_removed=member.is_removed,
            may_return=not member.is_removed,
            **member.kept(),
        )
    member.delete()


def long_gone(room: Room) -> MemberQuerySet:
    """Who may lose their place, or their name, to an arrival.

    Few people press Leave, so a club's room would fill up with those of earlier evenings.
    """
    absent = room.members.admitted().filter(away_since__lt=start_of_the_evening())
    plain = absent.filter(is_host=False, is_cohost=False).exclude(player=room.owner_id)
    return plain if room.owner_id else plain.none()


def make_way(member: Member) -> None:
    """For one who is `long_gone`."""
    rounds.unseat(member)
    keep(member)
