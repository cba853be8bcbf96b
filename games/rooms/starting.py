"""Starting a round: one game for a co-op team, or a copy of one layout for each racer."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games import solver
from games.core import lifecycle, privacy
from games.engine.difficulty import Difficulty
from games.engine.grid import Cell
from games.engine.layout import Layout
from games.engine.state import Status
from games.errors import Refusal
from games.live.preparation import NO_BOARD_FOUND, deal_no_guess
from games.models import Game, Member, Mode, Room, Round, SharedLayout
from games.players.models import Player
from games.rooms import closing, limits, lookup, presence
from games.runtime import background

COUNTDOWN = timedelta(seconds=3)
# Closing the round lifts the seal. Its own date only has to lie safely beyond that.
_SEALED_BEYOND_LIMIT = timedelta(days=1)
# With less, the opening alone would win.
_MIN_BBBV = 2


def start(code: str, host: Player | None) -> None:
    room = lookup.hosting(code, host).room
    layout = prepare(room)
    with transaction.atomic():
        member = lookup.hosting(code, host, lock=True)
        if (member.room.mode, member.room.board) != (room.mode, room.board):
            raise Refusal("rules_changed", "The rules have just changed. Start again.", status=409)
        begin(member.room, layout, starter=member)


def prepare(room: Room) -> Layout | None:
    """Deal, if it is a race. That takes a while, so hold no lock meanwhile."""
    closing.settle(room.rounds.all())
    _check_can_begin(room)
    return _deal(room.board) if room.mode == Mode.RACE else None


def begin(room: Room, layout: Layout | None, *, starter: Member) -> None:
    """The room must be locked."""
    _check_can_begin(room)
    members = list(room.members.playing().filter(player__is_active=True).select_related("player"))
    if layout:
        # Or every race would wait out its time limit for someone who has gone to bed.
        members = [m for m in members if m == starter or m.is_ready or not presence.has_gone(m)]
    if not members:
        raise Refusal("no_players", "Nobody here is playing.", status=409)
    privacy.locked_choices([m.player for m in members])  # In one order, whatever the room's is.
    games = _race(room, members, layout) if layout else [_coop(room, members, starter)]
    last = room.rounds.last()
    number = last.number + 1 if last else 1
    round_ = Round.objects.create(
        room=room, number=number, mode=room.mode, closes_at=games[0].closes_at
    )
    for game in games:
        round_.entries.create(game=game)
    room.members.update(is_ready=False)
    room.revise()


def _coop(room: Room, members: list[Member], host: Member) -> Game:
    players = [member.player for member in members]
    return lifecycle.create(
        room.board,
        players,
        owner=host.player,
        mode=Mode.COOP,
        lives=room.lives,
        no_guess=room.no_guess,
        at_most=room.visibility,
    )


def _race(room: Room, members: list[Member], layout: Layout) -> list[Game]:
    """The clock starts for all at the first "go". A head start is the others' wait."""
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
            mode=Mode.RACE,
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


def _opening(board: Difficulty) -> Cell:
    return board.grid.cell(board.rows // 2, board.cols // 2)


def _deal(board: Difficulty) -> Layout:
    board = board._replace(min_bbbv=max(board.min_bbbv, _MIN_BBBV))
    try:
        return background.wait_for(deal_no_guess, board, _opening(board))
    except solver.CannotDeal:
        raise Refusal("cannot_deal", f"{NO_BOARD_FOUND} Try fewer mines.", status=409) from None


def _check_can_begin(room: Room) -> None:
    if room.rounds.open().exists():
        raise Refusal("round_running", "This round has not ended yet.", status=409)
    recent = room.rounds.filter(created_at__gt=timezone.now() - timedelta(minutes=1))
    if settings.RATE_LIMITS and recent.count() >= limits.MAX_ROUNDS_PER_MINUTE:
        message = f"A room may start {limits.MAX_ROUNDS_PER_MINUTE} rounds a minute. Wait a moment."
        raise Refusal("rate_limited", message, status=429)
