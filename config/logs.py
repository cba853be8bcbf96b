import asyncio
import logging
import re

# PostgreSQL's errors quote the row or the statement that failed, and a game's holds its mines.
_QUOTED_DATA = re.compile(
    r"^(DETAIL: +(?:Failing row contains|Key)|LINE \d+:|CONTEXT:) .*", re.MULTILINE
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _QUOTED_DATA.sub(r"\1 [withheld]", super().format(record))


class WithoutHangUps(logging.Filter):
    """Django cancels a request whose client has gone, and asgiref may leave that unread."""

    def filter(self, record: logging.LogRecord) -> bool:
        is_unread = record.getMessage().startswith("Future exception was never retrieved")
        error = record.exc_info[1] if record.exc_info else None
        return not (is_unread and isinstance(error, asyncio.CancelledError))
