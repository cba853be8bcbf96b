"""Trying again: an unranked solo copy of an ended game, from any of its moves."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import clock
from games.core import lifecycle, movelog, privacy
from games.engine.state import Status
from games.errors import Refusal
from games.models import Game, Mode
from games.models.modes import modes_with
from games.players.models import Player, Visibility
from games.replays import long_games, playback, retracing
from games.runtime.shares import Caller

# Its clock has been running, so an older copy is no longer the position that was asked for.
SAME_COPY_FOR = timedelta(minutes=1)


def copy(source: Game, move: int, player: Player, caller: Caller | None = None) -> Game:
    """The position after `move` moves, of a game that `playback.replayable_game` has passed."""
    playback.check_move(move, playback.moves_of(source))
    opening = source.shared_layout.opening if source.shared_layout else None
    was_lost = source.status == Status.LOST
    beginning = long_games.work_out(caller, source, retracing.beginning, move, opening, was_lost)
    if beginning is None:
        raise Refusal("nothing_to_retry", "This game has no position to play on from.", status=409)
    with transaction.atomic():
        return _just_made(source, beginning, player) or _start(source, beginning, player)


def _just_made(source: Game, beginning: retracing.Beginning, player: Player) -> Game | None:
    """A long copy that is asked for twice, and is still untouched, is stored once."""
    if beginning.length <= long_games.MAX_SHORT_MOVES:
        return None
    # The locks that `_start` takes, in its order. The second of two clicks waits here.
    Game.objects.filter(pk=source.pk, owner=player).locked()
    privacy.locked_choices([player])
    alike = player.games.open().filter(
        mode__in=modes_with(is_copy=True),
        created_at__gt=timezone.now() - SAME_COPY_FOR,
        length=beginning.length,
        layout=_mines_of(source),
    )
    latest = alike.order_by("pk").last()
    return latest if latest and movelog.packed(latest) == beginning.packed else None


def _start(source: Game, beginning: retracing.Beginning, player: Player) -> Game:
    packed, length, state, elapsed_ms = beginning
    is_own = source.owner_id == player.pk and source.traits.restarts
    game = lifecycle.start(
        player,
        source.board,
        replaces=source if is_own else None,
        mode=Mode.RETRY,
        follows=source if is_own else None,
        at_most=source.visibility if is_own else _widest_for_a_copy(source),
        no_guess=source.no_guess,
        layout=_mines_of(source),
        lives=state.lives,
    )
    clock_zero_ms = clock.now_ms() - elapsed_ms
    fields = movelog.changed_fields(game, game.initial_state(), state, clock_zero_ms)
    movelog.begin_with(game, packed, length, state, fields)
    return game


def _mines_of(source: Game) -> bytes:
    assert source.dealt_layout
    return source.dealt_layout.to_bytes()


def _widest_for_a_copy(source: Game) -> str:
    """A copy shows its source's moves and mines, so it must not reach a wider audience."""
    is_todays_board = source.shared_layout and source.shared_layout.is_sealed
    is_public = source.visibility == Visibility.PUBLIC and not is_todays_board
    return Visibility.PUBLIC if is_public else Visibility.PRIVATE
