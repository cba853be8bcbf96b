"""The files that a player has imported, for their download."""

import zlib
from collections.abc import Iterator

from games.imports.models import Content
from games.players.models import Player


def originals(player: Player) -> Iterator[tuple[str, bytes]]:
    """Each named for its game, as the player's names may clash. No cursor stays open."""
    imports = player.imports.values_list("pk", "game__code", "format")
    for game_id, code, format in sorted(imports):
        packed = Content.objects.filter(pk=game_id).values_list("original", flat=True).first()
        if packed is not None:  # Or else it has just been removed.
            yield f"{code}.{format}", zlib.decompress(packed)
