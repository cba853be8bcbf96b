"""What a member may do in their room."""

from typing import Literal, TypeAlias

from games.models import Member, Room

Power: TypeAlias = Literal["host", "organise", "own"]
"""
host: start and end rounds, change the rules, and deal with members.
organise: events, the door and the screen. A stand-in may be anybody, and so may not.
own: name the room, appoint co-hosts, begin a season, and close it.
"""


def powers(member: Member, room: Room, *, in_event: bool) -> list[Power]:
    if member.player_id == room.owner_id:
        return ["host", "organise", "own"]
    if member.is_cohost or (member.is_host and not member.is_stand_in):
        return ["host", "organise"]
    return ["host"] if member.is_host and not in_event else []


def outranks(host: Member, other: Member) -> bool:
    """Whether a host may bench, rename or remove this member."""
    owner_id = host.room.owner_id
    return host.player_id == owner_id or not (other.player_id == owner_id or other.is_cohost)
