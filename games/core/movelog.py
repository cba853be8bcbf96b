"""The move log, which is the truth about every game: reading it, and appending to it.

A batch of moves takes three statements however many games it spans, and a fourth for co-op. They
are SQL because the ORM takes several times longer to build them than the database to run them.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from games import news
from games.engine import rules
from games.engine.state import Action, Kind, State, Status
from games.leaderboards import ranking
from games.models import Game, Move, Seat
from games.news.events import GameDecided

MAX_MOVES = 50_000

_GAMES, _MOVES, _SEATS = Game._meta.db_table, Move._meta.db_table, Seat._meta.db_table
_ACTION_COLUMNS = ("kind", "cell", "elapsed_ms", "seat", "seen")
_ROWS_PER_INSERT = 1000


class LoggedMove(NamedTuple):
    client_id: str
    action: Action


class Head(NamedTuple):
    """Enough to tell whether a copy of a game is up to date."""

    length: int
    revision: int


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


def read(game: Game, start: int = 0) -> list[LoggedMove]:
    """The moves from `start` up to the length that this copy of the game knows."""
    if start >= game.length:
        return []
    rows = Move.objects.filter(game=game, position__range=(start, game.length - 1))
    columns = rows.order_by("position").values_list("client_id", *_ACTION_COLUMNS)
    return [decode(row) for row in columns]


def decode(row: Sequence[Any]) -> LoggedMove:
    """From (client_id, *action), the form in which moves are stored and published."""
    client_id, kind, *rest = row
    return LoggedMove(client_id, Action(Kind(kind), *rest))


def encode(move: LoggedMove) -> tuple[Any, ...]:
    return (move.client_id, move.action.kind.value, *move.action[1:])


def state_of(game: Game) -> State:
    return rules.fold(game.initial_state(), (move.action for move in read(game)))


def head_of(game: Game) -> Head:
    return Head(game.length, game.revision)


def heads(game_ids: Collection[int], *, lock: bool = False) -> dict[int, Head]:
    # Locks are taken in id order, or two batches would deadlock. SQLite has one lock for all.
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id, length, revision FROM {_GAMES}"
            f" WHERE id IN ({_marks(len(game_ids))}) ORDER BY id{locking}",
            list(game_ids),
        )
        return {game_id: Head(length, revision) for game_id, length, revision in cursor.fetchall()}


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
    return fields


@transaction.atomic(savepoint=False)
def append(additions: Sequence[Addition]) -> set[int]:
    """Commit the additions, one per game at most. Returns the games whose length still held."""
    stored = heads([addition.game_id for addition in additions], lock=True)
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
    for addition in growing:
        if addition.fields:
            _update(addition.game_id, addition.fields)
    if won := [each.game_id for each in growing if each.fields.get("status") == Status.WON]:
        for game in Game.objects.filter(pk__in=won).order_by("owner_id"):  # It locks each owner.
            ranking.record(game)
    return {addition.game_id for addition in accepted}


def _lengthen(cursor: CursorWrapper, additions: list[Addition]) -> None:
    lengths = {addition.game_id: addition.length + len(addition.moves) for addition in additions}
    cursor.execute(
        f"UPDATE {_GAMES} SET last_move_at = %s,"
        f" length = CASE id {'WHEN %s THEN %s ' * len(lengths)}END"
        f" WHERE id IN ({_marks(len(lengths))})",
        [
            connection.ops.adapt_datetimefield_value(timezone.now()),
            *(value for pair in lengths.items() for value in pair),
            *lengths,
        ],
    )


def _insert(cursor: CursorWrapper, additions: list[Addition]) -> None:
    columns = ("game_id", "position", "client_id", *_ACTION_COLUMNS)
    rows = [
        (addition.game_id, position, *encode(move))
        for addition in additions
        for position, move in enumerate(addition.moves, addition.length)
    ]
    for start in range(0, len(rows), _ROWS_PER_INSERT):
        chunk = rows[start : start + _ROWS_PER_INSERT]
        values = ", ".join([f"({_marks(len(columns))})"] * len(chunk))
        cursor.execute(
            f"INSERT INTO {_MOVES} ({', '.join(columns)}) VALUES {values}",
            [value for row in chunk for value in row],
        )


def _note_movers(cursor: CursorWrapper, additions: list[Addition]) -> None:
    seats = {(added.game_id, move.action.seat) for added in additions for move in added.moves}
    if seats:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.executemany(
            f"UPDATE {_SEATS} SET last_move_at = %s WHERE game_id = %s AND number = %s",
            [(now, *seat) for seat in seats],
        )


def _update(game_id: int, fields: dict[str, Any]) -> None:
    Game.objects.filter(pk=game_id).update(**fields)
    if fields["status"] in (Status.WON, Status.LOST):
        news.send_on_commit(GameDecided(game_id))


def _marks(count: int) -> str:
    return ", ".join(["%s"] * count)
