"""An arena: until time is up, each player gets one board of their own after another."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games import news
from games.core import lifecycle
from games.engine.layout import Layout
from games.engine.state import Status
from games.models import Entry, Game, Member, Mode, Room, Round, SharedLayout
from games.news.events import GameReplaced
from games.rooms import shapes
from games.rooms.formats.base import Beginning, Folds, Score, outline
from games.rooms.formats.dealt_ahead import DealtAhead, countdown_for, opening_of
from games.rooms.formats.standings import Tracker

# So that a click meant for one board cannot land on the next.
PAUSE = timedelta(seconds=1)
# Longer, or hitting a mine would be the quickest way past a hard board.
PAUSE_AFTER_A_MINE = timedelta(seconds=3)


class Arena(DealtAhead):
    """Only an event begins one, and the event keeps its score."""

    mode = Mode.ARENA

    def begin(
        self, room: Room, members: list[Member], layout: Layout | None, starter: Member | None
    ) -> Beginning:
        """With no games: each takes a deal of its own, and `give_board` brings it."""
        return Beginning([], timezone.now() + countdown_for(len(members)))

    def is_due(self, now: datetime) -> Q:
        return Q(closes_at__lte=now)

    def score(self, round_: Round, games: list[Game], folds: Folds, *, counts: bool) -> Score:
        return Score()

    def describe(self, round_: Round, games: list[Game], tracker: Tracker) -> shapes.Round:
        return outline(round_)

    def unseat(self, member: Member, running: list[Game]) -> None:
        for game in running:
            if game.owner_id == member.player_id:
                lifecycle.abandon(game.pk)


def give_board(round_: Round, member: Member, layout: Layout) -> None:
    """For a player who has no running game in this arena. The room must be locked."""
    room, now = member.room, timezone.now()
    assert round_.opens_at is not None
    latest = Entry.objects.filter(round=round_, is_replaced=False, game__owner=member.player_id)
    old = Game.objects.filter(entry__in=latest).last()
    latest.update(is_replaced=True)
    go = now + PAUSE
    if old and old.ended_at and old.status != Status.WON:
        go = max(go, old.ended_at + PAUSE_AFTER_A_MINE)
    go = max(go, round_.opens_at)
    game = lifecycle.create(
        room.board,
        [member.player],
        mode=Mode.ARENA,
        status=Status.PLAYING.value,
        no_guess=True,
        at_most=room.visibility,
        # Nobody else plays it, so it is never sealed. It is there for its opening.
        shared_layout=SharedLayout.objects.create(
            mines=layout.to_bytes(), opening=opening_of(room.board), sealed_until=round_.created_at
        ),
        clock_zero_ms=int(go.timestamp() * 1000),
        opens_at=go,
        closes_at=round_.closes_at,
        previous=old,
    )
    round_.entries.create(game=game)
    if old:
        news.send_on_commit(GameReplaced(old.pk, game.pk))
    room.revise()
