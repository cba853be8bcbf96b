"""How a game came out, as the wire carries it."""

from games.models.shapes import Details, Review


class Result(Review, Details):
    """While the game is sealed, it has no review, and no figure of its layout."""

    time_ms: int | None
    bbbv: int | None
    solved_bbbv: int | None
    clicks: int | None
    flagless: bool
    ranked: bool
    rank: int | None
    personal_best: bool
    unranked_because: str | None
