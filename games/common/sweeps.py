"""How a feature clears away its stale rows. Any number of processes may sweep at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone


@dataclass(frozen=True)
class Sweep:
    """It runs once `config/wiring.py` names it."""

    label: str
    stale: Callable[[], QuerySet[Any]]
    clear: Callable[[QuerySet[Any]], object]
    batch_size: int
    """Small enough that a click waiting behind one batch does not notice."""

    def find(self) -> list[Any]:
        """The keys of the stale rows. It takes no lock."""
        return list(self.stale().order_by().values_list("pk", flat=True))

    def batches(self, keys: list[Any]) -> Iterator[list[Any]]:
        for start in range(0, len(keys), self.batch_size):
            yield keys[start : start + self.batch_size]

    def clear_batch(self, keys: list[Any]) -> None:
        """Asks again whether each is stale: its player may have come back since `find`."""
        self.clear(self.stale().filter(pk__in=keys))


def ago(span: timedelta) -> datetime:
    return timezone.now() - span


def claim(rows: QuerySet[Any]) -> list[Any]:
    """Lock the rows that nobody else is using. The rest can wait for the next run."""
    return list(rows.select_for_update(of=["self"], skip_locked=True).values_list("pk", flat=True))


@transaction.atomic
def delete_rows(rows: QuerySet[Any]) -> list[Any]:
    keys = claim(rows)
    rows.filter(pk__in=keys).delete()
    return keys
