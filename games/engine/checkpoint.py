"""A state as bytes, so that a fold can start from it. They hold no layout."""

import json
import zlib

from games.engine.markings import Marking
from games.engine.state import State, Status

# Change it when `State` changes. Checkpoints in any other form are simply made again.
_FORM = b"\x01"
_CELL_SETS = ("opened", "flags", "hit")
_PLAIN = (
    *("seq", "elapsed_ms", "clicks", "used_flags", "was_paused", "hinted"),
    *("started_by", "started_seq"),
)


def dump(state: State) -> bytes:
    cell_sets = [f"{getattr(state, name):x}" for name in _CELL_SETS]
    plain = [getattr(state, name) for name in _PLAIN]
    line = json.dumps([state.status, state.opened_by, cell_sets, plain]).encode()
    marking = state.last_marking.to_bytes() if state.last_marking else b""
    return _FORM + zlib.compress(line + b"\n" + marking, 1)


def load(start: State, stored: bytes) -> State | None:
    """`start` gives what no move changes. None if the bytes are damaged, or of another form."""
    if not stored.startswith(_FORM):
        return None
    try:
        line, _, marking = zlib.decompress(stored[len(_FORM) :]).partition(b"\n")
    except zlib.error:
        return None
    status, opened_by, cell_sets, plain = json.loads(line)
    fields = dict(zip(_PLAIN, plain, strict=True))
    fields |= {name: int(cells, 16) for name, cells in zip(_CELL_SETS, cell_sets, strict=True)}
    return start._replace(
        status=Status(status),
        opened_by=tuple(opened_by),
        last_marking=Marking.from_bytes(marking) if marking else None,
        **fields,
    )
