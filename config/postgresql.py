"""Connecting to PostgreSQL: reading its URL, and giving up on a server that has gone silent."""

import re
import time
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

import environ
import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict, make_conninfo

T = TypeVar("T")

_CONNECT_SECONDS = 3
_AROUND_THE_HOSTS = re.compile(r"(\w+://(?:[^/?#]*@)?)([^/?#]*)(.*)", re.DOTALL)
_NOT_FOR_LIBPQ = {"assume_role", "isolation_level", "pool", "prepare_threshold"}
_NOT_FOR_LIBPQ |= {"server_side_binding"}
_LIBPQ_DEFAULTS = {
    "connect_timeout": _CONNECT_SECONDS,
    # The system's own would take two hours to notice that a server has vanished.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


class Silence(psycopg.OperationalError):
    pass


class ImpatientConnection(psycopg.Connection[Any]):
    """A frozen server still acknowledges keepalives, and enforces no timeout of its own."""

    seconds: ClassVar[float] = 0
    """How long an answer may take. Only a serving process sets it: a migration may take hours."""

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(
                _within(self.seconds, gen) if self.seconds else gen, *args, **kwargs
            )
        except psycopg.OperationalError as error:
            if isinstance(error, Silence):
                self._hang_up()
            if self.broken:
                # Its idle neighbours have most likely met the same end. The pool would try them
                # one by one, resting longer after each, while requests timed out.
                connection.pool.drain()  # type: ignore[attr-defined]
            raise

    def _hang_up(self) -> None:
        # A query that waits for a lock would stay in the queue, and hold one of the server's slots.
        if psycopg.capabilities.has_cancel_safe():
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=1)
        self.pgconn.finish()


def _within(seconds: float, steps: PQGen[T]) -> PQGen[T]:
    """Psycopg resumes this ten times a second, whether or not the server has said anything."""
    deadline = time.monotonic() + seconds
    try:
        wanted = next(steps)
        while True:
            ready = yield wanted
            if not ready and time.monotonic() > deadline:
                raise Silence(f"no answer within DATABASE_TIMEOUT, {seconds:g} s")
            wanted = steps.send(ready)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]


def settings_for(url: str, *, pool_size: int) -> dict[str, Any]:
    database = _parse(url)
    pool = {
        "connection_class": ImpatientConnection,
        "min_size": 2,
        "max_size": max(2, pool_size),
        "timeout": _CONNECT_SECONDS * len(database["HOST"].split(",")),
        # The pool doubles its rest after each failure until this long has passed. From then on it
        # tries whenever a connection is wanted, so that the site is back as soon as the database.
        "reconnect_timeout": 1,
    }
    database["OPTIONS"] = {**_LIBPQ_DEFAULTS, "pool": pool, **database["OPTIONS"]}
    return {**database, "ENGINE": "config.backends.postgresql", "CONN_HEALTH_CHECKS": True}


def _parse(url: str) -> dict[str, Any]:
    """The hosts as libpq reads them. For the rest django-environ, which forgives more."""
    before, hosts, after = _AROUND_THE_HOSTS.findall(url)[0]
    # No message quotes the value: it may hold a password.
    try:
        place = conninfo_to_dict(f"postgresql://{hosts}")
        if not re.fullmatch(r"[0-9,]*", str(place.get("port", ""))):
            raise ValueError("not a port")
        database: dict[str, Any] = environ.Env.db_url_config(before + (after or "/"))
    except (psycopg.Error, ValueError):
        raise ImproperlyConfigured(
            "DATABASE_URL has a malformed host or port. In a password, percent-encode any "
            "punctuation."
        ) from None
    database["HOST"] = database["HOST"] or place.get("host", "")
    database["PORT"] = place.get("port", "")
    options = database.setdefault("OPTIONS", {})
    database["NAME"] = database["NAME"] or str(options.pop("dbname", ""))
    if not database["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL must end with a database's name.")
    try:
        make_conninfo("", **{name: options[name] for name in options.keys() - _NOT_FOR_LIBPQ})
    except psycopg.Error:
        raise ImproperlyConfigured("DATABASE_URL has an option that libpq does not know.") from None
    return database
