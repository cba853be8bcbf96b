"""How a feature takes part when a guest is merged into an account, or a player is deleted."""

from contextlib import suppress
from typing import ClassVar

from django.db import IntegrityError, transaction
from django.db.models import Model

from games.players.models import Player


class Belongings:
    """One feature's rows that point at a player. Name each subclass in `config/wiring.py`.

    `merge` and `delete` run in one transaction, with the player's rooms and games locked.
    """

    relations: ClassVar[list[tuple[type[Model], str]]]
    """The foreign keys to a player that this feature answers for."""

    def merge(self, guest: Player, account: Player) -> None:
        for model, field in self.relations:
            hand_over(model, field, guest, account)

    def shed(self, player: Player) -> None:
        """Before `delete`, and outside its transaction: remove what is too much for one."""

    def delete(self, player: Player) -> None:
        """Just before the player's row goes. Each relation's `on_delete` then does the rest."""


def hand_over(model: type[Model], field: str, guest: Player, account: Player) -> None:
    """Where a constraint allows only one of two rows, the account's own is kept."""
    rows = model._base_manager.filter(**{field: guest})
    with suppress(IntegrityError), transaction.atomic():
        rows.update(**{field: account})
        return
    for pk in list(rows.values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{field: account})
