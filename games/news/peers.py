"""How news is written to Redis, where the site's other processes hear it."""

import logging
import uuid
from collections.abc import Iterable
from typing import Any

from games.news import database_identity
from games.news.events import Event

logger = logging.getLogger(__name__)

PROCESS_ID = uuid.uuid4().hex


def group_name() -> str:
    """That of the database: Pub/Sub reaches every site on a Redis, whatever number each uses."""
    return f"news.{database_identity.fingerprint()}"


async def publish(layer: Any, group: str, events: Iterable[Event]) -> bool:
    """As one message. Returns whether Redis took it."""
    items = [(type(event).__name__, list(vars(event).values())) for event in events]
    try:
        await layer.group_send(group, {"type": "news", "from": PROCESS_ID, "items": items})
    except Exception as error:
        logger.warning("Redis took no news, so other processes will poll for it: %s", error)
        return False
    return True
