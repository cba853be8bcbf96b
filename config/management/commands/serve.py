import socket
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from config import environment, static
from config.server import listening, workers


class Command(BaseCommand):
    help = "Migrates the database, then serves the game with Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets friends connect.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--data-dir", help="Where the database and the secret key are kept.")
        parser.add_argument(
            "--workers", type=int, default=1, help="More than 1 needs PostgreSQL and Redis."
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        _check_workers(options["workers"])
        listeners = _listen(host, port, options["workers"])
        self.stdout.write(f"Data directory: {settings.DATA_DIR}")
        _migrate()
        _collect_static_files()

        announce = partial(self._announce, host, listeners[0].getsockname()[1])
        if len(listeners) == 1:
            workers.serve(listeners[0], announce)
        else:
            workers.supervise(listeners, announce)

    def _announce(self, host: str, port: int) -> None:
        here = "127.0.0.1" if host in environment.EVERY_INTERFACE else environment.bracketed(host)
        self.stdout.write(f"Minesweeper Live is at http://{here}:{port}/")
        for address in environment.network_addresses(host):
            self.stdout.write(f"On your network: http://{address}:{port}/")
        self.stdout.flush()


def _check_workers(count: int) -> None:
    if count < 1:
        raise CommandError(f"--workers must be 1 or more, not {count}.")
    missing = [name for name in ("DATABASE_URL", "REDIS_URL") if not getattr(settings, name)]
    if count > 1 and missing:
        raise CommandError(
            "Several workers share their games through PostgreSQL and tell each other of moves "
            f"through Redis. Set {' and '.join(missing)}, or leave out --workers."
        )


def _listen(host: str, port: int, count: int) -> list[socket.socket]:
    try:
        return listening.listen(host, port, count)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].rstrip(".")
        raise CommandError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from None


def _migrate() -> None:
    options = connection.settings_dict["OPTIONS"]
    # A pool would hide why it cannot connect.
    connection.settings_dict["OPTIONS"] = {
        name: options[name] for name in options.keys() - {"pool"}
    }
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        cause = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database: {cause}") from None
    connection.close()
    connection.settings_dict["OPTIONS"] = options


def _collect_static_files() -> None:
    try:
        static.collect_if_changed()
    except OSError as error:
        raise CommandError(
            f"Cannot use {settings.STATIC_ROOT} as STATIC_ROOT: {error.strerror}."
        ) from None
