"""Deduction, exact odds and no-guess dealing, from what a player sees. Everything pickles."""

from games.solver.errors import CannotDeal, Impossible, OutOfTime
from games.solver.hints import Hint, hint
from games.solver.no_guess import check_no_guess, deal_no_guess, usual_deal_seconds
from games.solver.odds import probabilities
from games.solver.reviews import Review, review

__all__ = [
    "CannotDeal",
    "Hint",
    "Impossible",
    "OutOfTime",
    "Review",
    "check_no_guess",
    "deal_no_guess",
    "hint",
    "probabilities",
    "review",
    "usual_deal_seconds",
]
