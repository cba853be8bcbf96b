import unicodedata

from django.core.exceptions import ValidationError

from games.errors import Refusal
from games.players import names
from games.players.models import Player

MAX_LENGTH = 20


def name_guest(player: Player, typed: str | None) -> None:
    """Give a guest the name that they typed, if any. `Player.name` marks it as a guest's."""
    if player.is_guest and (name := cleaned(typed)) and name != player.nickname:
        # Not in `cleaned`: forms send the stored name back, and that one always stands.
        try:
            names.validate_nickname(name)
        except ValidationError as error:
            raise Refusal("bad_name", error.messages[0]) from None
        player.nickname = name
        player.save(update_fields=["nickname"])


def cleaned(typed: str | None) -> str:
    name = " ".join(unicodedata.normalize("NFKC", typed or "").split())
    if len(name) > MAX_LENGTH:
        raise Refusal("bad_name", f"A name has at most {MAX_LENGTH} characters.")
    # A direction override, for one, could turn the guest's mark round or push it elsewhere.
    if not names.is_printable(name):
        raise Refusal("bad_name", "A name cannot hold invisible or control characters.")
    return name
