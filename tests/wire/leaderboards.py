"""The tables of 3BV/s and of the sum, for `traffic.py`."""

from tests.promises.tour import ask


def steps(site, ids):
    for who in "ada", "stranger":
        yield ask(who, "GET /api/leaderboards/beginner/speed")
        yield ask(who, "GET /api/leaderboards/sum")
