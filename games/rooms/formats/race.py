"""A race: a game for each racer, all on one layout."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.core import lifecycle
from games.engine.layout import Layout
from games.engine.state import Status
from games.models import Entry, FormerMember, Game, Member, Mode, Room, Round, SharedLayout
from games.models.room import GRACE
from games.rooms import shapes
from games.rooms.formats import standings
from games.rooms.formats.base import Beginning, Folds, Score, games_of_the_round, outline
from games.rooms.formats.dealt_ahead import DealtAhead, countdown_for, opening_of
from games.rooms.formats.standings import Results, Tracker, placed

# Closing the round lifts the seal. Its own date only has to lie safely beyond that.
_SEALED_BEYOND_LIMIT = timedelta(days=1)


class _Record(NamedTuple):
    """Somebody's score in a room. Whole rows would take long to read, under the round's lock."""

    model: type[Member | FormerMember]
    pk: int
    wins: int
    points: int


class Race(DealtAhead):
    mode = Mode.RACE
    has_standings = True

    def begin(
        self, room: Room, members: list[Member], layout: Layout | None, starter: Member | None
    ) -> Beginning:
        """The clock starts for all at the first "go". A head start is the others' wait."""
        assert layout is not None
        first_go = timezone.now() + countdown_for(len(members))
        longest = max(member.head_start_s for member in members)
        goes = {
            m.player_id: first_go + timedelta(seconds=longest - m.head_start_s) for m in members
        }
        closes_at = max(goes.values()) + timedelta(seconds=room.time_limit_s)
        shared = SharedLayout.objects.create(
            mines=layout.to_bytes(),
            opening=opening_of(room.board),
            sealed_until=closes_at + _SEALED_BEYOND_LIMIT,
            open_to_watchers=room.open_boards,
        )
        game_ids = lifecycle.create_each(
            room.board,
            {pk: {} if go == first_go else {"opens_at": go} for pk, go in goes.items()},
            mode=self.mode,
            status=Status.PLAYING.value,
            no_guess=True,
            at_most=room.visibility,
            shared_layout=shared,
            clock_zero_ms=int(first_go.timestamp() * 1000),
            opens_at=first_go,
            closes_at=closes_at,
            lives=room.mines + 1 if room.penalty_s else 1,
            penalty_ms=room.penalty_s * 1000,
        )
        return Beginning(game_ids, first_go, closes_at)

    def is_due(self, now: datetime) -> Q:
        games, lately = games_of_the_round(), now - GRACE
        gone = Member.objects.filter(
            room=OuterRef(OuterRef("room")), player=OuterRef("owner"), away_since__lt=lately
        )
        attended = games.open().filter(~Exists(gone) | Q(last_move_at__gte=lately))
        # No host is there to end an event's round, and in a crowd some phone always lies idle.
        stirring = games.open().filter(Q(last_move_at__gte=lately) | Q(opens_at__gte=lately))
        is_deserted = Q(~Exists(attended)) | Q(~Exists(stirring), event__isnull=False)
        has_a_finisher = Exists(games.filter(status__in=[Status.WON, Status.LOST]))
        return super().is_due(now) | Q(has_a_finisher, is_deserted)

    def score(self, round_: Round, games: list[Game], folds: Folds, *, counts: bool) -> Score:
        score, results = Score(), placed(standings.racers_of(games, folds))
        for place, racer in results:
            game = racer.game
            score.change(
                game.entry, place=place, progress=racer.progress, mines_hit=racer.mines_hit
            )
        for layout_id in {game.shared_layout_id for game in games if game.shared_layout_id}:
            score.change_row(SharedLayout, layout_id, sealed_until=timezone.now())
        if counts and self.has_result(round_.room, results):
            self.award(round_.room, results, score)
        return score

    def has_result(self, room: Room, results: Results) -> bool:
        return standings.was_contested(results)

    def award(self, room: Room, results: Results, score: Score) -> None:
        field = standings.Field(place for place, _ in results)
        records = _records_of(room, [racer.game.owner_id for _, racer in results])
        for place, racer in results:
            score.change(racer.game, placing=field.placing(place, racer) or {})
            if record := records.get(racer.game.owner_id or 0):
                beaten = field.beaten_by(place)
                wins = record.wins + _is_win(place, beaten, racer.game.status)
                score.change_row(record.model, record.pk, wins=wins, points=record.points + beaten)

    def take_back(self, round_: Round) -> None:
        entries = round_.entries.values_list("game__owner", "place", "game__status")
        placed_ones = entries.exclude(game__placing={})
        awarded = [(owner, place or 0, status) for owner, place, status in placed_ones]
        field = standings.Field(place for _, place, _ in awarded)
        records, score = _records_of(round_.room, [owner for owner, _, _ in awarded]), Score()
        for owner, place, status in awarded:
            if record := records.get(owner):
                beaten = field.beaten_by(place)
                wins = max(0, record.wins - _is_win(place, beaten, status))
                points = max(0, record.points - beaten)
                score.change_row(record.model, record.pk, wins=wins, points=points)
        score.store()

    def describe(self, round_: Round, games: list[Game], tracker: Tracker) -> shapes.RaceRound:
        assert round_.closes_at is not None
        layout = games[0].shared_layout
        return {
            **outline(round_),
            "closes_in_ms": max(0, int((round_.closes_at - timezone.now()).total_seconds() * 1000)),
            "open_boards": bool(layout and layout.open_to_watchers),
            "penalty_ms": games[0].penalty_ms,
            "standings": standings.described(round_, games, tracker),
            "has_result": any(game.placing for game in games),
            "replay_url": round_.get_absolute_url() if round_.closed_at else None,
        }

    def unseat(self, member: Member, running: list[Game]) -> None:
        Entry.objects.filter(
            round__in=member.room.rounds.open(),
            game__owner=member.player_id,
            game__status__in=[Status.PLAYING, Status.ABANDONED],
        ).update(has_left=True)
        for game in running:
            if game.owner_id == member.player_id:
                lifecycle.abandon(game.pk)


def _records_of(room: Room, player_ids: list[int | None]) -> dict[int, _Record]:
    """Somebody who has cleared the board may leave before the round closes."""
    columns = "player", "pk", "wins", "points"
    members = room.members.values_list(*columns)
    records = {player: _Record(Member, *rest) for player, *rest in members}
    if gone := set(player_ids) - records.keys():
        former = room.former_members.filter(player__in=gone).values_list(*columns)
        records |= {player: _Record(FormerMember, *rest) for player, *rest in former}
    return records


def _is_win(place: int, beaten: int, status: str) -> bool:
    return place == 1 and (beaten > 0 or status == Status.WON)
