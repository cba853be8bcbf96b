"""Accepts connections between clicks. A crowd waits in the kernel's queue, where it is free."""

from typing import Any

from games.runtime import spare_time
from games.runtime.drain import Drain

# About what the event loop spends on reading a connection's request and on its handshake.
_HANDSHAKE_SECONDS = 0.0005


class Door(Drain):
    """Takes over from a port of Twisted's, which would let hundreds in at a time."""

    def __init__(self, port: Any) -> None:
        super().__init__()
        self._port, self._accept = port, port.doRead
        port.doRead = self._knock

    def _knock(self) -> None:
        self._port.stopReading()
        self.wake()

    async def step(self) -> bool:
        port = self._port
        if not port.connected or port.disconnecting:
            return False
        port.numberAccepts, accepted_before = 1, port.sessionno
        self._accept()
        if port.sessionno == accepted_before:
            port.startReading()
            return False
        await spare_time.give_way(setting_off=_HANDSHAKE_SECONDS)
        return True
