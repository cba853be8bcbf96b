"""A race: a game for each racer, all on one layout."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games import solver
from games.core import lifecycle
from games.engine.difficulty import Difficulty, InvalidBoard
from games.engine.grid import Cell
from games.engine.layout import Layout
from games.engine.state import Status
from games.errors import Refusal
from games.live.preparation import NO_BOARD_FOUND, deal_no_guess
from games.models import Entry, Game, Member, Mode, Room, Round, SharedLayout
from games.models.room import GRACE
from games.rooms import presence, shapes
from games.rooms.formats import standings
from games.rooms.formats.base import Folds, Format, Score, games_of_the_round, outline
from games.rooms.formats.standings import Racer, Results, Tracker, placed
from games.runtime import background
from games.runtime.shares import SITE, Busy, Caller

COUNTDOWN = timedelta(seconds=3)
# Closing the round lifts the seal. Its own date only has to lie safely beyond that.
_SEALED_BEYOND_LIMIT = timedelta(days=1)
# With less, the opening alone would win.
_MIN_BBBV = 2
# The nine cells of the opening, and one left to race for.
_FREE_CELLS_IN_A_RACE = 10


class Race(Format):
    mode = Mode.RACE
    has_standings = True

    def check_board(self, room: Room) -> None:
        most = room.rows * room.cols - _FREE_CELLS_IN_A_RACE
        if room.mines > most:
            size = f"{room.rows}x{room.cols}"
            raise InvalidBoard(f"A race on {size} takes at most {most} mines, not {room.mines}.")
        super().check_board(room)

    def deal(self, room: Room, caller: Caller = SITE) -> Layout:
        board = room.board._replace(min_bbbv=max(room.board.min_bbbv, _MIN_BBBV))
        try:
            return background.wait_for(deal_no_guess, board, _opening(board), caller)
        except Busy as busy:
            otherwise = "" if self.is_duel else ", or choose a smaller board"
            message = f"{busy.reason} Start again in a moment{otherwise}."
            raise Refusal("cannot_deal", message, status=409) from None
        except solver.CannotDeal:
            raise Refusal("cannot_deal", f"{NO_BOARD_FOUND} Try fewer mines.", status=409) from None

    def takes_part(self, member: Member, starter: Member) -> bool:
        """Or every race would wait out its time limit for someone who has gone to bed."""
        return member == starter or member.is_ready or not presence.has_gone(member)

    def begin(
        self, room: Room, members: list[Member], layout: Layout | None, starter: Member
    ) -> list[Game]:
        """The clock starts for all at the first "go". A head start is the others' wait."""
        assert layout is not None
        first_go = timezone.now() + COUNTDOWN
        longest = max(member.head_start_s for member in members)
        waits = [timedelta(seconds=longest - member.head_start_s) for member in members]
        closes_at = first_go + max(waits) + timedelta(seconds=room.time_limit_s)
        shared = SharedLayout.objects.create(
            mines=layout.to_bytes(),
            opening=_opening(room.board),
            sealed_until=closes_at + _SEALED_BEYOND_LIMIT,
            open_to_watchers=room.open_boards,
        )
        return [
            lifecycle.create(
                room.board,
                [member.player],
                mode=self.mode,
                status=Status.PLAYING.value,
                no_guess=True,
                at_most=room.visibility,
                shared_layout=shared,
                clock_zero_ms=int(first_go.timestamp() * 1000),
                opens_at=first_go + wait,
                closes_at=closes_at,
                lives=room.mines + 1 if room.penalty_s else 1,
                penalty_ms=room.penalty_s * 1000,
            )
            for member, wait in zip(members, waits, strict=True)
        ]

    def is_due(self, now: datetime) -> Q:
        games = games_of_the_round()
        gone = Member.objects.filter(
            room=OuterRef(OuterRef("room")), player=OuterRef("owner"), away_since__lt=now - GRACE
        )
        attended = games.open().filter(~Exists(gone) | Q(last_move_at__gte=now - GRACE))
        has_a_finisher = Exists(games.filter(status__in=[Status.WON, Status.LOST]))
        return super().is_due(now) | Q(has_a_finisher, ~Exists(attended))

    def score(self, round_: Round, games: list[Game], folds: Folds, *, counts: bool) -> Score:
        score, results = Score(), placed(standings.racers_of(games, folds))
        for place, racer in results:
            game = racer.game
            score.change(
                game.entry, place=place, progress=racer.progress, mines_hit=racer.mines_hit
            )
            if game.shared_layout:
                score.change(game.shared_layout, sealed_until=timezone.now())
        if counts and self.has_result(round_.room, results):
            self.award(round_.room, results, score)
        return score

    def has_result(self, room: Room, results: Results) -> bool:
        return standings.was_contested(results)

    def award(self, room: Room, results: Results, score: Score) -> None:
        racing = room.members.filter(player__in=[racer.game.owner_id for _, racer in results])
        members = {member.player_id: member for member in racing}
        for place, racer in results:
            score.change(racer.game, placing=standings.placing(place, racer, results) or {})
            beaten = sum(other > place for other, _ in results)
            if member := members.get(racer.game.owner_id or 0):
                wins = member.wins + _is_win(place, beaten, racer)
                score.change(member, wins=wins, points=member.points + beaten)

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


def _opening(board: Difficulty) -> Cell:
    return board.grid.cell(board.rows // 2, board.cols // 2)


def _is_win(place: int, beaten: int, racer: Racer) -> bool:
    return place == 1 and (beaten > 0 or racer.game.status == Status.WON)
