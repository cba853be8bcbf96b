"""Sending replay files to a server."""

import io
import zipfile

from tests.support.programs import wait_until
from tests.support.replay_files import made


def send(visitor, data, name="game.bin"):
    return visitor.post("/api/imports", files={"file": (name, data)})


def imported(visitor, data=None, **options):
    response = send(visitor, data or made("evf", **options))
    assert response.status_code == 201, response.text
    return response.json()


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def result_of(visitor, game):
    return visitor.get(f"/api/games/{game['id']}/result").json()["result"]


def reviewed_result(visitor, game):
    wait_until(lambda: "review" in result_of(visitor, game), what="the review")
    return result_of(visitor, game)


def export(visitor, game, format):
    return visitor.get(f"/api/games/{game['id']}/export", params={"format": format})


def refusal_in(response):
    return response.status_code, response.json()["code"]


def show(visitor, game, visibility):
    return visitor.send("PATCH", f"/api/games/{game['id']}", json={"visibility": visibility})
