"""Deduction, exact odds and no-guess dealing, from what a player sees. Everything pickles."""

from games.solver.errors import CannotDeal, Impossible, OutOfTime
from games.solver.hindsight import explain, look_back
from games.solver.hints import Hint, hint
from games.solver.no_guess import check_no_guess, deal_no_guess, usual_deal_seconds
from games.solver.odds import probabilities
from games.solver.reviews import Review, review
from games.solver.walkthrough import explained_hint

__all__ = [
    "CannotDeal",
    "Hint",
    "Impossible",
    "OutOfTime",
    "Review",
    "check_no_guess",
    "deal_no_guess",
    "explain",
    "explained_hint",
    "hint",
    "look_back",
    "probabilities",
    "review",
    "usual_deal_seconds",
]
