"""How much may be imported. docs/replay-files.md and the page state the same."""

from typing import NamedTuple

from django.conf import settings

from games.players.models import Player

MEGABYTE = 1024 * 1024

FILE_MEGABYTES = 5
ZIP_MEGABYTES = 100
UNPACKED_MEGABYTES = 1000
FILES_PER_ZIP = 20_000

UPLOAD_PATH = "/api/imports"
UPLOAD_BYTES = (ZIP_MEGABYTES + 1) * MEGABYTE
"""With room for the form around the file."""


class Allowance(NamedTuple):
    games: int
    megabytes: int
    """As stored, which is compressed."""


_GAMES_PER_ACCOUNT = 50_000
# Anybody can be a new guest, so this is only enough to try it out.
_OF_A_GUEST = Allowance(games=200, megabytes=10)


def allowance_of(player: Player | None) -> Allowance:
    of_an_account = Allowance(_GAMES_PER_ACCOUNT, settings.IMPORT_MB_PER_ACCOUNT)
    if player and not player.is_guest:
        return of_an_account
    return Allowance(*map(min, _OF_A_GUEST, of_an_account))
