"""Players and puzzles are rated on one scale by OpenSkill: a first answer is a match of the two."""

from typing import Protocol

from openskill.models import PlackettLuce

from games.puzzles.themes import THEMES

_MODEL = PlackettLuce()
_MIDDLE_POINTS = 1000
_POINTS_PER_UNIT = 40
# A puzzle is harder for each number that its proof reads, and easier for each right answer.
_POINTS_PER_CLUE = 20
_POINTS_PER_SAFE_CELL = 10
_MOST_COUNTED = 8


class Rated(Protocol):
    mu: float
    sigma: float


def mu_of(points: float) -> float:
    return _MODEL.mu + (points - _MIDDLE_POINTS) / _POINTS_PER_UNIT


def points_of(mu: float) -> int:
    return round(_MIDDLE_POINTS + _POINTS_PER_UNIT * (mu - _MODEL.mu))


# Low, so that a newcomer's first puzzles are the simplest; unsure, so that an expert climbs fast.
PLAYERS_FIRST_MU, PLAYERS_FIRST_SIGMA = mu_of(700), 10.0
PUZZLES_FIRST_SIGMA = 3.0


def first_mu(theme: str, clues: int, safe_cells: int) -> float:
    harder = _POINTS_PER_CLUE * min(clues, _MOST_COUNTED)
    easier = _POINTS_PER_SAFE_CELL * min(safe_cells, _MOST_COUNTED)
    return mu_of(THEMES[theme].points + harder - easier)


def rate(winner: Rated, loser: Rated) -> None:
    """Changes both, and saves neither."""
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in (winner, loser)]
    for each, [skill] in zip((winner, loser), _MODEL.rate(teams), strict=True):
        each.mu, each.sigma = skill.mu, skill.sigma
