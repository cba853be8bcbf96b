"""A download whose reader has stopped. See also tests/accounts/test_long_history.py."""

import asyncio
from itertools import count

from config.server import streaming
from games.common.downloads import Download


class StalledReader:
    is_cut_off = False

    async def has_caught_up(self):
        await asyncio.Event().wait()

    def cut_off(self):
        self.is_cut_off = True


async def test_a_reader_who_stalls_is_cut_off_and_no_more_is_made(monkeypatch):
    monkeypatch.setattr(streaming, "STALLED_SECONDS", 0.01)
    reader, sent, numbers = StalledReader(), [], count()

    async def send(message):
        sent.append(message.get("body"))

    await streaming.Pages()._stream(Download(b"%d" % n for n in numbers), send, reader)

    assert reader.is_cut_off
    assert (sent, next(numbers)) == ([None, b"0"], 1)
