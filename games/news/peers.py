"""What the site's processes agree on: their group's name, and the form of a message."""

import uuid
from collections.abc import Iterable
from typing import Any, TypeAlias

from games.news import database_identity
from games.news.events import Event

Message: TypeAlias = dict[str, Any]

PROCESS_ID = uuid.uuid4().hex


def group_name() -> str:
    """That of the database: Pub/Sub reaches every site on a Redis, whatever number each uses."""
    return f"news.{database_identity.fingerprint()}"


def message_of(events: Iterable[Event]) -> Message:
    items = [(type(event).__name__, list(vars(event).values())) for event in events]
    return {"type": "news", "from": PROCESS_ID, "items": items}
