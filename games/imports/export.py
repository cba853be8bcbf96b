"""The files that a player has imported, for their download."""

import zlib
from collections.abc import Iterator

from games.imports.models import Content
from games.players.models import Player


def original_of(game_id: int) -> bytes | None:
    """None if the game has just been removed."""
    packed = Content.objects.filter(pk=game_id).values_list("original", flat=True).first()
    return None if packed is None else zlib.decompress(packed)


def originals(player: Player) -> Iterator[tuple[str, bytes]]:
    """Each named for its game, as the player's names may clash. No cursor stays open."""
    imports = player.imports.values_list("pk", "game__code", "format")
    for game_id, code, format in sorted(imports):
        if (data := original_of(game_id)) is not None:
            yield f"{code}.{format}", data
