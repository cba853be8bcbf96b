"""A semaphore that serves threads in order. Python's own serves whichever happens to ask next."""

import threading
from collections import deque


class Places:
    def __init__(self, count: int) -> None:
        self._free = count
        self._guard = threading.Lock()
        self._line: deque[threading.Event] = deque()

    def take(self, *, within: float, ahead: bool = False) -> bool:
        """Returns False if none came free in so many seconds."""
        with self._guard:
            if self._free:
                self._free -= 1
                return True
            called = threading.Event()
            (self._line.appendleft if ahead else self._line.append)(called)
        called.wait(within)
        with self._guard:
            if not called.is_set():
                self._line.remove(called)
            return called.is_set()

    def give_back(self) -> None:
        with self._guard:
            if self._line:
                self._line.popleft().set()
            else:
                self._free += 1
