"""Adding moves to logs.

A batch of moves takes three statements however many games it spans, and a fourth for co-op. They
are SQL because the ORM takes several times longer to build them than the database to run them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from games import news
from games.common import measuring
from games.common.updates import update_each
from games.core.movelog import checkpoints
from games.core.movelog.lengths import heads
from games.core.movelog.sql import GAMES, MOVES, ROW_COLUMNS, SEATS, marks
from games.engine import checkpoint
from games.engine.packing import encode
from games.engine.state import LoggedMove, State, Status
from games.leaderboards import ranking
from games.models import Game
from games.models.clicks import count_clicks
from games.news.events import GameDecided

_ROWS_PER_INSERT = 1000
# A longer log is counted by its first reader, for whom no click waits.
_MOST_MOVES_COUNTED = 2000


class Addition(NamedTuple):
    """Moves to append, provided that the log still has the `length` they were played at.

    With no moves, it only confirms the length.
    """

    game_id: int
    length: int
    moves: Sequence[LoggedMove]
    fields: dict[str, Any]
    """What else changes on the game's row: see `changed_fields`."""
    is_cooperative: bool = False
    state: State | None = None
    """After the moves. Without it no checkpoint is stored, and a reader has to make one."""

    @property
    def new_length(self) -> int:
        return self.length + len(self.moves)


def changed_fields(game: Game, before: State, after: State, clock_zero_ms: int) -> dict[str, Any]:
    """The columns of a game that follow from a step of its state. Most moves change none."""
    if after.status is before.status and clock_zero_ms == game.clock_zero_ms:
        return {}
    fields: dict[str, Any] = {"status": after.status.value, "clock_zero_ms": clock_zero_ms}
    layout = after.layout
    if layout and not before.layout:
        fields["layout"] = layout.to_bytes()
    if after.ended:
        now = timezone.now()
        fields |= {
            "ended_at": now,
            "time_ms": after.elapsed_ms + game.penalty_ms * after.hit.bit_count(),
            "bbbv": layout and layout.bbbv,
            "solved_bbbv": layout and layout.solved_bbbv(after.opened),
            "clicks": after.clicks,
            "flagless": not after.used_flags,
            "was_paused": after.was_paused,
            "hinted": after.hinted,
            "review_due_at": None if after.status is Status.ABANDONED else now,
        }
        # Most boards are given up for a restart, and never looked at again. A racer's is.
        is_looked_at = after.status is not Status.ABANDONED or game.shared_layout_id
        if layout and is_looked_at and (measures := measuring.at_once(layout)):
            fields |= measures._asdict()
    return fields


def append(additions: Sequence[Addition], *, skip_locked: bool = False) -> set[int]:
    """Commit the additions, one per game at most. Returns the games whose length still held."""
    states = {  # Encoded before any lock is taken.
        added.game_id: checkpoint.dump(added.state)
        for added in additions
        if added.state and checkpoints.is_due(added.length, added.new_length, added.state)
    }
    return _append(additions, states, skip_locked)


@transaction.atomic(savepoint=False)
def _append(additions: Sequence[Addition], states: dict[int, bytes], skip_locked: bool) -> set[int]:
    stored = heads([each.game_id for each in additions], lock=True, skip_locked=skip_locked)
    if only_checked := {each.game_id for each in additions if not each.moves} - stored.keys():
        stored |= heads(only_checked)  # They write nothing, so they need not wait for a lock.
    accepted = [
        addition
        for addition in additions
        if addition.game_id in stored and stored[addition.game_id].length == addition.length
    ]
    if growing := [addition for addition in accepted if addition.moves]:
        with connection.cursor() as cursor:
            _lengthen(cursor, growing)
            _insert(cursor, growing)
            _note_movers(cursor, [addition for addition in growing if addition.is_cooperative])
        checkpoints.store(
            (added.game_id, added.new_length, states[added.game_id])
            for added in growing
            if added.game_id in states
        )
    if changes := {addition.game_id: addition.fields for addition in growing if addition.fields}:
        for game_id, clicks in count_clicks(_to_be_counted(growing)).items():
            changes[game_id] = clicks._asdict() | changes[game_id]
        _update(changes)
    if won := [each.game_id for each in growing if each.fields.get("status") == Status.WON]:
        for game in Game.objects.filter(pk__in=won).order_by("owner_id"):  # It locks each owner.
            ranking.record(game)
    return {addition.game_id for addition in accepted}


def _lengthen(cursor: CursorWrapper, additions: list[Addition]) -> None:
    lengths = {addition.game_id: addition.new_length for addition in additions}
    cursor.execute(
        f"UPDATE {GAMES} SET last_move_at = %s,"
        f" length = CASE id {'WHEN %s THEN %s ' * len(lengths)}END"
        f" WHERE id IN ({marks(len(lengths))})",
        [
            connection.ops.adapt_datetimefield_value(timezone.now()),
            *(value for pair in lengths.items() for value in pair),
            *lengths,
        ],
    )


def _insert(cursor: CursorWrapper, additions: list[Addition]) -> None:
    columns = ("game_id", "position", *ROW_COLUMNS)
    rows = [
        (addition.game_id, position, *encode(move))
        for addition in additions
        for position, move in enumerate(addition.moves, addition.length)
    ]
    for start in range(0, len(rows), _ROWS_PER_INSERT):
        chunk = rows[start : start + _ROWS_PER_INSERT]
        values = ", ".join([f"({marks(len(columns))})"] * len(chunk))
        cursor.execute(
            f"INSERT INTO {MOVES} ({', '.join(columns)}) VALUES {values}",
            [value for row in chunk for value in row],
        )


def _note_movers(cursor: CursorWrapper, additions: list[Addition]) -> None:
    seats = {(added.game_id, move.action.seat) for added in additions for move in added.moves}
    if seats:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.executemany(
            f"UPDATE {SEATS} SET last_move_at = %s WHERE game_id = %s AND number = %s",
            [(now, *seat) for seat in seats],
        )


def _to_be_counted(additions: list[Addition]) -> dict[int, int]:
    """The lengths of the games that get all their details as they end."""
    measured = (addition for addition in additions if "zini" in addition.fields)
    return {
        addition.game_id: addition.new_length
        for addition in measured
        # A round gives up hundreds at once, under its room's lock.
        if addition.new_length <= _MOST_MOVES_COUNTED
        and addition.fields["status"] != Status.ABANDONED
    }


def _update(changes: dict[int, dict[str, Any]]) -> None:
    update_each(Game, changes)
    for game_id, fields in changes.items():
        if fields["status"] in (Status.WON, Status.LOST):
            news.send_on_commit(GameDecided(game_id))
