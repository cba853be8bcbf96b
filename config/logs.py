import logging
import re

# PostgreSQL's errors quote the row or the statement that failed, and a game's holds its mines.
_QUOTED_DATA = re.compile(
    r"^(DETAIL: +(?:Failing row contains|Key)|LINE \d+:|CONTEXT:) .*", re.MULTILINE
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _QUOTED_DATA.sub(r"\1 [withheld]", super().format(record))
