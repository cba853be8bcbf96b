"""Work that belongs to the process rather than to a request: tasks and database threads."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection

from games.pacing import Duty, step_aside, take_duty

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# PostgreSQL's error codes: one, and a class.
_READ_ONLY, _ROLLED_BACK = "25006", "40"


def threads(count: int, name: str, duty: Duty = Duty.OTHER) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, name, initializer=take_duty, initargs=(duty,))


# Channels would queue every socket's queries on one thread, behind the slowest of them.
_readers = threads(4, "database", Duty.SOCKETS)
_tasks: set[asyncio.Task[Any]] = set()


def spawn(coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start a task that outlives whichever request or socket happened to cause it."""
    task = asyncio.create_task(coroutine, context=Context())
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
    """Call synchronous code that uses the database."""
    # A pooled connection goes back after each call. Closing SQLite's would only cost time.
    keep = connection.vendor == "sqlite"
    return on_thread(_readers, partial(function, *args, **kwargs), keep_connection=keep)


def wait_for(function: Callable[P, Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """From a view: run slow work on the event loop, and hold up no other request meanwhile."""
    step_aside()
    return async_to_sync(function)(*args, **kwargs)


def on_thread(thread: Executor, call: Callable[[], T], *, keep_connection: bool) -> Awaitable[T]:
    def run() -> T:
        try:
            return call()
        except DatabaseError:
            connection.close()
            raise
        finally:
            if not keep_connection:
                connection.close()

    return asyncio.get_running_loop().run_in_executor(thread, run)


def is_outage(error: BaseException) -> bool:
    """Whether the database is away, full or read-only, rather than wrongly asked."""
    state = getattr(error.__cause__, "sqlstate", None) or ""
    if state == _READ_ONLY:
        return True
    # The drivers file deadlocks, and SQLite even a mistyped column, as operational errors.
    is_our_bug = (
        state.startswith(_ROLLED_BACK)
        or getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    )
    return isinstance(error, OperationalError | InterfaceError) and not is_our_bug


def log_failure(what: str, error: BaseException) -> None:
    """One line for an outage, which may go on for long; otherwise a traceback."""
    if is_outage(error):
        logger.error("%s failed in the database: %s", what, str(error).partition("\n")[0])
    else:
        logger.error("%s failed", what, exc_info=error)


def _finished(task: asyncio.Task[Any]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log_failure("A background task", error)
