"""How a feature takes part when a guest is merged into an account, or a player is deleted."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, ClassVar, TypeAlias

from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet

from games.players.models import Player

Batches: TypeAlias = Iterator[None]
"""Long work that pauses after each short transaction. It may be dropped there, and begun again,
so it pauses only where it has less left to do."""

ROWS_PER_BATCH = 25


class Belongings:
    """One feature's rows that point at a player. Name each subclass in `config/wiring.py`.

    `merge` and `delete` do what cannot wait, in one transaction, with the player's rooms and
    games in sight locked. Whatever grows with the player's history belongs in the batches that
    follow. Last the player's row goes, and each relation's `on_delete` does the rest.
    """

    relations: ClassVar[list[tuple[type[Model], str]]]
    """The foreign keys to a player that this feature answers for."""

    def merge(self, guest: Player, account: Player) -> None:
        for model, field in self.relations:
            hand_over(model, field, guest, account)

    def merge_the_rest(self, guest: Player, account: Player) -> Batches:
        yield from ()

    def delete(self, player: Player) -> None:
        pass

    def delete_the_rest(self, player: Player) -> Batches:
        for model, field in self.relations:
            for rows in in_batches(model._base_manager.filter(**{field: player})):
                rows.delete()
                yield


def in_batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """A few at a time, for a caller that takes each batch out of `rows`."""
    while keys := list(rows.order_by().values_list("pk", flat=True)[:ROWS_PER_BATCH]):
        yield rows.filter(pk__in=keys)


def hand_over(model: type[Model], field: str, guest: Player, account: Player) -> None:
    hand_over_rows(model._base_manager.filter(**{field: guest}), field, account)


def hand_over_rows(rows: QuerySet[Any], field: str, account: Player) -> None:
    """Where a constraint allows only one of two rows, the account's own is kept."""
    with suppress(IntegrityError), transaction.atomic():
        rows.update(**{field: account})
        return
    for pk in list(rows.values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{field: account})
