from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from games.backup.saving import back_up
from games.management.database_command import DatabaseCommand


class Command(DatabaseCommand):
    help = "Writes the whole database to one file, for `restore`. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            help="A new file, or a directory to make one in. Default: backups/ in DATA_DIR.",
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        try:
            path = _new_file(path)
            with self.progress("Backing up") as bar:
                manifest = back_up(path, bar)
        except OSError as error:
            raise CommandError(f"Cannot write {path or 'a backup'}: {error.strerror}.") from error
        rows = sum(table.rows for table in manifest.tables.values())
        self.stdout.write(f"Backed up {rows:,} rows to {path}")


def _new_file(path: Path | None) -> Path:
    if path is None:
        path = Path(settings.DATA_DIR) / "backups"
        path.mkdir(exist_ok=True)
    if path.is_dir():
        path /= f"minesweeper-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    return path
