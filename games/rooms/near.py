"""A large room as one member sees it: the leaders, and those near them in each table."""

from collections.abc import Sequence
from typing import Generic, TypeVar, cast

from games.rooms import shapes
from games.rooms.events.shapes import EventLine

WHOLE_UP_TO = 20
LEADERS = 3
NEIGHBOURS = 2
LEADERS_FOR_A_WATCHER = 10

Line = TypeVar("Line", shapes.RaceLine, EventLine)


class Windows(Generic[Line]):
    def __init__(self, lines: list[Line]) -> None:
        self._lines: list[Line] = lines
        self._index_of = {line["player"]: index for index, line in enumerate(lines)}

    def of(self, username: str) -> list[Line]:
        lines, index = self._lines, self._index_of.get(username)
        if len(lines) <= WHOLE_UP_TO:
            return lines
        if index is None:
            return lines[:LEADERS_FOR_A_WATCHER]
        # Always as many, so that the page keeps its height.
        size = 2 * NEIGHBOURS + 1
        first = min(max(index - NEIGHBOURS, LEADERS), len(lines) - size)
        return lines[:LEADERS] + lines[first : first + size]


def race_lines(round_: shapes.AnyRound | None) -> list[shapes.RaceLine]:
    return cast(shapes.RaceRound, round_ or {}).get("standings", [])


class Neighbourhoods:
    """Made once for all who are to be sent the same reading."""

    def __init__(self, whole: shapes.SharedRoom) -> None:
        self._whole, members = whole, whole["members"]
        self._members = {member["player"]: member for member in members}
        self._hosts = [member["player"] for member in members if member["is_host"]]
        self._first = [*whole["players"], *self._members][:WHOLE_UP_TO]
        racers = race_lines(whole["round"])
        entrants = whole["event"]["standings"] if whole["event"] else []
        self._racers, self._entrants = Windows(racers), Windows(entrants)
        self._is_small = max(len(members), len(racers), len(entrants)) <= WHOLE_UP_TO

    def of(self, username: str) -> shapes.SharedRoom:
        if self._is_small:
            return self._whole
        part = self._whole.copy()
        racers, entrants = self._racers.of(username), self._entrants.of(username)
        if racers:
            race = cast(shapes.RaceRound, part["round"])
            part["round"] = shapes.RaceRound({**race, "standings": racers})
        if part["event"]:
            part["event"] = {**part["event"], "standings": entrants}
        listed = [line["player"] for line in racers] + [line["player"] for line in entrants]
        members = self._among([*(listed or self._first), *self._hosts, username])
        part["members"], part["is_whole"] = members, False
        part["players"] = [member["player"] for member in members if member["slot"] is not None]
        return part

    def _among(self, usernames: Sequence[str]) -> list[shapes.Member]:
        found = (self._members[name] for name in set(usernames) if name in self._members)
        return sorted(found, key=lambda member: member["id"])
