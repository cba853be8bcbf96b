"""What a viewer is sent after a poll: only what they do not have yet."""

from typing import Protocol, TypeAlias

from games import clock
from games.core import wire
from games.lobby.gallery import Lineup
from games.runtime.sockets import frame

Frame: TypeAlias = dict[str, str]


class Feed(Protocol):
    def frames(self, lineup: Lineup) -> list[Frame]: ...


class MiniatureFeed:
    """Each board that changed, and then the list of games if that did."""

    def __init__(self) -> None:
        self._boards: dict[str, Frame] = {}
        self._order: wire.Message = {}

    def frames(self, lineup: Lineup) -> list[Frame]:
        boards = {each.game.code: each.encoded for each in [*lineup.friends, *lineup.others]}
        frames = [board for code, board in boards.items() if board is not self._boards.get(code)]
        order = {
            "friends": [each.game.code for each in lineup.friends],
            "others": [each.game.code for each in lineup.others],
        }
        if order != self._order:
            frames.append(frame({"type": "lineup", **order, "now_ms": clock.now_ms()}))
        self._boards, self._order = boards, order
        return frames


class BestFeed:
    """Only where the best games are: their own sockets bring the boards."""

    def __init__(self) -> None:
        self._links: list[wire.Message] | None = None

    def frames(self, lineup: Lineup) -> list[Frame]:
        before, self._links = self._links, best_links(lineup)
        return [] if before == self._links else [frame({"type": "best", "games": self._links})]


def best_links(lineup: Lineup) -> list[wire.Message]:
    return [{key: each.message[key] for key in ("id", "url", "socket")} for each in lineup.best]
