from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from games.leaderboards import reading
from games.leaderboards.reading import MAX_PAGE, Leaderboard, Period
from games.players.identity import account_of, player_of

router = Router(tags=["leaderboards"])


class Selection(Schema):
    period: Period = Period.ALL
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


def _line(line: reading.Line) -> Line:
    assert line.game.ended_at and line.game.time_ms is not None
    return Line(
        rank=line.rank,
        player=line.player.username,
        time_ms=line.game.time_ms,
        won_at=line.game.ended_at,
        game=line.game.code if line.linked else None,
    )
