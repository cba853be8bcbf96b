"""A duel: a race for two, rated by OpenSkill's Plackett-Luce model."""

from datetime import datetime
from functools import partial

from django.db.models import Exists, Q
from openskill.models import PlackettLuce, PlackettLuceRating

from games.engine.state import Status
from games.models import Entry, Game, Rating, Room
from games.models.room import GRACE
from games.rooms.formats.base import Score, games_of_the_round
from games.rooms.formats.race import Race
from games.rooms.formats.standings import Results

STARTING_POINTS = 1000
_POINTS_PER_UNIT = 40
_MODEL = PlackettLuce()


class Duel(Race):
    is_duel = True

    def is_due(self, now: datetime) -> Q:
        """The first to clear the board or give up decides it."""
        games = games_of_the_round()
        decided = Exists(games.filter(status__in=[Status.WON, Status.ABANDONED]))
        lost = Exists(games.filter(status=Status.LOST))
        stirred = Exists(games.filter(last_move_at__gte=now - GRACE))
        return super().is_due(now) | decided | Q(lost, ~stirred)

    def has_result(self, room: Room, results: Results) -> bool:
        return super().has_result(room, results) and not _was_missed(room, results)

    def award(self, room: Room, results: Results, score: Score) -> None:
        super().award(room, results, score)
        score.finish = partial(rate, [(place, racer.game) for place, racer in results])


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
        # Growing surer lifts both ratings, so two accounts could climb by giving up in turn.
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


def _locked(player_id: int) -> Rating:
    fresh = _MODEL.rating()
    defaults = {"mu": fresh.mu, "sigma": fresh.sigma, "points": _points(fresh)}
    return Rating.objects.select_for_update().get_or_create(defaults, player_id=player_id)[0]


def _points(skill: PlackettLuceRating) -> int:
    """The cautious estimate, so that a lucky first duel does not top the ratings."""
    return round(STARTING_POINTS + _POINTS_PER_UNIT * skill.ordinal())


def _was_missed(room: Room, results: Results) -> bool:
    """Whether a duel began after somebody's page had gone, before the server had noticed.

    A program need never open a socket, and somebody who concedes has seen it begin.
    """
    unseen = [
        racer.game.owner_id
        for _, racer in results
        if not (racer.game.entry.was_opened or racer.game.entry.has_left)
        and not (racer.opened or racer.mines_hit)
    ]
    return room.members.filter(has_page=True, player__in=unseen).exists()
