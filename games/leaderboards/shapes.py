"""How a game came out, as the wire carries it."""

from games.models.shapes import Review


class Result(Review):
    """While the game is sealed, it has no 3BV and no review."""

    time_ms: int | None
    bbbv: int | None
    solved_bbbv: int | None
    clicks: int | None
    flagless: bool
    ranked: bool
    rank: int | None
    personal_best: bool
    unranked_because: str | None
