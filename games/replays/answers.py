"""A long game's answer is megabytes of JSON. It is made elsewhere, and kept and sent gzipped."""

import asyncio
import gzip
import re
from collections.abc import AsyncIterator
from io import BytesIO
from typing import TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from games.models import Game
from games.replays import jobs, long_games
from games.runtime.callers import caller_of

T = TypeVar("T")

# A race's sixteen are asked for by everybody in its room. The largest take about 700 kB.
MAX_KEPT = 64
KEPT_SECONDS = 600
_CHUNK_BYTES = 64 * 1024
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_JSON = "application/json; charset=utf-8"

_kept = LocMemCache(
    __name__,
    {"TIMEOUT": KEPT_SECONDS, "OPTIONS": {"MAX_ENTRIES": MAX_KEPT, "CULL_FREQUENCY": MAX_KEPT}},
)


def answer(
    request: HttpRequest, game: Game, build: long_games.Job[..., T], *details: object
) -> T | HttpResponseBase:
    """All that can still change in an answer must be among its `details`."""
    if not long_games.is_long(game):
        return long_games.here(game, build, *details)
    key = long_games.key_of(game, build, *details)
    if (body := _kept.get(key)) is None:
        body = long_games.work_out(caller_of(request), game, jobs.gzipped_json, build, *details)
        _kept.add(key, body)
    headers = {"Content-Type": _JSON, "Vary": "Accept-Encoding"}
    if _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
        return HttpResponse(body, headers={**headers, "Content-Encoding": "gzip"})
    size = int.from_bytes(body[-4:], "little")  # A gzip file ends with it.
    return StreamingHttpResponse(_unzipped(body), headers={**headers, "Content-Length": size})


async def _unzipped(body: bytes) -> AsyncIterator[bytes]:
    with gzip.GzipFile(fileobj=BytesIO(body)) as text:
        while chunk := text.read(_CHUNK_BYTES):
            yield chunk
            await asyncio.sleep(0)
