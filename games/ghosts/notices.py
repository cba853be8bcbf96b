"""Telling a player that a friend has raced their ghost, as far as they may watch that race."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import access, news
from games.common.queries import many_games
from games.core.activity import IDLE
from games.engine.state import Status
from games.ghosts import outcomes, shapes
from games.ghosts.models import Notice
from games.models import Game
from games.news.events import InvitationsChanged
from games.players.models import Friendship, Player, Visibility

POPS_UP_FOR = timedelta(minutes=10)
# A friend's further tries, at any of one's ghosts, pop up only after a break as long as this.
QUIET_FOR = timedelta(hours=1)
LISTED = 10


class Line(NamedTuple):
    """For the friends page."""

    notice: Notice
    race: Game
    """The try that is being played, or else the fastest, or else the last."""
    outcome: str
    is_running: bool


def would_be_told(racer: Player, source: Game) -> bool:
    """Whether the ghost's player would hear of a race that began now."""
    audience = Visibility.narrowest(racer.default_visibility, source.visibility)
    return audience != Visibility.PRIVATE and _are_friends(racer, source.owner)


def note(race: Game, source: Game) -> None:
    """In the transaction that makes the race, which holds its player's lock."""
    racer, receiver = race.owner, source.owner
    if not (racer and receiver and _are_friends(racer, receiver)):
        return
    if not access.visible_among(receiver, [race]):
        return
    now = timezone.now()
    theirs = Notice.objects.filter(receiver=receiver, racer=racer)
    is_news = not theirs.filter(raced_at__gt=now - QUIET_FOR).exists()
    fields: dict[str, object] = {"latest": race, "raced_at": now}
    if is_news:
        fields["announced_at"] = now
    if earlier := theirs.filter(source=source).select_related("latest", "fastest").first():
        fields |= {"tries": earlier.tries + 1, "fastest": _fastest(earlier.fastest, earlier.latest)}
        theirs.filter(pk=earlier.pk).update(**fields)
    else:
        Notice.objects.create(receiver=receiver, racer=racer, source=source, **fields)
    news.send_on_commit(InvitationsChanged(receiver.pk))


def dismiss(receiver: Player, notice_id: int) -> None:
    if Notice.objects.filter(pk=notice_id, receiver=receiver).update(announced_at=None):
        news.send_on_commit(InvitationsChanged(receiver.pk))


def popping_up(player_ids: Collection[int] | None = None) -> dict[int, list[shapes.GhostNotice]]:
    """By receiver; for everybody if no ids are given."""
    recent = _between_friends().filter(announced_at__gt=timezone.now() - POPS_UP_FOR)
    if player_ids is not None:
        recent = recent.filter(receiver__in=player_ids)
    notices = list(recent.select_related("receiver").order_by("announced_at"))
    races = _games({notice.latest_id for notice in notices})
    allowed = access.Access((notice.receiver for notice in notices), races.values())
    found: dict[int, list[shapes.GhostNotice]] = defaultdict(list)
    for notice in notices:
        if (race := races.get(notice.latest_id)) and allowed.role(notice.receiver, race):
            found[notice.receiver_id].append(
                {
                    "id": notice.pk,
                    "name": race.player_names,
                    "label": race.board.label,
                    "url": race.get_absolute_url(),
                }
            )
    return dict(found)


def lines_for(receiver: Player) -> list[Line]:
    """The newest first."""
    theirs = _between_friends().filter(receiver=receiver).select_related("source", "racer")
    notices = list(theirs.order_by("-raced_at")[:LISTED])
    races = _games({pk for each in notices for pk in (each.latest_id, each.fastest_id) if pk})
    visible: dict[int | None, Game] = {
        race.pk: race for race in access.visible_among(receiver, races.values())
    }
    lines = []
    for notice in notices:
        latest, fastest = visible.get(notice.latest_id), visible.get(notice.fastest_id)
        if latest and not latest.has_ended and latest.last_move_at > timezone.now() - IDLE:
            lines.append(Line(notice, latest, "", is_running=True))
        elif race := _fastest(fastest, latest) or latest:
            outcome = outcomes.for_the_rival(race, notice.source)
            lines.append(Line(notice, race, outcome, is_running=False))
    return lines


def _are_friends(racer: Player, other: Player | None) -> bool:
    return other is not None and Friendship.objects.between(racer, other).accepted().exists()


def _between_friends() -> QuerySet[Notice]:
    racer, receiver = OuterRef("racer"), OuterRef("receiver")
    friendship = Friendship.objects.accepted().filter(
        Q(sender=racer, receiver=receiver) | Q(sender=receiver, receiver=racer)
    )
    return Notice.objects.filter(Exists(friendship), racer__is_active=True)


def _games(ids: Collection[int]) -> dict[int, Game]:
    games = Game.objects.with_seats().defer("layout").filter(pk__in=ids)
    return {game.pk: game for game in many_games(games)}


def _fastest(*races: Game | None) -> Game | None:
    cleared = (race for race in races if race and race.status == Status.WON)
    return min(cleared, key=lambda race: race.time_ms or 0, default=None)
