"""What other processes do for ended games. They import this, and so no Django."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from games import solver
from games.engine import packing, rules
from games.engine.picture import picture
from games.engine.state import Action, State, Status


class PackedActions(Sequence[Action]):
    """A log that stays packed until it is read, so that handing it over copies a few bytes."""

    def __init__(self, packed: bytes, length: int) -> None:
        self._packed, self._length = packed, length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Action]:
        count = 0
        for move in packing.unpack(self._packed):
            count += 1
            yield move.action
        if count != self._length:
            raise packing.Damaged(f"A packed log has {count} of its {self._length} moves.")

    def __getitem__(self, index: Any) -> Any:
        return self._unpacked[index]

    @cached_property
    def _unpacked(self) -> list[Action]:
        return list(self)


def position_after(start: State, actions: Iterable[Action], move: int) -> State:
    return rules.fold(start, islice(actions, move))


def odds_after(
    start: State, actions: Sequence[Action], *, seconds: float
) -> list[list[float | None]]:
    """The odds as the player could have known them: without the mines that an ending shows."""
    state = rules.fold(start, actions)._replace(status=Status.PLAYING)
    return solver.probabilities(picture(state), state.mines, seconds=seconds)


def gzipped_json(
    start: State, actions: Iterable[Action], build: Callable[..., object], *details: object
) -> bytes:
    return gzip.compress(json.dumps(build(start, actions, *details)).encode(), compresslevel=6)
