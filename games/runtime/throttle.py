"""How fast one socket may send. A fast sender is slowed, then refused, then dropped."""

from enum import Enum, auto

TOKENS_PER_SECOND = 60
BURST = 300
SLOWED_BEFORE_REFUSAL = 600
REFUSED_BEFORE_DROP = 1000


class Verdict(Enum):
    ADMIT = auto()
    REFUSE = auto()
    DROP = auto()


class Throttle:
    """A token bucket that can go into debt, which the sender then waits off."""

    __slots__ = ("_excess", "_tokens", "_updated")

    def __init__(self, now: float) -> None:
        self._tokens = float(BURST)
        self._updated = now
        self._excess = 0

    def charge(self, cost: int, now: float, *, may_wait: bool = True) -> tuple[Verdict, float]:
        """What to do with a message, and for how many seconds to hold it first."""
        self._tokens = min(BURST, self._tokens + (now - self._updated) * TOKENS_PER_SECOND)
        self._updated = now
        if self._tokens >= TOKENS_PER_SECOND:
            self._excess = 0
        if self._tokens >= cost:
            self._tokens -= cost
            return Verdict.ADMIT, 0
        self._excess += cost
        if may_wait and self._excess <= SLOWED_BEFORE_REFUSAL:
            self._tokens -= cost
            return Verdict.ADMIT, -self._tokens / TOKENS_PER_SECOND
        if self._excess <= SLOWED_BEFORE_REFUSAL + REFUSED_BEFORE_DROP:
            return Verdict.REFUSE, 0
        return Verdict.DROP, 0
