from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Router, Schema, Status
from pydantic import AwareDatetime, Field, StrictBool

from games.models import Event
from games.models.event import EventFormat
from games.players.identity import player_of
from games.rooms import limits, lookup, rounds
from games.rooms.events import conductor, organising, shapes, summary

router = Router(tags=["events"])

DEFAULT_BREAK_S = 30

Number = Annotated[int, Path(ge=0, lt=2**31)]


class NewEvent(Schema):
    format: EventFormat
    rounds: int | None = Field(None, strict=True, ge=1, le=limits.MAX_SERIES_ROUNDS)
    minutes: int | None = Field(None, strict=True, ge=1, le=limits.MAX_ARENA_MINUTES)
    name: Annotated[str, Field(max_length=200)] | None = None
    break_s: int | None = Field(None, strict=True, ge=0, le=limits.MAX_BREAK_S)
    starts_at: AwareDatetime | None = None


class EventChanges(Schema):
    is_held: StrictBool


@router.post("/rooms/{code}/events", response={201: shapes.EventWithRounds})
def plan_event(request: HttpRequest, code: str, new: NewEvent) -> Status[shapes.EventWithRounds]:
    event = Event(
        format=new.format,
        rounds=new.rounds,
        minutes=new.minutes,
        name=limits.cleaned_title(new.name),
        break_s=DEFAULT_BREAK_S if new.break_s is None else new.break_s,
    )
    _settle(request, code)
    organising.plan(code, player_of(request), event, new.starts_at)
    conductor.begin_if_due(event.pk)
    return Status(201, _event(request, code, event.number))


@router.get("/rooms/{code}/events/{number}")
def get_event(request: HttpRequest, code: str, number: Number) -> shapes.EventWithRounds:
    _settle(request, code)
    return _event(request, code, number)


@router.patch("/rooms/{code}/events/{number}")
def hold_event(
    request: HttpRequest, code: str, number: Number, changes: EventChanges
) -> shapes.EventWithRounds:
    organising.hold(code, player_of(request), number, is_held=changes.is_held)
    return _event(request, code, number)


@router.delete("/rooms/{code}/events/{number}")
def cancel_event(request: HttpRequest, code: str, number: Number) -> shapes.EventWithRounds:
    _settle(request, code)
    organising.cancel(code, player_of(request), number)
    return _event(request, code, number)


@router.post("/rooms/{code}/events/{number}/next")
def begin_next_round(request: HttpRequest, code: str, number: Number) -> shapes.EventWithRounds:
    _settle(request, code)
    conductor.begin_if_due(organising.hurry(code, player_of(request), number).pk)
    return _event(request, code, number)


@router.delete("/rooms/{code}/events/{number}/rounds/{round_number}")
def void_round(
    request: HttpRequest, code: str, number: Number, round_number: Number
) -> shapes.EventWithRounds:
    organising.void(code, player_of(request), number, round_number)
    return _event(request, code, number)


@router.post("/rooms/{code}/season", response={204: None})
def begin_season(request: HttpRequest, code: str) -> Status[None]:
    organising.begin_season(code, player_of(request))
    return Status(204, None)


def _settle(request: HttpRequest, code: str) -> None:
    room = lookup.membership(code, player_of(request)).room
    rounds.settle(room.rounds.all())
    conductor.review_in(room)


def _event(request: HttpRequest, code: str, number: int) -> shapes.EventWithRounds:
    room = lookup.membership(code, player_of(request)).room
    return summary.with_rounds(organising.find(room, number))
