"""Collections: ZIPs over HTTP, and the command."""

import io
import json
import os
import select
import socket
import zipfile
from contextlib import suppress

import pytest

from games.errors import Refusal
from games.imports import files, limits
from tests.support.commands import run
from tests.support.imports import refusal_in, send, zip_of
from tests.support.programs import wait_until
from tests.support.replay_files import FORMATS, made
from tests.support.visitor import Visitor

MBF = bytes([5, 5, 0, 1, 0, 0])


@pytest.fixture
def ada(server):
    return Visitor(server).sign_up()


def outcomes(response):
    report = response.json()
    assert (response.status_code, report["count"]) == (200, len(report["files"]))
    return {
        file["name"]: file["error"]["code"] if file["error"] else file["outcome"]
        for file in report["files"]
    }


def test_each_file_of_a_zip_gets_a_line_and_the_rest_go_on(ada):
    collection = {
        "2019/": b"",
        "2019/a.avf": made("avf"),
        "2019/cut.rmv": made("rmv")[:-40],
        "__MACOSX/2019/._a.avf": b"\0\5\26\7",
        "again.avf": made("avf"),
        "board.mbf": MBF,
        "inner.zip": zip_of({"b.evf": made("evf")}),
        "bomb.evf": bytes(50 * 2**20),
        "two\nlines\x1b[2J.mvf": made("mvf"),
    }

    response = send(ada, zip_of(collection), "misnamed.avf")

    assert outcomes(response) == {
        "2019/a.avf": "imported",
        "2019/cut.rmv": "cut_off",
        "again.avf": "known",
        "board.mbf": "layout_only",
        "inner.zip": "nested_zip",
        "bomb.evf": "too_large",
        "two\ufffdlines\ufffd[2J.mvf": "imported",
    }
    head, *lines, _ = response.text.splitlines()
    assert head == '{"count": 7, "files": ['
    assert [json.loads(line.rstrip(",")) for line in lines] == response.json()["files"]


def test_a_name_in_utf8_is_read_though_the_zip_does_not_say_so(ada):
    unmarked = zip_of({"xxxxxx.avf": made("avf")}).replace(b"xxxxxx", "高级".encode())

    assert outcomes(send(ada, unmarked)) == {"高级.avf": "imported"}


def test_a_zip_of_many_megabytes_arrives_whole(ada):
    collection = {f"{n}.bin": os.urandom(3_000_000) for n in range(4)} | {"z": made("evf")}

    assert list(outcomes(send(ada, zip_of(collection))).values())[-1] == "imported"


def test_a_file_that_cannot_be_unpacked_is_told_why(ada):
    data = made("rawvf")
    locked = bytearray(zip_of({"a": data}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    spoilt = zip_of({"a": data}, zipfile.ZIP_STORED).replace(b"Events", b"Evxnts")

    assert outcomes(send(ada, bytes(locked))) == {"a": "encrypted"}
    assert outcomes(send(ada, spoilt)) == {"a": "damaged_zip"}
    assert outcomes(send(ada, zip_of({"a": data}, zipfile.ZIP_BZIP2))) == {"a": "unusual_zip"}


def test_a_zip_that_is_cut_off_or_empty_is_refused_whole(ada):
    assert refusal_in(send(ada, zip_of({"a": made("avf")})[:-30])) == (422, "damaged_zip")
    assert refusal_in(send(ada, zip_of({}))) == (422, "empty_zip")


@pytest.mark.parametrize(
    ("limit", "value", "contents", "told"),
    [
        ("FILES_PER_ZIP", 2, [b"x"] * 3, "2 files at most"),
        ("FILES_PER_ZIP", 2, [b"x"] * 7, "2 files at most"),
        ("UNPACKED_MEGABYTES", 1, [bytes(600_000)] * 2, "unpack to 1 MB"),
        ("ZIP_MEGABYTES", 1, [os.urandom(600_000), os.urandom(600_000)], "may be 1 MB"),
    ],
    ids=["count", "index", "unpacked", "size"],
)
def test_a_zip_past_a_limit_is_told_that_limit(monkeypatch, limit, value, contents, told):
    monkeypatch.setattr(limits, limit, value)
    data = zip_of({str(number): content for number, content in enumerate(contents)})

    with pytest.raises(Refusal, match=told):
        files.in_zip(io.BytesIO(data))


def test_after_hanging_up_the_same_zip_brings_only_the_rest(ada):
    data = zip_of({f"{n}.evf": made("evf", player=f"Take {n}") for n in range(150)})
    headers = {"X-CSRFToken": ada.http.cookies["csrftoken"]}
    with ada.http.stream("POST", "/api/imports", files={"file": data}, headers=headers) as answer:
        lines = answer.iter_lines()
        next(lines), next(lines)

    again = list(outcomes(send(ada, data)).values())

    assert again[0] == "known" and "imported" in again
    assert ada.get("/api/imports").json()["games"] == 150


@pytest.mark.parametrize(
    ("request_line", "length", "told"),
    [
        (b"POST /api/imports", limits.UPLOAD_BYTES + 1, b"100 MB at most"),
        (b"POST /api/imports?account=a", limits.UPLOAD_BYTES + 1, b"100 MB at most"),
        (b"POST /api/imports/x", 300_000, b"256 KiB at most"),
        (b"PUT /api/imports", 300_000, b"256 KiB at most"),
    ],
)
def test_only_the_import_route_takes_a_larger_body(server, request_line, length, told):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        head = b"%b HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
        connection.sendall(head % (request_line, length))
        answer = connection.recv(4096)

    assert answer.startswith(b"HTTP/1.1 413") and told in answer


def test_large_bodies_wait_on_disk_up_to_a_bound_that_hanging_up_frees(ada, server):
    head = b"POST /api/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    almost_all, large = bytes(limits.UPLOAD_BYTES - 1), bytes(6 * limits.MEGABYTE)
    senders = [socket.create_connection(("127.0.0.1", server.port), timeout=60) for _ in range(6)]
    try:
        for sender in senders:
            sender.sendall(head % limits.UPLOAD_BYTES)
            with suppress(ConnectionError):  # One that is refused is dropped a little later.
                sender.sendall(almost_all)
        [refused, *_], _, _ = select.select(senders, [], [], 60)
        assert refused.recv(4096).startswith(b"HTTP/1.1 429")
        assert send(ada, made("avf")).status_code == 201
    finally:
        for sender in senders:
            sender.close()

    wait_until(lambda: send(ada, large).status_code == 413, what="room for it to reach its view")


def test_the_command_takes_files_folders_and_zips_and_fails_if_any_is_refused(
    ada, server, tmp_path
):
    (tmp_path / "old" / "older").mkdir(parents=True)
    for format in FORMATS:
        (tmp_path / "old" / "older" / f"win.{format}").write_bytes(made(format))
    (tmp_path / "old" / ".DS_Store").write_bytes(b"litter")
    (tmp_path / "more.zip").write_bytes(zip_of({"a": made("avf"), "notes.txt": b"Dear diary"}))
    command = "import_replays", "--player", ada.name.upper()

    first = run(server, *command, tmp_path / "old")
    second = run(server, *command, tmp_path / "gone.avf", tmp_path / "more.zip")

    assert first.returncode == 0, first.stderr
    assert [line.split(": ")[1].split(", /games/")[0] for line in first.stdout.splitlines()] == [
        "imported. 6x9 with 4 mines, won, 2.000 s"
    ] * len(FORMATS)
    assert second.returncode == 1
    gone, known, notes = second.stdout.splitlines()
    assert gone.endswith("gone.avf: refused. No such file or directory.")
    assert "more.zip/a: already there." in known
    assert "more.zip/notes.txt: refused. This is not a replay" in notes
    assert "Imported: 0. Already there: 1. Refused: 2." in second.stderr
    assert ada.get("/api/imports").json()["games"] == len(FORMATS)


def test_the_command_names_a_player_who_does_not_exist(server, tmp_path):
    done = run(server, "import_replays", "--player", "nobody", tmp_path)

    assert (done.returncode, done.stderr) == (1, "CommandError: No player has that name.\n")
