"""Sets going the listeners and chores that `config/wiring.py` names."""

from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from games import news
from games.runtime import background, courier
from games.runtime.chores import Chore

chores: list[Chore] = []


@cache
def load() -> None:
    """Connect the listeners, and find the chores. A wrong name fails here, before serving."""
    for kind, listeners in settings.LISTENERS.items():
        for listener in listeners:
            news.listen(import_string(kind), import_string(listener))
    chores.extend(import_string(path) for path in settings.CHORES)


@cache
def start() -> None:
    """Once, on the event loop. Daphne has no lifespan events to do it from."""
    load()
    background.spawn(courier.carry())
    for chore in chores:
        if chore.is_on:
            background.spawn(chore.repeat())
