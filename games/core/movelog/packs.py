"""Keeping a log as one packed value, which takes a fraction of the room that its rows do."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.core.movelog import caching, checkpoints, reading
from games.core.movelog.lengths import heads
from games.engine import checkpoint, packing
from games.engine.state import State
from games.errors import Refusal
from games.models import Game, Move, PackedLog
from games.models.game import GameQuerySet
from games.pacing import give_way

_ROWS_PER_DELETE = 500


def with_rows(games: GameQuerySet) -> GameQuerySet:
    """Those of the games that `pack_away` has not finished with."""
    # For `pk__in`, SQLite may go through all moves, however few the games are.
    return games.filter(Exists(Move.objects.filter(game=OuterRef("pk"))))


def packed(game: Game) -> bytes:
    """The whole log, in a form that is cheap to hand to another process."""
    if value := _stored(game):
        return value
    with caching.in_turn(game):
        if value := _stored(game):
            return value
        made = _made(game)
        if game.has_ended and game.length > _ROWS_PER_DELETE:
            caching.keep(game, lambda: _store(game, made))
    return made


def pack_away(game: Game) -> None:
    """Replace a game's rows with their packed value. Stopping it at any point loses nothing."""
    try:
        value = _stored(game)
        if value is None or not _gives_back_the_log(game, value):
            value = _made(game)
    except Refusal:
        if heads([game.pk]):
            raise
        return  # It has been deleted meanwhile.
    for stop in range(_ROWS_PER_DELETE, game.length + _ROWS_PER_DELETE, _ROWS_PER_DELETE):
        is_first = stop == _ROWS_PER_DELETE
        with transaction.atomic():
            if not heads([game.pk], lock=True) or (is_first and not _store(game, value)):
                return
            Move.objects.filter(game=game, position__lt=min(stop, game.length)).delete()
        give_way()


@transaction.atomic(savepoint=False)
def begin_with(game: Game, value: bytes, length: int, state: State, fields: dict[str, Any]) -> None:
    """Give a game that was made in this transaction its first moves, which lead to `state`."""
    PackedLog.objects.create(game=game, length=length, value=value)
    Game.objects.filter(pk=game.pk).update(length=length, **fields)
    if checkpoints.is_due(0, length, state):
        checkpoints.store([(game.pk, length, checkpoint.dump(state))])


def _stored(game: Game) -> bytes | None:
    whole = PackedLog.objects.filter(game=game, length=game.length)
    return next(map(bytes, whole.values_list("value", flat=True)), None)


def _made(game: Game) -> bytes:
    value = packing.pack_rows(reading.stream_rows(game))
    if not _gives_back_the_log(game, value):
        raise packing.Damaged(f"Game {game.pk} would not unpack to the moves that it has.")
    return value


def _gives_back_the_log(game: Game, value: bytes) -> bool:
    try:
        pairs = zip(packing.unpack_rows(value), reading.stream_rows(game), strict=True)
        return all(unpacked == logged for unpacked, logged in pairs)
    except ValueError:
        return False


def _store(game: Game, value: bytes) -> bool:
    """Unless a longer one is there, whose rows may have gone. The game must be locked."""
    if PackedLog.objects.filter(game=game, length__gt=game.length).exists():
        return False
    PackedLog(game_id=game.pk, length=game.length, value=value).save()
    if _stored(game) != value:
        raise packing.Damaged(f"The database did not give back the packed moves of game {game.pk}.")
    return True
