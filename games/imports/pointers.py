"""The stored form of a recorded pointer: the zlib of a JSON list of its times, x and y as steps."""

import json
import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

from games.imports.models import Content
from games.models import Game
from games.replays.formats.recording import Point


def pack(samples: Sequence[Point]) -> bytes:
    columns = zip(*samples, strict=True)
    steps = [[after - before for before, after in pairwise((0, *column))] for column in columns]
    return zlib.compress(json.dumps(steps, separators=(",", ":")).encode())


def of(game: Game) -> list[Point]:
    """Empty for a game that was played here."""
    packed = Content.objects.filter(pk=game.pk).values_list("pointer", flat=True).first()
    columns = json.loads(zlib.decompress(packed)) if packed else []
    return list(zip(*map(accumulate, columns), strict=True))
