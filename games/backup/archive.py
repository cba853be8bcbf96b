"""A backup's file: a ZIP of `manifest.json` and, for each table, lines of JSON arrays of rows.

Values are written so that either database can read them: times in ISO 8601, bytes in Base64.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import BadZipFile, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from pydantic import BaseModel, ValidationError

from games.errors import Refusal

Row: TypeAlias = Sequence[Any]

# Raise it for a change that older releases would misread, and go on reading the older formats.
FORMAT = 1
ROWS_PER_LINE = 2000
# A line is held in memory whole, and some rows hold a file.
_BINARY_BYTES_PER_LINE = 8 * 1024 * 1024
_MANIFEST = "manifest.json"
_PRODUCT = "minesweeper-live"
# What `zipfile` raises for a file with wrong bytes in it, depending on where they are.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, OSError, RuntimeError)


class StoredTable(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None
    """The highest id ever given out. A session may still name a deleted player's."""


class Manifest(BaseModel):
    made_at: datetime
    key_fingerprint: str
    migrations: list[tuple[str, str]]
    tables: dict[str, StoredTable]


class _Encoder(DjangoJSONEncoder):
    def default(self, value: object) -> Any:
        if isinstance(value, date | time):  # Django's would drop the microseconds.
            return value.isoformat()
        if isinstance(value, bytes | memoryview):
            return base64.b64encode(value).decode()
        return super().default(value)


def write_rows(archive: ZipFile, table: str, rows: Iterable[Row]) -> Iterator[int]:
    """Yields the size of each line as it is written."""
    remaining = iter(rows)
    with archive.open(f"{table}.jsonl", "w", force_zip64=True) as file:
        while line := list(_for_one_line(remaining)):
            file.write(json.dumps(line, cls=_Encoder, separators=(",", ":")).encode() + b"\n")
            yield len(line)


def _for_one_line(rows: Iterator[Row]) -> Iterator[Row]:
    size = 0
    for row in islice(rows, ROWS_PER_LINE):
        yield row
        size += sum(len(value) for value in row if isinstance(value, bytes | memoryview))
        if size > _BINARY_BYTES_PER_LINE:
            return


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    content = {"product": _PRODUCT, "format": FORMAT, **manifest.model_dump(mode="json")}
    archive.writestr(_MANIFEST, json.dumps(content, indent=1))


class Reader:
    """Raises a `Refusal` for whatever is wrong with the file, whenever it comes to light."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise Refusal("not_found", f"There is no file at {path}.")
        with self._open() as archive:
            self.manifest = self._parse(json.loads(archive.read(_MANIFEST)))

    def lines(self, table: str) -> Iterator[list[Row]]:
        """`zipfile` checks the table's checksum as its last line is read."""
        with self._open() as archive, archive.open(f"{table}.jsonl") as file:
            yield from map(json.loads, file)

    def damaged(self, cause: object) -> Refusal:
        message = f"{self.path} is damaged, or is not a backup of this game ({cause})."
        return Refusal("damaged", f"{message} Nothing was changed.")

    def _parse(self, content: object) -> Manifest:
        if not isinstance(content, dict) or content.get("product") != _PRODUCT:
            raise self.damaged("its manifest is another program's")
        if content.get("format") != FORMAT:
            raise too_new(f"format {content.get('format')}")
        try:
            return Manifest.model_validate(content)
        except ValidationError:
            raise self.damaged("its manifest is incomplete") from None

    @contextmanager
    def _open(self) -> Iterator[ZipFile]:
        try:
            with ZipFile(self.path) as archive:
                yield archive
        except PermissionError as error:
            raise Refusal("unreadable", f"Cannot read {self.path}: {error.strerror}.") from error
        except _DAMAGE as error:
            raise self.damaged(error) from error


def too_new(evidence: str) -> Refusal:
    message = f"This backup is from a later release ({evidence}). Upgrade, then restore it."
    return Refusal("too_new", message)
