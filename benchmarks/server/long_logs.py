"""Plays games on to a long log: python -m benchmarks.server.long_logs MOVES ENDING GAME ...

A game may be of any mode, and its seats take turns. The ending is `playing`, `won` or `lost`.
Safe cells open at an even pace through the log, among flags that come and go, and chords.
"""

import sys
from random import Random

import django

django.setup()

from games import clock  # noqa: E402
from games.core import movelog  # noqa: E402
from games.core.movelog import Addition, LoggedMove  # noqa: E402
from games.engine import rules  # noqa: E402
from games.engine.dealing import deal  # noqa: E402
from games.engine.grid import Cell, each, first  # noqa: E402
from games.engine.state import Action, Kind, State  # noqa: E402
from games.models import Game  # noqa: E402

MOVES_PER_COMMIT = 500
MS_PER_MOVE = 20


def lengthen(code: str, length: int, ending: str) -> None:
    game, random = Game.objects.with_seats().get(code=code), Random(code)
    stored = state = movelog.state_of(game)
    if state.layout is None:
        state = state._replace(layout=deal(game.board, 0, random))
    clicks, seats = _Clicks(state, ending, random), [seat.number for seat in game.roster]
    began_ms = state.elapsed_ms
    zero_ms = clock.now_ms() - began_ms - length * MS_PER_MOVE
    while game.length < length:
        moves = []
        for position in range(game.length, min(length, game.length + MOVES_PER_COMMIT)):
            kind, cell = clicks.next(state, moves_left=length - position)
            seen = state.seq if state.cooperative else None
            elapsed_ms = began_ms + position * MS_PER_MOVE
            action = Action(kind, cell, elapsed_ms, seats[position % len(seats)], seen)
            state = rules.play(state, action).state
            moves.append(LoggedMove(f"k3x9w2m7qa-{position + 1}", action))  # As the page's ids.
        commit(game, moves, stored, state, zero_ms)
        stored = state
    assert state.status == ending, state.status


def commit(game: Game, moves: list[LoggedMove], before: State, after: State, zero_ms: int) -> None:
    fields = movelog.changed_fields(game, before, after, zero_ms)
    addition = Addition(game.pk, game.length, moves, fields, after.cooperative, after)
    assert movelog.append([addition])
    game.length, game.clock_zero_ms = game.length + len(moves), zero_ms


class _Clicks:
    def __init__(self, state: State, ending: str, random: Random) -> None:
        assert state.layout
        self.layout, self.ending, self.random = state.layout, ending, random
        self.mines = list(each(self.layout.mines))
        # Each opening takes one click. Nothing else opens the number that is kept for the end.
        rim = state.grid.spread(self.layout.empty) | self.layout.empty
        self.last, *self.to_open = each(self.layout.safe & ~rim & ~state.opened)
        self.to_open += [first(area & self.layout.empty) for area in self.layout.openings]
        random.shuffle(self.to_open)
        self.opened: list[Cell] = []

    def next(self, state: State, moves_left: int) -> tuple[Kind, Cell]:
        if moves_left == 1 and self.ending == "won":
            return Kind.REVEAL, self.last
        if moves_left == 1 and self.ending == "lost":
            return Kind.REVEAL, self.mines[0]
        if not self.opened or self.random.random() * (moves_left - 1) < len(self.to_open):
            self.opened.append(self.to_open.pop())
            return Kind.REVEAL, self.opened[-1]
        number = self.random.choice(self.opened)
        if self.random.random() < 0.2 and not state.grid.neighbours(number) >> self.last & 1:
            return Kind.CHORD, number
        mine = self.mines[self.random.randrange(1, len(self.mines))]
        return Kind.UNFLAG if state.flags >> mine & 1 else Kind.FLAG, mine


if __name__ == "__main__":
    for game_id in sys.argv[3:]:
        lengthen(game_id, int(sys.argv[1]), sys.argv[2])
