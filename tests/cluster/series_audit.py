"""Compares what the database has stored for a series with what was planned, and told to racers."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple


class Round(NamedTuple):
    number: int
    created_at: datetime
    closed_at: datetime | None
    is_void: bool


class Result(NamedTuple):
    round: int
    player: str
    game: str
    status: str
    place: int | None


class Stored(NamedTuple):
    rounds: list[Round]
    results: list[Result]
    strays: int
    """Racing games that belong to no round, as a start that was half undone would leave."""

    @classmethod
    def read(cls, server, event_number):
        """Of a server on which only one room has events."""
        of_the_event = "JOIN games_event v ON v.id = r.event_id WHERE v.number = ?"
        rounds = server.sql(
            "SELECT r.number, r.created_at, r.closed_at, r.is_void FROM games_round r"
            f" {of_the_event} ORDER BY r.id",
            event_number,
        )
        results = server.sql(
            "SELECT r.number, p.username, g.code, g.status, e.place FROM games_entry e"
            " JOIN games_game g ON g.id = e.game_id JOIN players_player p ON p.id = g.owner_id"
            f" JOIN games_round r ON r.id = e.round_id {of_the_event}",
            event_number,
        )
        [(strays,)] = server.sql(
            "SELECT count(*) FROM games_game g WHERE mode = 'race'"
            " AND NOT EXISTS (SELECT FROM games_entry WHERE game_id = g.id)"
        )
        return cls([Round(*row) for row in rounds], [Result(*row) for row in results], strays)


def complaints(stored, event, racers, *, planned):
    """`event` is the API's last word on it, and `planned` its number of rounds."""
    counted = sum(bool(each.closed_at) and not each.is_void for each in stored.rounds)
    if (event["status"], event["rounds_counted"], counted) != ("finished", planned, planned):
        yield (
            f"a series of {planned} rounds is {event['status']} with {event['rounds_counted']}"
            f" counted, and {counted} stored that count"
        )
    yield from _of_rounds(stored, planned, timedelta(seconds=event["break_s"]))
    for racer in racers:
        yield from _of_games(stored, racer)
    points = {line["player"]: line["points"] for line in event["standings"]}
    if points != (expected := _points(stored.results)):
        yield f"the points are {points}, but the places make {expected}"


def _of_rounds(stored, planned, pause):
    if len(stored.rounds) > planned or stored.strays:
        yield "a round was started twice"
    if len(stored.rounds) < planned:
        yield "a round was skipped"
    for before, after in pairwise(stored.rounds):
        if after.number != before.number + 1:
            yield f"round {after.number} follows round {before.number}"
        if before.closed_at is None or after.created_at < before.closed_at + pause:
            yield f"round {after.number} was started before the break had ended"


def _of_games(stored, racer):
    for number in (each.number for each in stored.rounds):
        theirs = [r for r in stored.results if (r.round, r.player) == (number, racer.username)]
        if len(theirs) != 1:
            yield f"a racer has {len(theirs)} games in round {number}"
        elif racer.told.get(number) != {theirs[0].game}:
            yield f"a racer was not told of their game in round {number}, or was told of another"
        elif theirs[0].status not in ("won", "lost") or theirs[0].place is None:
            yield f"round {number} left a racer unfinished or without a place"


def _points(results):
    """A point for each racer beaten and one for clearing, counted without the product's code."""
    points = Counter()
    placed = [result for result in results if result.place]
    for own in placed:
        beaten = sum(other.round == own.round and other.place > own.place for other in placed)
        points[own.player] += beaten + (own.status == "won")
    return dict(points)
