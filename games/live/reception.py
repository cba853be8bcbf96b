"""Spectators who wait for a snapshot. They wait here, so that no click queues behind them."""

from collections.abc import Awaitable, Callable

from games.live.crowd import Crowd
from games.runtime.batcher import Batcher
from games.runtime.sockets import Client

# A click may have to wait for one such group.
_SPECTATORS_AT_ONCE = 20


class Reception:
    """`greet` shows a group the board, and says of each whether it has been dealt with."""

    def __init__(
        self, crowd: Crowd, greet: Callable[[list[Client]], Awaitable[list[bool]]]
    ) -> None:
        self.waiting: set[Client] = set()
        self._crowd = crowd
        self._groups: Batcher[Client, bool] = Batcher(greet, at_most=_SPECTATORS_AT_ONCE)

    async def show_board(self, socket: Client) -> None:
        self.waiting.add(socket)
        try:
            while not await self._groups.ask(socket):
                await self._crowd.released(socket)
        finally:
            self.waiting.discard(socket)
