"""Posts and looks up the processes' counts of spectators. Without Redis there are none."""

import asyncio
import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from contextvars import Context
from typing import TypeAlias

from games.news import delivery
from games.runtime import courier
from games.runtime.batcher import Batcher

logger = logging.getLogger(__name__)

# No page or table waits longer than this for a count.
PATIENCE_SECONDS = 0.5

Counts: TypeAlias = dict[int, int]


def are_kept() -> bool:
    return courier.link is not None and courier.link.keeps_counts


async def post(counts: Mapping[int, int]) -> None:
    """This process's, by game."""
    try:
        if courier.link:
            await courier.link.post_counts(counts)
    except Exception as error:
        logger.warning("Redis took no count of spectators: %r", error)


async def look_up(game_ids: Collection[int]) -> Counts:
    """The sum of the other processes' counts for each game. Without Redis it is 0."""
    return await _lookups.ask(game_ids)


def look_up_from_thread(game_ids: Collection[int]) -> Counts:
    """The same from synchronous code. It is empty if Redis cannot be asked, or is slow."""
    if game_ids and are_kept() and (loop := delivery.loop_of_another_thread()):
        # In an empty context, as the task may outlive the request.
        asked = Context().run(asyncio.run_coroutine_threadsafe, look_up(game_ids), loop)
        with suppress(TimeoutError):
            return asked.result(PATIENCE_SECONDS)
    return {}


async def _look_up_all(questions: list[Collection[int]]) -> list[Counts]:
    """In one pipeline, so that a crowd of askers needs one connection."""
    asked = list({game_id for game_ids in questions for game_id in game_ids})
    found: Counts = {}
    try:
        for start in range(0, len(asked), courier.BATCH):
            if link := courier.link:
                found |= await link.counts_elsewhere(asked[start : start + courier.BATCH])
    except Exception as error:
        logger.warning("Redis gave no count of spectators: %r", error)
    return [{game_id: found.get(game_id, 0) for game_id in game_ids} for game_ids in questions]


_lookups: Batcher[Collection[int], Counts] = Batcher(_look_up_all, at_most=courier.BATCH)
