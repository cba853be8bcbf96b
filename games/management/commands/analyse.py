"""The exact odds of a position, from JSON or `.mine` text to JSON."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.solver import Impossible, OutOfTime, position_text, probabilities

MAX_BYTES = 4_000_000
SHAPE = '{"board": ["1#", "##"], "mines": 1}'


class Command(BaseCommand):
    help = (
        f"Print the chance of a mine in each cell of a position such as {SHAPE},"
        " or of one in JSMinesweeper's .mine text."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="default: standard input")
        parser.add_argument(
            "--seconds", type=float, default=10, help="when to give up (default: %(default)s)"
        )

    def handle(self, *args: Any, file: str, seconds: float, **options: Any) -> None:
        if not seconds > 0:
            raise CommandError(f"--seconds must be more than 0, not {seconds:g}.")
        board, mines = _position(_decode(_read(file)))
        try:
            found = probabilities(board, mines, seconds=seconds)
        except Impossible as error:
            raise CommandError(f"Impossible position. {error}") from None
        except OutOfTime as error:
            raise CommandError(str(error)) from None
        self.stdout.write(json.dumps({"probabilities": found}))


def _read(file: str) -> bytes:
    try:
        if file == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise CommandError(f"The input is over {MAX_BYTES:,} bytes, too much for one position.")
    return data


def _decode(data: bytes) -> str:
    # json tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte order mark.
    try:
        return data.decode(json.detect_encoding(data), "surrogatepass")
    except UnicodeDecodeError:
        raise CommandError("The input is not Unicode text. Save it as UTF-8.") from None


def _position(text: str) -> tuple[list[str], int]:
    if not text.strip():
        raise CommandError("The input is empty, so it is not JSON or .mine text.")
    if not position_text.is_position(text):
        return _position_in(_parse(text))
    try:
        return position_text.read(text)
    except position_text.Malformed as error:
        raise CommandError(str(error)) from None


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise CommandError(
            f"The input is not JSON (line {error.lineno}, column {error.colno}: {error.msg})."
            f" A position looks like {SHAPE}, or is .mine text, which begins with a line such as"
            " 30x16x99."
        ) from None
    except (RecursionError, ValueError):
        raise CommandError("The input is nested too deeply, or holds too long a number.") from None


def _position_in(document: object) -> tuple[list[str], int]:
    if not isinstance(document, dict):
        raise CommandError(f"The input must be one object, such as {SHAPE}.")
    board, mines = document.get("board"), document.get("mines")
    if not isinstance(board, list) or not all(isinstance(row, str) for row in board):
        raise CommandError(f'"board" must be a list of strings, one for each row, as in {SHAPE}.')
    if isinstance(mines, float) and mines.is_integer():
        mines = int(mines)
    if type(mines) is not int or mines < 0:
        raise CommandError(f'"mines" must be a whole number from 0, unquoted, as in {SHAPE}.')
    return board, mines
