"""Duel ratings, by OpenSkill's Plackett-Luce model."""

from django.db.models import QuerySet
from openskill.models import PlackettLuce, PlackettLuceRating

from games.engine.state import Status
from games.models import Entry, Game, Rating

STARTING_POINTS = 1000
TABLE_ROWS = 100
_POINTS_PER_UNIT = 40
_MODEL = PlackettLuce()


def top() -> list[tuple[int, Rating]]:
    """The head of the table, with ranks. Equal ratings share theirs."""
    best = list(_listed().select_related("player").order_by("-points", "-wins", "pk")[:TABLE_ROWS])
    points = [rating.points for rating in best]
    return [(1 + points.index(rating.points), rating) for rating in best]


def rank_of(rating: Rating) -> int:
    return 1 + _listed().filter(points__gt=rating.points).count()


def rate(results: list[tuple[int, Game]]) -> None:
    """Take in a duel's two places and games, inside the transaction that closes it."""
    owners = sorted({game.owner_id for _, game in results if game.owner_id})
    if len(owners) != 2:
        return
    stored = {owner: _locked(owner) for owner in owners}
    ratings = [stored[game.owner_id] for _, game in results if game.owner_id]
    places = [place for place, _ in results]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    is_draw = min(places) == max(places)
    rated = teams if is_draw else _MODEL.rate(teams, ranks=[float(place) for place in places])
    was_cleared = any(game.status == Status.WON for _, game in results)
    for (place, game), rating, [skill] in zip(results, ratings, rated, strict=True):
        # Growing surer lifts both figures, so two accounts could climb by giving up in turn.
        if not was_cleared:
            skill.sigma = rating.sigma
        points = _points(skill)
        if place < max(places):  # The model's drift can outweigh a win over a far weaker player.
            points = max(points, rating.points)
        Entry.objects.filter(game=game).update(rating_change=points - rating.points)
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, points
        rating.wins += place < max(places)
        rating.losses += place > min(places)
        rating.draws += is_draw
        rating.save()


def _listed() -> QuerySet[Rating]:
    return Rating.objects.filter(player__is_active=True)


def _locked(player_id: int) -> Rating:
    fresh = _MODEL.rating()
    defaults = {"mu": fresh.mu, "sigma": fresh.sigma, "points": _points(fresh)}
    return Rating.objects.select_for_update().get_or_create(defaults, player_id=player_id)[0]


def _points(skill: PlackettLuceRating) -> int:
    """The cautious estimate, so that a lucky first duel does not top the table."""
    return round(STARTING_POINTS + _POINTS_PER_UNIT * skill.ordinal())
