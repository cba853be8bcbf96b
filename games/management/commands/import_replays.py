from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.errors import Refusal
from games.imports import files, reports
from games.imports.shapes import FileReport
from games.management.database_command import DatabaseCommand
from games.players.models import Player


class Command(DatabaseCommand):
    help = "Adds the games of replay files to a player's history. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--player", required=True, metavar="NAME", help="An account's name.")
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="A file, a folder or a ZIP."
        )

    def handle(self, *args: Any, player: str, paths: list[Path | str], **options: Any) -> None:
        owner = Player.objects.named(player)
        counts: Counter[str] = Counter()
        for path in _files_in(map(Path, paths)):
            for report in _import_path(owner, path):
                counts[report["outcome"]] += 1
                self.stdout.write(_line_of(report))
        summary = (
            f"Imported: {counts['imported']:,}. Already there: {counts['known']:,}."
            f" Refused: {counts['refused']:,}."
        )
        if counts["refused"]:
            raise CommandError(summary)
        self.stderr.write(summary, style_func=str)


def _files_in(paths: Iterator[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        found = (each for each in sorted(path.rglob("*")) if each.is_file())
        yield from (each for each in found if not files.is_litter(each.as_posix()))


def _import_path(player: Player, path: Path) -> Iterator[FileReport]:
    name = files.printable(path.as_posix())
    try:
        with path.open("rb") as stream:
            if not files.holds_a_zip(stream):
                yield reports.import_one(
                    player, files.File(name, partial(files.read_whole, stream))
                )
                return
            for file in files.in_zip(stream):
                yield {**reports.import_one(player, file), "name": f"{name}/{file.name}"}
    except Refusal as refusal:
        yield reports.refused(name, refusal)
    except OSError as error:
        yield reports.refused(name, Refusal("unreadable", f"{error.strerror or error}."))


def _line_of(report: FileReport) -> str:
    game, error = report["game"], report["error"]
    if error:
        return f"{report['name']}: refused. {error['message']}"
    assert game and game["time_ms"] is not None
    outcome = "already there" if report["outcome"] == "known" else "imported"
    status = "not finished" if game["status"] == "abandoned" else game["status"]
    result = f"{game['board']}, {status}, {game['time_ms'] / 1000:.3f} s"
    return f"{report['name']}: {outcome}. {result}, {game['replay']}"
