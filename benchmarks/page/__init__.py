"""The parts of `script/bench browser` that go through the delaying proxy."""

from pathlib import Path
from typing import NamedTuple

PROBES = Path(__file__).parents[1] / "browser_probes.js"
PING_SECONDS = 0.15


class Measurement(NamedTuple):
    name: str
    measured: str
    target: str
    met: bool | None
    """None where the target is for other input."""
