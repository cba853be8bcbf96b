"""Which games, rooms and players this process hears of from the others."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from games.news.events import EVERYTHING, SITE, Key

_followers: Counter[Key] = Counter({SITE: 1})
_watchers: list[Callable[[Key], None]] = []


def follow(*keys: Key) -> None:
    """From the event loop: hear what other processes send about these, until `unfollow`.

    Calls are counted, so each needs its own `unfollow`. A key that is new to the process takes a
    moment to reach Redis. `Followed` says when it has, and again after each break in the link:
    listen for that, and read what may have been missed. News that is sent in this process is
    heard whether or not its key is followed.
    """
    for key in keys:
        _followers[key] += 1
        if _followers[key] == 1:
            _report(key)


def unfollow(*keys: Key) -> None:
    """From the event loop: undo one `follow` of each."""
    for key in keys:
        _followers[key] -= 1
        if _followers[key] <= 0:
            del _followers[key]
            _report(key)


def follow_everything() -> None:
    """For a program that listens to the whole site. It makes every process publish every move."""
    if not is_followed(EVERYTHING):
        follow(EVERYTHING)


def is_followed(key: Key) -> bool:
    return key in _followers


@contextmanager
def reported_to(watcher: Callable[[Key], None]) -> Iterator[None]:
    """Call it with each key that is followed now, and meanwhile with each that comes or goes."""
    _watchers.append(watcher)
    try:
        for key in list(_followers):
            watcher(key)
        yield
    finally:
        _watchers.remove(watcher)


def _report(key: Key) -> None:
    for watcher in _watchers:
        watcher(key)
