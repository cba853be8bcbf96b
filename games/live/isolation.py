from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

from games.live import background


@contextmanager
def apart(what: str) -> Iterator[None]:
    """Around one item of a sweep, so that one which always fails keeps no other waiting."""
    try:
        yield
    except (InterfaceError, OperationalError):
        raise  # An outage would fail the rest too.
    except Exception as error:
        background.log_failure(what, error)
