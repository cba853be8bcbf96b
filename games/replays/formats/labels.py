"""The names and dates in a file. One that makes no sense is left out, and refuses nothing."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta

MAX_NAME = 64
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# No program recorded games before this, so an earlier date is a clock that was never set.
_EARLIEST = datetime(2000, 1, 2, tzinfo=UTC)
# A local time that we take as UTC may be most of a day ahead.
_AHEAD = timedelta(days=1)

# Day, month, year and time. Arbiter puts one digit of noise before the milliseconds.
_ARBITER = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)(?::\d(\d{0,3}))?")
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(name: str) -> str:
    """One short line, with nothing that could end a field or turn the text around it."""
    kept = (
        char
        for char in " ".join(name.split())[: MAX_NAME * 4]
        if unicodedata.category(char) not in ("Cc", "Cs")
        and unicodedata.bidirectional(char) not in _REORDERING
    )
    return " ".join("".join(kept).split())[:MAX_NAME].rstrip()


def moment(text: str) -> datetime | None:
    """Read ISO 8601, Arbiter's form, or seconds, milliseconds or microseconds since 1970."""
    try:
        if text.isdecimal():
            digits = len(text)
            unit = "seconds" if digits <= 10 else "milliseconds" if digits <= 13 else "microseconds"
            return EPOCH + timedelta(**{unit: int(text)})
        if found := _ARBITER.fullmatch(text):
            day, month, year, hour, minute, second, ms = (int(n or 0) for n in found.groups())
            return datetime(year, month, day, hour, minute, second, ms * 1000, UTC)
        stated = datetime.fromisoformat(text)
        return stated.astimezone(UTC) if stated.tzinfo else stated.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def believable(when: datetime | None) -> bool:
    return when is not None and _EARLIEST <= when <= datetime.now(UTC) + _AHEAD
