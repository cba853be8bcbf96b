from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from games.backup import restoring
from games.backup.archive import Reader
from games.backup.saving import key_fingerprint
from games.management.database_command import DatabaseCommand


class Command(DatabaseCommand):
    help = "Replaces the database with a file made by `backup`, from SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Even if the database has players or games."
        )
        parser.add_argument(
            "--force", action="store_true", help="Even if something else is connected to it."
        )

    def handle(self, *args: Any, path: Path, overwrite: bool, force: bool, **options: Any) -> None:
        backup = Reader(path)
        in_use, holds_data = _inspect()
        if in_use and not force:
            raise CommandError("The database is in use. Stop the server first, or pass --force.")
        if holds_data and not overwrite:
            raise CommandError(
                "The database has players or games, which would be lost."
                " Back it up, then pass --overwrite."
            )
        with self.progress("Restoring") as bar:
            restoring.restore(backup, bar)
        call_command("migrate", interactive=False, verbosity=0)

        self.stdout.write(f"Restored the backup of {backup.manifest.made_at:%Y-%m-%d %H:%M} UTC.")
        if in_use:
            self.stderr.write("Restart every server now: each still holds the old games in memory.")
        keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
        if backup.manifest.key_fingerprint not in map(key_fingerprint, keys):
            self.stderr.write(
                "The backup was made under another secret key. Passwords still work, but everyone"
                " is logged out and guests lose their games, unless you put that key in SECRET_KEY"
                f" or {settings.DATA_DIR / 'secret_key'} before you start the server."
            )


def _inspect() -> tuple[bool, bool]:
    try:
        return restoring.is_in_use(), restoring.holds_data()
    except DatabaseError as error:
        if connection.vendor != "sqlite":
            raise
        raise CommandError(
            f"Cannot read {connection.settings_dict['NAME']}: {error}. If it is damaged, move it"
            " and its -wal and -shm files aside, then restore again."
        ) from error
