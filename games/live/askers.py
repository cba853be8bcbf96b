"""The sockets at one table that asked for the lookahead, and what each has been sent of it."""

from games.clock import Clock
from games.core import movelog, wire
from games.engine import lookahead
from games.engine.grid import Cells
from games.engine.picture import runs
from games.engine.state import State, Status
from games.live.shapes import Ahead
from games.models import Game
from games.runtime.sockets import Client, frame


class Askers:
    __slots__ = ("_clock", "_known", "_sent")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._known = lookahead.NOTHING
        self._sent: dict[Client, Cells] = {}

    def __contains__(self, socket: Client) -> bool:
        return socket in self._sent

    def start_afresh(self, socket: Client) -> None:
        """It is owed the whole set."""
        self._sent[socket] = 0

    def discard(self, socket: Client) -> None:
        self._sent.pop(socket, None)

    def take_news(self, game: Game, state: State, only: Client | None = None) -> dict[Client, str]:
        """The encoded message for each socket that is owed one. States must come in order."""
        if not (self._sent and self._takes_clicks(game, state)):
            return {}
        self._known = lookahead.look_ahead(state, self._known)
        cells = self._known.within_reach & ~state.opened
        news: dict[Client, str] = {}
        encoded: dict[Cells, str] = {}
        for socket in (only,) if only else self._sent:
            if (new := cells & ~self._sent[socket]) and game.seat_of(socket.player_id) is not None:
                if new not in encoded:
                    encoded[new] = frame(_message(game, state, new))["text"]
                news[socket], self._sent[socket] = encoded[new], cells
        return news

    def _takes_clicks(self, game: Game, state: State) -> bool:
        now_ms = self._clock.now_ms()
        return (
            state.status is Status.PLAYING
            and not wire.ms_until_go(game, now_ms)
            and not wire.is_time_up(game, now_ms)
            and game.length < movelog.MAX_MOVES
        )


def _message(game: Game, state: State, cells: Cells) -> Ahead:
    as_if_open = state._replace(opened=cells, flags=0)
    return {"type": "ahead", "game": game.code, "seq": state.seq, "cells": runs(as_if_open, cells)}
