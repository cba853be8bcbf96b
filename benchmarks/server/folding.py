"""Whether folding a log takes time in proportion to its length, whatever its moves are."""

from collections.abc import AsyncIterator, Callable, Iterator
from itertools import cycle, islice
from random import Random
from time import process_time

from benchmarks.measurements import Ratio
from games.engine import dealing, rules
from games.engine.difficulty import PRESETS
from games.engine.grid import each
from games.engine.state import Action, Kind, State

SHORT, LONG = 5_000, 50_000
SEATS = 16
ROUNDS = 3

Mix = Callable[[State, int], Iterator[Action]]
"""At least so many moves that end no game, for a co-op board after its first click."""


def stale_chords(start: State, length: int) -> Iterator[Action]:
    """flag toggles, then chords that have seen none of them"""
    yield from islice(_toggles(_hidden_mines(start)[:1], seats=1), length // 2)
    yield from [Action(Kind.CHORD, 0, seen=0)] * length


def flags_everywhere(start: State, length: int) -> Iterator[Action]:
    """16 seats flagging all over the board, between stale chords"""
    random, hidden = Random(0), list(each(start.closed))
    for toggle in _toggles(random.sample(hidden, len(hidden)), SEATS):
        yield toggle
        yield Action(Kind.CHORD, random.choice(hidden), seat=random.randrange(SEATS), seen=0)


def clearing(start: State, length: int) -> Iterator[Action]:
    """16 seats clearing the board, among flags and chords"""
    assert start.layout
    random, toggles = Random(0), _toggles(_hidden_mines(start), SEATS)
    # The last rows stay hidden, or the game would end.
    safe = [cell for cell in each(start.layout.safe) if cell < 0.9 * start.grid.size]
    for _ in range(length):
        cell, seat = random.choice(safe), random.randrange(SEATS)
        yield from (
            Action(Kind.REVEAL, cell, 0, seat),
            next(toggles),
            Action(Kind.CHORD, cell, 0, seat),
        )


def pausing(start: State, length: int) -> Iterator[Action]:
    """pauses and hints"""
    return cycle(map(Action, (Kind.PAUSE, Kind.RESUME, Kind.HINT)))


MIXES: tuple[Mix, ...] = stale_chords, flags_everywhere, clearing, pausing


async def folding() -> AsyncIterator[Ratio]:
    board = PRESETS["hard"]._replace(mines=2500)
    layout = dealing.deal(board, 0, Random(0))
    start = rules.reveal(State(layout.grid, board.mines, layout=layout, cooperative=True), 0)
    for mix in MIXES:
        logs = [list(islice(mix(start, length), length)) for length in (LONG, SHORT)]
        rounds = [[_ms_to_fold(start, log) for log in logs] for _ in range(ROUNDS)]
        long, short = map(min, zip(*rounds, strict=True))
        yield Ratio(f"Folding 50,000 moves, to 5,000: {mix.__doc__}", long, short, "ms", at_most=12)


def _ms_to_fold(start: State, log: list[Action]) -> float:
    """The short log is folded ten times over, so that the machine's drift is the same for both."""
    times, began = LONG // len(log), process_time()
    for _ in range(times):
        state = rules.fold(start, log)
    assert state.seq >= len(log) / 4 and not state.ended
    return (process_time() - began) * 1000 / times


def _hidden_mines(start: State) -> list[int]:
    assert start.layout
    return list(each(start.layout.mines))


def _toggles(cells: list[int], seats: int) -> Iterator[Action]:
    """Flags each cell in turn, then lifts each flag, and so on."""
    clicks = cycle([(kind, cell) for kind in (Kind.FLAG, Kind.UNFLAG) for cell in cells])
    for number, (kind, cell) in enumerate(clicks):
        yield Action(kind, cell, seat=number % seats)
