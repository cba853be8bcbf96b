"""`manage.py`, broken on purpose: moves are answered first and committed afterwards."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

import django

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
django.setup()

from config.cli import main  # noqa: E402
from games.live.writer import Writer  # noqa: E402
from games.runtime import background  # noqa: E402

commit = Writer.commit
in_order = asyncio.Lock()


async def commit_later(writer, addition):
    async with in_order:
        with suppress(Exception):
            await commit(writer, addition)


async def answer_first(writer, addition):
    background.spawn(commit_later(writer, addition))
    return True


Writer.commit = answer_first

if __name__ == "__main__":
    main()
