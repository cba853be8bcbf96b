"""What the routes of ghosts answer, and what their players are told."""

from typing_extensions import TypedDict


class GhostLink(TypedDict):
    game: str
    """The win."""
    url: str
    """The page from which it is raced."""
    name: str
    label: str
    """Its board's."""
    no_guess: bool
    is_imported: bool
    time_ms: int


class Ghost(GhostLink):
    steps_ms: list[int]
    """Of n entries, entry i says when it had opened (i + 1) / n of the safe cells."""


class MaybeGhost(TypedDict):
    ghost: Ghost | None


class SuggestedGhost(TypedDict):
    ghost: GhostLink | None


class GhostNotice(TypedDict):
    id: int
    name: str
    """The racer's."""
    label: str
    url: str
    """Of their latest try."""
