"""Counts each game's spectators, over all processes."""

import asyncio
import time
from collections import Counter
from typing import NamedTuple

from games import news
from games.news.events import WatchersChanged, WatchersCounted
from games.runtime.chores import chore

# A crowd that arrives at once is told the count a few times, not once per arrival.
SETTLE_SECONDS = 0.25
REPORT_SECONDS = 5


class _Report(NamedTuple):
    received: float
    counts: dict[int, int]


_here: Counter[int] = Counter()
_elsewhere: dict[str, _Report] = {}
_changed: set[int] = set()


def count(game_id: int) -> int:
    # A view's thread may call this while the event loop changes the reports.
    reports = list(_elsewhere.values())
    return _here[game_id] + sum(report.counts.get(game_id, 0) for report in reports)


def adjust(game_id: int, by: int) -> None:
    _here[game_id] += by
    if not _here[game_id]:
        del _here[game_id]
    if not _changed:
        asyncio.get_running_loop().call_later(SETTLE_SECONDS, _settle)
    _changed.add(game_id)


def _settle() -> None:
    _notify(set(_changed))
    _changed.clear()
    _report()


def _report() -> None:
    news.send_to_peers(WatchersCounted(news.PROCESS_ID, list(_here.items())))


def hear_count(event: WatchersCounted) -> None:
    process = event.process
    before = _elsewhere[process].counts if process in _elsewhere else {}
    _elsewhere[process] = _Report(time.monotonic(), dict(event.counts))
    _notify({game_id for game_id, _ in before.items() ^ _elsewhere[process].counts.items()})


@chore(every=REPORT_SECONDS)
async def forget_silent_processes() -> None:
    _report()
    for process, report in list(_elsewhere.items()):
        if time.monotonic() - report.received > 3 * REPORT_SECONDS:
            del _elsewhere[process]
            _notify(set(report.counts))


def _notify(game_ids: set[int]) -> None:
    news.send_here(*map(WatchersChanged, game_ids))
