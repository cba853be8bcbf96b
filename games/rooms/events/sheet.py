"""An event in full: each player's games in each round, for its page and its CSV."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

from games.common.spreadsheets import ENCODING, as_text
from games.engine.state import Status
from games.models import Entry, Event, Round
from games.pacing import paced
from games.rooms.events.shapes import EventLine


class Played(NamedTuple):
    """A game that may be replayed."""

    code: str
    place: int | None
    status: str
    time_ms: int | None
    bbbv: int | None

    @property
    def is_cleared(self) -> bool:
        return self.status == Status.WON


class Row(NamedTuple):
    line: EventLine
    rounds: list[list[Played]]
    """A race has one game of theirs at most, and an arena any number."""


def rounds_shown(event: Event) -> list[Round]:
    """A running race is left out: its boards, and their figures, are sealed."""
    counted = event.played.filter(is_void=False)
    return [each for each in counted if each.closed_at or event.minutes]


def rows(rounds: Sequence[Round], lines: Sequence[EventLine]) -> list[Row]:
    entries = Entry.objects.filter(
        round__in=rounds,
        game__owner__username__in=[line["player"] for line in lines],
        game__ended_at__isnull=False,
    )
    found = defaultdict(list)
    for round_id, username, *played in paced(
        entries.order_by("place", "pk").values_list(
            *("round", "game__owner__username", "game__code", "place"),
            *("game__status", "game__time_ms", "game__bbbv"),
        )
    ):
        found[username, round_id].append(Played(*played))
    return [Row(line, [found[line["player"], each.pk] for each in rounds]) for line in lines]


def as_csv(event: Event, lines: Sequence[EventLine]) -> bytes:
    rounds, text = rounds_shown(event), StringIO()
    writer = csv.writer(text)
    if event.minutes:
        details = ["boards_lost"] * len(rounds)
    else:
        numbers = range(1, len(rounds) + 1)
        details = [f"round_{n}_{column}" for n in numbers for column in ("place", "time_ms")]
    writer.writerow(["place", "name", "player", "points", "boards_cleared", *details])
    for line, games in paced(rows(rounds, lines)):
        cells = [line["place"], line["name"], line["player"], line["points"], line["cleared"]]
        for theirs in games:
            cells += _of_an_arena(theirs) if event.minutes else _of_a_race(theirs)
        writer.writerow(map(as_text, cells))
    return text.getvalue().encode(ENCODING)


def _of_an_arena(games: list[Played]) -> list[object]:
    return [sum(game.status == Status.LOST for game in games)]


def _of_a_race(games: list[Played]) -> list[object]:
    if not games:
        return [None, None]
    return [games[0].place, games[0].time_ms if games[0].is_cleared else None]
