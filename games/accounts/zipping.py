"""A zip archive that is given out while it is written."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile


class File(NamedTuple):
    name: str
    pieces: Iterable[bytes]
    most_bytes: int = 0
    """One that may pass 2 GiB needs a wider header, which not every program reads."""


class _Outlet:
    """`ZipFile` cannot seek in it, and so puts each file's size after its content."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes) -> int:
        self._written += data
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def take(self) -> bytes:
        taken, self._written = bytes(self._written), bytearray()
        return taken


def zipped(files: Iterable[File]) -> Iterator[bytes]:
    """A piece, perhaps empty, for each of the files' pieces. The index comes only with the last."""
    outlet = _Outlet()
    with ZipFile(outlet, "w", ZIP_DEFLATED) as archive:
        for file in files:
            with archive.open(file.name, "w", force_zip64=file.most_bytes > ZIP64_LIMIT) as member:
                for piece in file.pieces:
                    member.write(piece)
                    yield outlet.take()
    yield outlet.take()
