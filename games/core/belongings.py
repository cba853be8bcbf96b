from collections.abc import Iterator
from contextlib import suppress

from django.db import transaction
from django.db.models.deletion import Collector

from games.common.belongings import Batches, Belongings
from games.core import lifecycle, movelog, privacy
from games.engine.state import Status
from games.errors import Refusal
from games.models import Game, History, Seat
from games.models.game import GameQuerySet
from games.models.modes import modes_with
from games.players.models import Player

NEWEST_IN_SIGHT = 50
GAMES_PER_MERGE = 50
GAMES_PER_DELETE = 50
MOVES_PER_DELETE = 1000
# So many packed moves take as long to delete as one row.
PACKED_MOVES_PER_ROW = 50


class Games(Belongings):
    """A player's own games go with them. Shared games stay, with a nameless seat.

    Only the games in sight are announced. A socket on any other finds out by its regular checks.
    """

    relations = [(Game, "owner"), (Seat, "player")]

    def merge(self, guest: Player, account: Player) -> None:
        games = in_sight(guest.pk)
        _hand_over(games, guest, account)
        games.revise()

    def merge_the_rest(self, guest: Player, account: Player) -> Batches:
        for ids in _remaining(guest, GAMES_PER_MERGE):
            with transaction.atomic():
                _hand_over(Game.objects.filter(pk__in=ids).locked(), guest, account)
            yield

    def delete(self, player: Player) -> None:
        games = in_sight(player.pk)
        for race in games.open().filter(owner=player, mode__in=modes_with(is_placed=True)):
            lifecycle.abandon(race.pk)
        games.revise()

    def delete_the_rest(self, player: Player) -> Batches:
        for ids in _remaining(player, GAMES_PER_DELETE):
            own = Game.objects.filter(pk__in=ids, mode__in=modes_with(outlives_player=False))
            if shared := set(ids) - set(own.values_list("pk", flat=True)):
                _leave(Game.objects.filter(pk__in=shared), player)
                yield
            yield from _delete(own)


def in_sight(player_id: int) -> GameQuerySet:
    """The games that somebody is likely to have open: the newest, and those being played."""
    seats = Seat.objects.filter(player=player_id).values_list("game", flat=True)
    playing = Game.objects.open().filter(
        owner=player_id, status__in=[Status.PLAYING, Status.PAUSED]
    )
    in_rounds = Game.objects.filter(
        entry__round__room__members__player=player_id,
        entry__round__closed_at=None,
        seats__player=player_id,
    )
    return Game.objects.filter(
        pk__in={
            *seats.order_by("-game_id")[:NEWEST_IN_SIGHT],
            *playing.values_list("pk", flat=True)[: lifecycle.MAX_OPEN_GAMES],
            *in_rounds.values_list("pk", flat=True),
        }
    )


def _remaining(player: Player, size: int) -> Iterator[list[int]]:
    """The newest games that still name the player. A host who only watched has no seat."""
    seated = player.seats.order_by("-game_id").values_list("game", flat=True)
    owned = player.games.order_by("-pk").values_list("pk", flat=True)
    while ids := list(seated[:size]) or list(owned[:size]):
        yield ids


def _hand_over(games: GameQuerySet, guest: Player, account: Player) -> None:
    # These games are about to bear the account's name, so its choice covers them too.
    choice = privacy.locked_choices([guest, account])[account.pk]
    privacy.hold_to(games, guest.pk, choice, announce=False)
    Seat.objects.filter(game__in=games, player=guest).update(player=account)
    games.filter(owner=guest).update(owner=account)
    games.amend()
    History.objects.count_up("revision", games.owners_of_settled() & {account.pk})


@transaction.atomic
def _leave(shared: GameQuerySet, player: Player) -> None:
    games = shared.locked()
    Seat.objects.filter(game__in=games, player=player).update(player=None)
    games.filter(owner=player).update(owner=None)
    games.amend()


def _delete(games: GameQuerySet) -> Batches:
    batch: list[int] = []
    moves = 0
    loose = set(movelog.with_rows(games).values_list("pk", flat=True))
    for pk, length in list(games.values_list("pk", "length")):
        if pk in loose and length > MOVES_PER_DELETE:
            _shrink(pk)
        weight = length if pk in loose else length // PACKED_MOVES_PER_ROW
        if batch and moves + weight > MOVES_PER_DELETE:
            _delete_now(batch)
            yield
            batch, moves = [], 0
        batch.append(pk)
        moves += weight
    if batch:
        _delete_now(batch)
        yield


def _shrink(game_id: int) -> None:
    """Packing takes a log's rows away a few at a time, and leaves it whole meanwhile."""
    with suppress(Game.DoesNotExist, Refusal):  # A damaged log goes with its game, in one go.
        movelog.pack_away(Game.objects.get(pk=game_id))


def _delete_now(game_ids: list[int]) -> None:
    """As `QuerySet.delete` does, but the games are locked only once the statements are planned."""
    games = Game.objects.filter(pk__in=game_ids).only("pk")
    collector = Collector(games.db, origin=games)
    collector.collect(list(games))
    with transaction.atomic():
        movelog.heads(game_ids, lock=True)
        collector.delete()
