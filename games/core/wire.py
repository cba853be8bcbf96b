"""Builds what `shapes` describes, for HTTP and sockets alike. Nothing here queries or sends."""

from collections.abc import Sequence
from operator import itemgetter

from games import access, clock
from games.core import shapes
from games.engine.picture import picture, runs
from games.engine.state import Action, Kind, Outcome, State, Status
from games.leaderboards.shapes import Result
from games.models import Game


def elapsed_ms(state: State, clock_zero_ms: int, at_ms: int) -> int:
    """The game's clock at a moment. It never runs backwards, though the wall clock may."""
    if state.status is not Status.PLAYING:
        return state.elapsed_ms
    return max(state.elapsed_ms, at_ms - clock_zero_ms)


def ms_until_go(game: Game, at_ms: int) -> int:
    return max(0, int(game.opens_at.timestamp() * 1000) - at_ms) if game.opens_at else 0


def is_time_up(game: Game, at_ms: int) -> bool:
    return game.closes_at is not None and at_ms > game.closes_at.timestamp() * 1000


def link(game: Game) -> shapes.GameLink:
    return {"id": game.code, "url": game.get_absolute_url(), "socket": game.socket_path}


def next_game(game: Game) -> shapes.NextGame:
    return {"type": "next_game", "game": game.code, **_paths(game)}


def settings(game: Game) -> shapes.GameSettings:
    """The part of a snapshot that no move changes."""
    seats = game.roster
    return {
        "game": game.code,
        **_paths(game),
        "mode": game.mode,
        "difficulty": game.difficulty,
        "rows": game.rows,
        "cols": game.cols,
        "mines": game.mines,
        "lives": game.lives,
        "no_guess": game.no_guess,
        "visibility": game.visibility,
        "players": [seat.username for seat in seats],
        "seats": [
            {
                "seat": seat.number,
                "player": seat.username,
                "name": seat.name,
                "is_guest": bool(seat.player and seat.player.is_guest),
            }
            for seat in seats
        ],
    }


def snapshot(
    game: Game,
    state: State,
    *,
    player_id: int | None,
    username: str | None,
    result: Result | None,
    watchers: int,
    at_ms: int | None = None,
) -> shapes.Snapshot:
    now = clock.now_ms() if at_ms is None else at_ms
    seat = game.seat_of(player_id)
    extras: shapes.SnapshotExtras = {"result": result} if result else {}
    if starts_in_ms := ms_until_go(game, now):
        extras["starts_in_ms"] = starts_in_ms
        status = state.status if state.ended else Status.READY
        state = State(state.grid, state.mines, state.lives, status=status, seq=state.seq)
    if game.traits.is_team:
        extras["flags_by"] = _flag_owners(state)
    return {
        "type": "snapshot",
        **settings(game),
        "seq": state.seq,
        "status": state.status.value,
        "elapsed_ms": elapsed_ms(state, game.clock_zero_ms, now),
        "lives_left": state.lives_left,
        "hinted": state.hinted,
        "role": access.Role.SPECTATOR.value if seat is None else access.Role.PLAYER.value,
        "you": username,
        "seat": seat,
        "can": access.controls(game, player_id),
        "watchers": watchers,
        "board": picture(state, sealed=game.is_sealed),
        **extras,
    }


def diff(outcome: Outcome, action: Action, move_id: str, by: str, *, sealed: bool) -> shapes.Diff:
    state = outcome.state
    row, col = position(state, action)
    return {
        "type": "diff",
        "seq": state.seq,
        "id": move_id or None,
        "by": by,
        "seat": action.seat,
        "kind": action.kind.value,
        "row": row,
        "col": col,
        "cells": runs(state, outcome.changed, sealed=sealed),
        "status": state.status.value,
        "elapsed_ms": action.elapsed_ms,
        "lives_left": state.lives_left,
    }


def ack(move_id: str, state: State) -> shapes.Ack:
    return {"type": "ack", "id": move_id, "seq": state.seq}


def pong() -> shapes.Pong:
    return {"type": "pong"}


def error(code: str, message: str, move_id: str | None = None) -> shapes.Error:
    return {"type": "error", "id": move_id, "code": code, "message": message}


def replay(game: Game, actions: Sequence[Action]) -> shapes.Replay:
    """Only for a game that has passed `access.require_unsealed_end`."""
    state = game.initial_state()
    usernames = {seat.number: seat.username for seat in game.roster}
    if game.shared_layout:
        actions = [Action(Kind.REVEAL, game.shared_layout.opening), *actions]
    moves: list[shapes.ReplayMove] = []
    for action in actions:
        row, col = position(state, action)
        moves.append(
            {
                "by": usernames[action.seat],
                "seat": action.seat,
                "kind": action.kind.value,
                "row": row,
                "col": col,
                "elapsed_ms": action.elapsed_ms,
            }
        )
    no_mines = state.grid.lines("." * state.grid.size)
    return {"layout": state.layout.to_lines() if state.layout else no_mines, "moves": moves}


def position(state: State, action: Action) -> tuple[int, int] | tuple[None, None]:
    return (None, None) if action.cell is None else state.grid.position(action.cell)


def _paths(game: Game) -> shapes.Paths:
    return {"url": game.get_absolute_url(), "socket": game.socket_path}


def _flag_owners(state: State) -> list[tuple[int, int, int]]:
    """The newest flag first."""
    if state.status is Status.PAUSED or not state.last_marking:
        return []
    cols = state.grid.cols
    placed = sorted(state.last_marking.latest(state.flags), key=itemgetter(0), reverse=True)
    return [(cell // cols, cell % cols, seat) for seq, seat, cell in placed if seq]
