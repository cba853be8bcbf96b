"""What a real server says, on the data that a release left, fits the shapes exactly."""

import json
import re
from urllib.parse import urlsplit

import pytest
from jsonschema import Draft7Validator, Draft202012Validator
from pydantic import TypeAdapter

from config.routing import router
from frontend import wire_schema
from games.models.shapes import Contribution, Placing, Review
from tests.promises.release import Release
from tests.promises.still_server import StillServer
from tests.wire.checker import Checker
from tests.wire.traffic import Eavesdropper, further_steps

pytestmark = pytest.mark.early

SCHEMA = wire_schema.schema()
A_FILE = "application/octet-stream"
BOOTS = {"daily": "DailyBoot", "practice": "PracticeBoot", "rooms": "Room"}
BOOTS |= {"how-to-play": "LessonsBoot", "puzzles": "PuzzlesBoot"}
"""By the first part of a page's path. The rest show a board."""


@pytest.fixture(scope="module")
def heard(tmp_path_factory):
    release, directory = Release.all()[0], tmp_path_factory.mktemp("site")
    recorded = release.recorded
    release.unpack(directory)
    with (
        StillServer(directory, recorded["now_ms"]) as site,
        Eavesdropper(site, recorded["cookies"], recorded["ids"]) as caller,
    ):
        for step in recorded["steps"]:
            if "form" not in step:  # Logins say nothing in JSON, and hash for long.
                caller.take(step)
        for step in further_steps(site, caller.ids):
            caller.take(step)
    assert "Traceback" not in site.log, site.log
    return caller


@pytest.fixture(scope="module")
def document(heard):
    return next(each.json() for each in heard.responses if each.url.path == "/api/openapi.json")


@pytest.fixture(scope="module")
def api(heard, document):
    """Has checked the API's traffic against the document that the server gave."""
    checker = Checker(document, Draft202012Validator)
    for response in heard.responses:
        request, operation = response.request, operation_of(response, document)
        where = f"{request.method} {request.url.path}"
        if response.is_error and request.url.path.startswith("/api/"):
            checker.check(where, response.json(), {"$ref": "#/components/schemas/ErrorBody"})
        elif operation:
            described = operation["responses"][str(response.status_code)]
            if A_FILE in described.get("content", {}):
                assert response.headers["Content-Type"] == A_FILE, where
            elif response.content or "content" in described:
                checker.check(where, response.json(), schema_in(described))
            if request.headers.get("Content-Type") == "application/json":
                body = json.loads(request.content)
                checker.check(where, body, schema_in(operation["requestBody"]))
    return checker


@pytest.fixture(scope="module")
def sockets(heard):
    checker = Checker(SCHEMA, Draft7Validator)
    for path, way, message in heard.frames:
        if message.get("id") != "no cell" or way == "sends":  # The tour's one malformed move.
            checker.check(path, message, named(f"{socket_at(path)}/properties/{way}"))
    return checker


@pytest.fixture(scope="module")
def pages(heard):
    checker = Checker(SCHEMA, Draft7Validator)
    for path, name, value in heard.page_data():
        checker.check(f"{path}#{name}", value, shape_of_page_data(path, name))
    return checker


def named(name):
    return {"$ref": f"#/$defs/{name}"}


def schema_in(described):
    return described["content"]["application/json"]["schema"]


def operation_of(response, document):
    for path, methods in document["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), response.url.path):
            return methods.get(response.request.method.lower())
    return None


def socket_at(path):
    path = urlsplit(path).path.lstrip("/")
    route = next(route for route in router.routes if route.pattern.match(path))
    return wire_schema.socket_name(route.callback.consumer_class)


def shape_of_page_data(path, name):
    return {
        "boot": named(BOOTS.get(path.split("/")[1], "PlayBoot")),
        "preferences": named("Preferences"),
        "storage": named("ImportStorage"),
        "timeline": named("Timeline"),
    }[name]


def test_answers_fit_the_openapi_document(api):
    assert api.faults == []


def test_socket_messages_fit_their_shapes(sockets):
    assert sockets.faults == []


def test_the_data_in_pages_fits_its_shapes(pages):
    assert pages.faults == []


def test_every_operation_has_been_answered(heard, document):
    answered = [operation_of(each, document) for each in heard.responses if each.is_success]
    operations = [each for methods in document["paths"].values() for each in methods.values()]

    assert [each["operationId"] for each in operations if each not in answered] == []


def test_every_shape_has_been_met(api, sockets, pages):
    shapes = SCHEMA["$defs"].keys() - map(wire_schema.socket_name, wire_schema.consumers())

    assert shapes - api.met - sockets.met - pages.met == set()


@pytest.mark.parametrize(
    ("table", "column", "shape"),
    [
        ("games_game", "review", Review),
        ("games_game", "placing", Placing),
        ("games_round", "contributions", list[Contribution]),
    ],
)
def test_stored_json_fits_its_shape(heard, table, column, shape):
    rows = heard.server.sql(f"SELECT {column} FROM {table} WHERE {column} NOT IN ('{{}}', '[]')")
    adapter = TypeAdapter(shape)

    assert rows
    for [text] in rows:
        adapter.validate_json(text, strict=True, extra="forbid")
