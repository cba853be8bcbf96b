"""Imports and exports, for `traffic.py`."""

from tests.promises.tour import ask
from tests.support.imports import zip_of
from tests.support.replay_files import made


def steps(site, ids):
    kept = {"import": ["json", "id"]}
    yield ask("bob", "POST /api/imports", file=made("avf").hex(), keep=kept)
    yield ask("bob", "POST /api/imports", file=zip_of({"a": made("avf"), "b": b""}).hex())
    yield ask("bob", "GET /imports/")
    yield ask("bob", "GET /api/imports")
    yield ask("bob", "GET /api/imports/{import}/original")
    yield ask("bob", "GET /api/games/{import}/pointer")
    yield ask("bob", "GET /api/games/{import}/export?format=evf")
    yield ask("bob", "DELETE /api/imports/{import}")
