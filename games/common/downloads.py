"""A response that is made piece by piece, each only when its reader has taken the last."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

PIECES_UP_FRONT = 8
ROWS_PER_PIECE = 1000

# All downloads take turns on it, so that together they cost one thread and one connection.
_thread = ThreadPoolExecutor(1, thread_name_prefix="downloads")


def attachment(pieces: Iterator[bytes], content_type: str, filename: str) -> HttpResponseBase:
    """Between two pieces, no transaction or cursor may be open. A short file is sent whole."""
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    headers = {"Content-Disposition": disposition}
    first = list(islice(pieces, PIECES_UP_FRONT))
    if len(first) < PIECES_UP_FRONT:
        return HttpResponse(b"".join(first), content_type, headers=headers)
    return Download(chain(first, pieces), content_type, headers=headers)


def in_pieces(rows: QuerySet[Any, Any]) -> Iterator[list[Sequence[object]]]:
    """Of a `values_list` that begins with `pk`, which is left out. No cursor stays open."""
    after = 0
    while piece := list(rows.filter(pk__gt=after).order_by("pk")[:ROWS_PER_PIECE]):
        yield [row[1:] for row in piece]
        after = piece[-1][0]


class Download(StreamingHttpResponse):
    def __aiter__(self) -> AsyncIterator[bytes]:
        """Django's own would first gather the whole of a synchronous iterator."""
        return super().__aiter__() if self.is_async else self._made_on_the_thread()

    async def _made_on_the_thread(self) -> AsyncIterator[bytes]:
        loop, pieces = asyncio.get_running_loop(), iter(self)
        while (piece := await loop.run_in_executor(_thread, _next_of, pieces)) is not None:
            yield piece


def _next_of(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:
        if connection.vendor != "sqlite":  # Closing SQLite's would only cost time.
            connection.close()
