"""Prints a logged-in account: python -m benchmarks.server.social_seed circle|ranked|room SCALE."""

import json
import sys

from benchmarks.server.seed import accounts, signed_in  # It sets Django up.

# isort: split
from django.db import connection

from tests.support import circles


def circle(scale: int) -> dict[str, str]:
    [player] = accounts(1)
    circles.surround(player, scale)
    return signed_in(player)


def ranked(scale: int) -> dict[str, str]:
    [player] = accounts(1)
    circles.rank(circles.surround(player, scale))
    return signed_in(player)


def room(scale: int) -> dict[str, str]:
    """Its host has that many times the usual friends too, as its page offers to invite them."""
    [host] = accounts(1)
    circles.surround(host, scale)
    return {"room": circles.room_with_a_past(host, scale).code, **signed_in(host)}


if __name__ == "__main__":
    made = {"circle": circle, "ranked": ranked, "room": room}[sys.argv[1]](int(sys.argv[2]))
    if connection.vendor == "postgresql":  # As it would by itself, within a minute.
        connection.cursor().execute("VACUUM ANALYZE")
    print(json.dumps(made))
