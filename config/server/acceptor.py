"""Accepts connections between clicks. A crowd waits in the kernel's queue, where it is free."""

from typing import Any

from games.runtime import spare_time
from games.runtime.drain import Drain

# About what the event loop spends on reading a connection's request and on its handshake.
_HANDSHAKE_SECONDS = 0.0005


class Acceptor(Drain):
    """Takes over from a port of Twisted's, which would let hundreds in at a time."""

    def __init__(self, port: Any) -> None:
        super().__init__()
        self._port, self._accept = port, port.doRead
        port.doRead = self._on_connection

    def _on_connection(self) -> None:
        if self._accepts(2):  # One alone is no crowd.
            self._port.stopReading()
            self.wake()

    async def step(self) -> bool:
        await spare_time.wait(setting_off=_HANDSHAKE_SECONDS)
        if not self._port.connected or self._port.disconnecting:
            return False
        if self._accepts(1):
            return True
        self._port.startReading()
        return False

    def _accepts(self, count: int) -> bool:
        """Returns whether there were that many."""
        self._port.numberAccepts, before = count, self._port.sessionno
        self._accept()
        return bool(self._port.sessionno == before + count)
