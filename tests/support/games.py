"""Stored players and games, for tests that use the ORM rather than a running server."""

from games.core import lifecycle, movelog
from games.engine import dealing, difficulty, rules
from games.engine.grid import each, first
from games.engine.state import Action, Kind
from games.models import Game
from games.players.models import Player
from tests.support.visitor import PASSWORD


def account(name, **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def reloaded(game):
    return Game.objects.with_seats().get(pk=game.pk)


def play(game, *actions, layout=None):
    """Append moves as a table would. A game that has not been dealt needs the `layout`."""
    game = reloaded(game)
    before = movelog.state_of(game)
    after = rules.fold(before._replace(layout=before.layout or layout), actions)
    moves = [movelog.LoggedMove(f"m{n}", action) for n, action in enumerate(actions, game.length)]
    fields = movelog.changed_fields(game, before, after, game.clock_zero_ms)
    assert movelog.append([movelog.Addition(game.pk, game.length, moves, fields, state=after)])
    return reloaded(game)


def started(player, key="beginner", **fields):
    """A game after its first click."""
    board = difficulty.preset(key)
    game = lifecycle.start(player, board, **fields)
    return play(game, Action(Kind.REVEAL, 0), layout=dealing.deal(board, 0))


def win(game, time_ms):
    state, actions = movelog.state_of(game), []
    for cell in each(state.layout.safe):
        if not state.opened >> cell & 1:
            actions.append(Action(Kind.REVEAL, cell, time_ms))
            state = rules.play(state, actions[-1]).state
    return play(game, *actions)


def won(player, time_ms, key="beginner", **fields):
    return win(started(player, key, **fields), time_ms)


def lost(player, time_ms, key="beginner", **fields):
    game = started(player, key, **fields)
    return play(game, Action(Kind.REVEAL, first(game.dealt_layout.mines), time_ms))
