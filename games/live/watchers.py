"""Counts each game's spectators, over all processes.

The other processes' share is remembered for the games that are open here, and looked up for any
other game when a page or the lobby shows it.
"""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable

from games import news
from games.live import watchers_elsewhere
from games.news.events import (
    EVERYTHING,
    Followed,
    Key,
    WatchersChanged,
    WatchersCounted,
    WatchersPosted,
)
from games.runtime import background, courier
from games.runtime.chores import chore
from games.runtime.drain import Drain

# A crowd that arrives at once is told the count a few times, not once per arrival.
SETTLE_SECONDS = 0.25
REPORT_SECONDS = 5

_here: Counter[int] = Counter()
_elsewhere: dict[int, int] = {}
_changed: set[int] = set()


def count(game_id: int) -> int:
    """Unless the game is open here, call it from a thread: see `counts`."""
    return counts([game_id])[game_id]


def counts(game_ids: Collection[int]) -> dict[int, int]:
    """By game. Those that are not open here cost a thread one question to Redis."""
    looked_up = watchers_elsewhere.look_up_from_thread([pk for pk in game_ids if not _is_open(pk)])
    return {pk: _here[pk] + looked_up.get(pk, _elsewhere.get(pk, 0)) for pk in game_ids}


def are_any(game_id: int) -> bool:
    """Of a game that is open here."""
    return game_id in _here or are_elsewhere(game_id)


def are_elsewhere(game_id: int) -> bool:
    return bool(_elsewhere.get(game_id))


def adjust(game_id: int, by: int) -> None:
    _here[game_id] += by
    if not _here[game_id]:
        del _here[game_id]
    if not _changed:
        asyncio.get_running_loop().call_later(SETTLE_SECONDS, _settle)
    _changed.add(game_id)


async def learn_of(game_id: int) -> None:
    """For a table that opens, so that its first snapshot has the whole count."""
    if watchers_elsewhere.are_kept():
        learning = background.spawn(_learn([game_id]))
        await asyncio.wait([learning], timeout=watchers_elsewhere.PATIENCE_SECONDS)
        _elsewhere.setdefault(game_id, 0)


def hear_of_posting(event: WatchersPosted) -> None:
    _elsewhere.setdefault(event.game_id, 0)
    background.spawn(_learn([event.game_id]))


def hear_of_following(event: Followed) -> None:
    """A Redis that has restarted holds no count."""
    if game_ids := event.ids("game"):
        _posting.add(filter(_here.__contains__, game_ids), is_news=True)
        background.spawn(_learn(game_ids))


@chore(every=REPORT_SECONDS)
async def forget_silent_processes() -> None:
    """And keep this one from being forgotten."""
    _posting.add(_here, is_news=False)
    _tell_whole_count()
    hears_all = news.is_followed(EVERYTHING)
    for game_id, others in list(_elsewhere.items()):
        if not (_is_open(game_id) or (hears_all and others)):
            del _elsewhere[game_id]
    if watched := [pk for pk, others in _elsewhere.items() if others]:
        await _learn(watched)


class _Posting(Drain):
    def __init__(self) -> None:
        super().__init__()
        self._due: dict[int, bool] = {}
        """By game: whether the other processes should look its count up again."""

    def add(self, game_ids: Iterable[int], *, is_news: bool) -> None:
        if watchers_elsewhere.are_kept():
            for game_id in game_ids:
                self._due[game_id] = is_news or self._due.get(game_id, False)
                self.wake()

    async def step(self) -> bool:
        due = dict(self._due.popitem() for _ in range(min(courier.BATCH, len(self._due))))
        await watchers_elsewhere.post({game_id: _here[game_id] for game_id in due})
        news.send_to_peers(*(WatchersPosted(pk) for pk, is_news in due.items() if is_news))
        return bool(self._due)


_posting = _Posting()


def _settle() -> None:
    news.send_here(*map(WatchersChanged, _changed))
    _posting.add(_changed, is_news=True)
    _changed.clear()
    _tell_whole_count()


def _tell_whole_count() -> None:
    news.send_to_peers(WatchersCounted(news.PROCESS_ID, list(_here.items())))


async def _learn(game_ids: Collection[int]) -> None:
    for game_id, others in (await watchers_elsewhere.look_up(game_ids)).items():
        before = _elsewhere.get(game_id, others)
        _elsewhere[game_id] = others
        if others != before:
            news.send_here(WatchersChanged(game_id))


def _is_open(game_id: int) -> bool:
    return news.is_followed(Key("game", game_id))
