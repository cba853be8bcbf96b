"""What the models' JSON columns hold. Rows outlive releases, so a new key must be optional."""

from typing import Literal

from typing_extensions import TypedDict

from games.solver.shapes import Hesitation, Luck, Verdict


class Review(TypedDict, total=False):
    """`Game.review`: empty, until the review has been made."""

    review: Literal["done", "out_of_time", "failed"]
    verdict: Verdict | None
    luck: Luck | None
    hesitations: list[Hesitation]


class Placing(TypedDict):
    """How a race came out for a racer. Any other game's `placing` is empty."""

    place: int
    of: int
    is_shared: bool


class Contribution(TypedDict):
    """One of `Round.contributions`."""

    seat: int
    opened: int
    flags: int
    """Those that stood on a mine at the end."""
    hit: list[tuple[int, int]]
    """Where this seat hit mines."""


class Details(TypedDict):
    """A result's further figures. The first three are None whenever its 3BV is."""

    zini: int | None
    """The greedy ZiNi."""
    openings: int | None
    islands: int | None
    opens: int | None
    """With `flags` and `chords`, it adds up to `clicks`."""
    flags: int | None
    """Placed or taken back."""
    chords: int | None
