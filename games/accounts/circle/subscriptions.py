"""Has this process follow the activity of its viewers' friends, who may be thousands.

Redis answers for each key apart, and reading those answers holds the event loop. So keys come and
go a few at a time, by turns among the viewers. `Followed` makes up for the delay.
"""

from games import news
from games.news.events import Key
from games.runtime.drain import Drain

KEYS_AT_ONCE = 15


class Subscriptions(Drain):
    rest_seconds = 0.01

    def __init__(self) -> None:
        super().__init__()
        self._followed: dict[int, set[int]] = {}
        """By viewer."""
        self._unsettled: dict[int, set[int]] = {}
        """By viewer, in line: the players who are yet to be followed, or unfollowed."""

    def change_to(self, viewer_id: int, player_ids: set[int]) -> None:
        self._unsettled[viewer_id] = self._followed.setdefault(viewer_id, set()) ^ player_ids
        self.wake()

    async def step(self) -> bool:
        if self._unsettled:
            viewer_id = next(iter(self._unsettled))
            left, followed = self._unsettled.pop(viewer_id), self._followed[viewer_id]
            some = {left.pop() for _ in range(min(KEYS_AT_ONCE, len(left)))}
            news.follow(*(Key("activity", pk) for pk in some - followed))
            news.unfollow(*(Key("activity", pk) for pk in some & followed))
            followed ^= some
            if left:
                self._unsettled[viewer_id] = left
            elif not followed:
                del self._followed[viewer_id]
        return bool(self._unsettled)
