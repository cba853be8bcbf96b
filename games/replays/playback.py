"""Who may replay a game, and the replay itself, as changes that a client only has to paint."""

from collections.abc import Sequence

from django.http import HttpRequest

from games import access
from games.core import movelog, wire
from games.engine import rules
from games.engine.grid import Cells
from games.engine.layout import Layout
from games.engine.picture import picture, runs
from games.engine.state import Action, Kind
from games.errors import Refusal
from games.leaderboards import ranking
from games.models import Game
from games.players import quotas
from games.players.identity import player_of
from games.players.models import Player
from games.replays.shapes import Timeline, TimelineMove


def replayable_game(request: HttpRequest, code: str) -> Game:
    """The guard of everything that looks back on a game."""
    viewer = player_of(request)
    quotas.check_analysis(request, viewer)
    game = _for_staff(viewer, code) or access.visible_game(viewer, code)[0]
    access.require_unsealed_end(game)
    return game


def actions_of(game: Game) -> list[Action]:
    """The game's moves. Giving up is not one to be shown."""
    return [move.action for move in movelog.read(game) if move.action.kind is not Kind.ABANDON]


def without_the_overtaken(game: Game) -> list[Action]:
    """The moves that play out the same by the plain rules, which know nothing of lag."""
    state, kept = game.initial_state(), []
    for action in actions_of(game):
        if not rules.is_overtaken(state, action):
            kept.append(action)
        state = rules.play(state, action).state
    return kept


def check_move(move: int, actions: Sequence[Action]) -> None:
    """A position is named by how many moves lead to it."""
    if not 0 <= move <= len(actions):
        message = f"move: This game has positions 0 to {len(actions)}, not {move}."
        raise Refusal("bad_request", message)


def timeline(game: Game) -> Timeline:
    start = state = game.initial_state()
    progress = _Progress(state.layout)
    solved_at_start = progress.after(state.opened)
    moves: list[TimelineMove] = []
    for action in actions_of(game):
        state, changed = rules.play(state, action)
        row, col = wire.position(state, action)
        moves.append(
            {
                "seat": action.seat,
                "kind": action.kind.value,
                "row": row,
                "col": col,
                "elapsed_ms": action.elapsed_ms,
                "cells": runs(state, changed),
                "solved_bbbv": progress.after(state.opened),
            }
        )
    return {
        **wire.settings(game),
        "status": game.status,
        "result": ranking.result_of(game),
        "start": {"board": picture(start), "solved_bbbv": solved_at_start},
        "moves": moves,
    }


class _Progress:
    """`Layout.solved_bbbv` move after move, without finding the openings again each time."""

    def __init__(self, layout: Layout | None) -> None:
        self._openings = layout.openings if layout else []
        self._empty = layout.empty if layout else 0
        self._lone_numbers = layout.safe & ~layout.grid.spread(layout.empty) if layout else 0
        self._empty_opened = self._openings_done = 0

    def after(self, opened: Cells) -> int:
        if opened & self._empty != self._empty_opened:
            self._empty_opened = opened & self._empty
            self._openings_done = sum(area & opened == area for area in self._openings)
        return self._openings_done + (opened & self._lone_numbers).bit_count()


def _for_staff(viewer: Player | None, code: str) -> Game | None:
    """Staff judge held wins whoever may watch them, but get no early look at a shared layout."""
    if not (viewer and viewer.is_staff and viewer.has_perm("games.view_game") and code.isalnum()):
        return None
    game = Game.objects.ended().with_seats().filter(code=code).first()
    return game if game and access.is_disclosed_to_staff(game) else None
