"""Trying again: an unranked solo copy of an ended game, from any of its moves."""

from collections.abc import Sequence

from django.db import transaction

from games import clock
from games.core import lifecycle, movelog
from games.engine import rules
from games.engine.grid import Cells, each
from games.engine.state import Action, Kind, State, Status
from games.errors import Refusal
from games.models import Game, Mode
from games.players.models import Player, Visibility
from games.replays import playback


def copy(source: Game, move: int, player: Player) -> Game:
    """The position after `move` moves, of a game that `playback.replayable_game` has passed."""
    actions = playback.actions_of(source)
    playback.check_move(move, actions)
    clicks, reached = _clicks_up_to(source, actions, move)
    if reached.layout is None or reached.status is not Status.PLAYING:
        raise Refusal("nothing_to_retry", "This game has no position to play on from.", status=409)

    is_own = source.owner_id == player.pk and source.traits.restarts
    with transaction.atomic():
        game = lifecycle.start(
            player,
            source.board,
            replaces=source if is_own else None,
            mode=Mode.RETRY,
            follows=source if is_own else None,
            at_most=source.visibility if is_own else _widest_for_a_copy(source),
            no_guess=source.no_guess,
            layout=reached.layout.to_bytes(),
            # Mines that a team or a racer had survived stay hit. The next one ends the game.
            lives=reached.hit.bit_count() + 1,
        )
        clock_zero_ms = clock.now_ms() - reached.elapsed_ms
        fields = movelog.changed_fields(game, game.initial_state(), reached, clock_zero_ms)
        moves = [movelog.LoggedMove("", click) for click in clicks]
        movelog.append([movelog.Addition(game.pk, 0, moves, fields)])
    return game


def _clicks_up_to(source: Game, actions: Sequence[Action], move: int) -> tuple[list[Action], State]:
    """The clicks that had an effect, as one player's, and the position that they lead to.

    They reach at least the opening, since the mines are fixed and a different first click might
    not be safe, and they stop short of the move that ended the game.
    """
    state = reached = source.initial_state()
    shared = source.shared_layout
    clicks = [Action(Kind.REVEAL, shared.opening)] if shared else []
    for position, action in enumerate(actions):
        if position >= move and state.opened:
            break
        state, changed = rules.play(state, action)
        if changed and not state.ended:
            clicks.append(Action(action.kind, action.cell, action.elapsed_ms))
            reached = state
    lifted = [
        Action(Kind.UNFLAG, cell, reached.elapsed_ms)
        for cell in each(reached.flags & _misled_the_last_chord(source, actions))
    ]
    return clicks + lifted, rules.fold(reached, lifted)


def _misled_the_last_chord(source: Game, actions: Sequence[Action]) -> Cells:
    """The safe cells beside a fatal chord. A flag left on one would lose the copy the same way."""
    layout, last = source.dealt_layout, actions[-1] if actions else None
    if not (source.status == Status.LOST and layout and last and last.kind is Kind.CHORD):
        return 0
    assert last.cell is not None
    return layout.grid.neighbours(last.cell) & layout.safe


def _widest_for_a_copy(source: Game) -> str:
    """A copy shows its source's moves and mines, so it must not reach a wider audience."""
    is_todays_board = source.shared_layout and source.shared_layout.is_sealed
    is_public = source.visibility == Visibility.PUBLIC and not is_todays_board
    return Visibility.PUBLIC if is_public else Visibility.PRIVATE
