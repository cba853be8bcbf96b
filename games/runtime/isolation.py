from collections.abc import Iterator
from contextlib import contextmanager

from games.runtime import background


@contextmanager
def apart(what: str) -> Iterator[None]:
    """Around one item of many, so that one which always fails keeps no other waiting."""
    try:
        yield
    except Exception as error:
        if background.is_outage(error):
            raise  # It would fail the rest too.
        background.log_failure(what, error)
