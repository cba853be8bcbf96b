from datetime import datetime
from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from games.common.figures import figures_of
from games.leaderboards import reading, sums
from games.leaderboards.reading import MAX_PAGE, Leaderboard, Period, SpeedLeaderboard
from games.players.identity import account_of, player_of

router = Router(tags=["leaderboards"])


class Selection(Schema):
    period: Period = Period.ALL
    no_guess: bool = False
    flagless: bool = False
    friends: bool = False
    page: Annotated[int, Field(ge=1, le=MAX_PAGE)] = 1


class AllTimeSelection(Schema):
    period: Literal["all"] = "all"
    no_guess: bool = False
    flagless: bool = False
    friends: bool = False
    page: Annotated[int, Field(ge=1, le=MAX_PAGE)] = 1


class Line(Schema):
    rank: int
    player: str
    time_ms: int
    won_at: datetime
    game: str | None


class LeaderboardPage(Schema):
    entries: list[Line]
    you: Line | None
    next_page: int | None


class SpeedLine(Schema):
    """`game`, `bbbv` and `time_ms` are null if you may not see the game."""

    rank: int
    player: str
    bbbv_per_second: float
    won_at: datetime
    game: str | None
    bbbv: int | None
    time_ms: int | None


class SpeedPage(Schema):
    entries: list[SpeedLine]
    you: SpeedLine | None
    next_page: int | None


class ClassicTimes(Schema):
    beginner: int | None
    intermediate: int | None
    expert: int | None


class SumLine(Schema):
    """`rank` and `time_ms` are null until the player has a time on all three boards."""

    rank: int | None
    player: str
    time_ms: int | None
    times_ms: ClassicTimes
    won_at: datetime


class SumPage(Schema):
    entries: list[SumLine]
    you: SumLine | None
    next_page: int | None


# Before the next, which would take `sum` for a difficulty.
@router.get("/leaderboards/sum")
def get_sum_leaderboard(request: HttpRequest, selection: Query[AllTimeSelection]) -> SumPage:
    friends_of = account_of(request) if selection.friends else None
    leaderboard = sums.SumLeaderboard(selection.no_guess, selection.flagless, friends_of)
    page = leaderboard.page(player_of(request), selection.page)
    return SumPage(
        entries=[_sum_line(line) for line in page.lines],
        you=_sum_line(page.own) if page.own else None,
        next_page=page.next,
    )


@router.get("/leaderboards/{difficulty}")
def get_leaderboard(
    request: HttpRequest, difficulty: str, selection: Query[Selection]
) -> LeaderboardPage:
    friends_of = account_of(request) if selection.friends else None
    leaderboard = Leaderboard(
        difficulty, selection.no_guess, selection.flagless, selection.period, friends_of
    )
    page = leaderboard.page(player_of(request), selection.page)
    return LeaderboardPage(
        entries=[_line(line) for line in page.lines],
        you=_line(page.own) if page.own else None,
        next_page=page.next,
    )


@router.get("/leaderboards/{difficulty}/speed")
def get_speed_leaderboard(
    request: HttpRequest, difficulty: str, selection: Query[AllTimeSelection]
) -> SpeedPage:
    friends_of = account_of(request) if selection.friends else None
    leaderboard = SpeedLeaderboard(
        difficulty, selection.no_guess, selection.flagless, friends_of=friends_of
    )
    page = leaderboard.page(player_of(request), selection.page)
    return SpeedPage(
        entries=[_speed_line(line) for line in page.lines],
        you=_speed_line(page.own) if page.own else None,
        next_page=page.next,
    )


def _line(line: reading.Line) -> Line:
    assert line.game.ended_at and line.game.time_ms is not None
    return Line(
        rank=line.rank,
        player=line.player.username,
        time_ms=line.game.time_ms,
        won_at=line.game.ended_at,
        game=line.game.code if line.linked else None,
    )


def _speed_line(line: reading.Line) -> SpeedLine:
    figures = figures_of(line.game)
    assert line.game.ended_at and figures.speed is not None
    return SpeedLine(
        rank=line.rank,
        player=line.player.username,
        bbbv_per_second=figures.speed,
        won_at=line.game.ended_at,
        game=line.game.code if line.linked else None,
        bbbv=figures.bbbv if line.linked else None,
        time_ms=line.game.time_ms if line.linked else None,
    )


def _sum_line(line: sums.SumLine) -> SumLine:
    return SumLine(
        rank=line.rank,
        player=line.player.username,
        time_ms=line.time_ms,
        times_ms=ClassicTimes(**line.times),
        won_at=line.won_at,
    )
