"""Calls every operation in the API's schema with near misses and nonsense.

Set FUZZ_EXAMPLES for a longer run.
"""

import json
import os
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from games.api.root import api
from tests.support.commands import database_environment, win_a_game
from tests.support.server import Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.fuzz

SCHEMA = json.loads(json.dumps(api.get_openapi_schema()))
OPERATIONS = [(method, path) for path, methods in SCHEMA["paths"].items() for method in methods]

AWKWARD_TEXT = ["\0", "a\0b", "\ud800", "", " ", "x" * 3000, "ß" * 30, "ﷺ" * 20, "²", "%", "\n"]
AWKWARD_TEXT += ["0000-00-00", "0001-01-01", "9999-12-31", "null", "NaN", "9" * 5000]
AWKWARD_MOMENTS = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2030-01-01T00:00:00"]
AWKWARD_NUMBERS = [0, -1, 2**15, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e308]
AWKWARD_NUMBERS += [float("nan"), float("inf")]
nonsense = st.recursive(
    st.sampled_from([*AWKWARD_TEXT, *AWKWARD_NUMBERS, None, True]) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


def mostly(usual, rare):
    """A request with a single thing wrong gets furthest."""
    return st.sampled_from([usual] * 4 + [rare]).flatmap(lambda chosen: chosen)


def values_for(schema, name, known):
    if reference := schema.get("$ref"):
        return values_for(SCHEMA["components"]["schemas"][reference.split("/")[-1]], name, known)
    if choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return st.one_of(values_for(choice, name, known) for choice in choices)
    if "enum" in schema:
        return mostly(st.sampled_from(schema["enum"]), nonsense)
    match schema.get("type"):
        case "object":
            return objects_for(schema, known)
        case "array":
            return st.lists(values_for(schema.get("items", {}), name, known), max_size=3)
        case "string":
            likely = known.get(name) or [word for words in known.values() for word in words]
            return mostly(st.sampled_from(likely), st.sampled_from(AWKWARD_TEXT) | nonsense)
        case "integer" | "number":
            return st.integers(0, 12) | st.sampled_from(AWKWARD_NUMBERS)
        case "boolean":
            return mostly(st.booleans(), nonsense)
        case "null":
            return st.none()
    return nonsense


def objects_for(schema, known):
    fields = {name: values_for(s, name, known) for name, s in schema.get("properties", {}).items()}
    if not fields:
        return st.dictionaries(st.text(max_size=3) | st.sampled_from(AWKWARD_TEXT), nonsense)
    required = {name: fields.pop(name) for name in schema.get("required", [])}
    # Few of the optional fields at a time, as many exclude each other.
    chosen = st.lists(st.sampled_from(sorted(fields)), max_size=3) if fields else st.just([])
    return chosen.flatmap(
        lambda names: st.fixed_dictionaries(required | {n: fields[n] for n in names})
    )


def requests_for(method, path, known):
    operation = SCHEMA["paths"][path][method]

    def parameters(place):
        found = [p for p in operation.get("parameters", []) if p["in"] == place]
        required = [p["name"] for p in found if p.get("required")]
        schema = {"properties": {p["name"]: p["schema"] for p in found}, "required": required}
        return objects_for(schema, known).map(escaped) if found else st.just({})

    def url(in_path, in_query):
        query = "&".join(f"{name}={value}" for name, value in in_query.items())
        return f"{path.format(**in_path)}?{query}"

    body = st.just("")
    if described := operation.get("requestBody", {}).get("content", {}).get("application/json"):
        body = mostly(values_for(described["schema"], "", known), nonsense).map(json.dumps)
    return st.tuples(st.builds(url, parameters("path"), parameters("query")), body)


def escaped(values):
    # Dots too, or the client would take `..` for a step out of the API.
    return {
        name: quote(str(value), safe="", errors="surrogatepass").replace(".", "%2E")
        for name, value in values.items()
    }


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def callers(request, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fuzz"), **database_environment(request)) as server:
        yield {
            "host": Visitor(server).sign_up(),
            "other": Visitor(server).sign_up(),
            "guest": Visitor(server),
        }
    assert "Traceback" not in server.log, server.log


def things_that_exist(callers, path):
    """Values by field name, which take a request past its first 404."""
    host, other = callers["host"], callers["other"]
    names = [host.name, other.name]
    known = {"difficulty": ["beginner", "custom"], "name": names, "username": names}
    if "/rooms" in path or "/screens" in path:
        room = host.post("/api/rooms", json={"mode": "coop", "difficulty": "easy"}).json()
        other.post(f"/api/rooms/{room['id']}/join", json={"invite": room["invite"]})
        if "/events/" in path:
            series = {"format": "series", "rounds": 2}
            host.post(f"/api/rooms/{room['id']}/events", json=series).raise_for_status()
        return known | {
            "code": [room["id"]],
            "invite": [room["invite"]],
            "join_code": [room["join_code"]],
            "key": [room["screen_url"].split("/")[2]],
            "starts_at": AWKWARD_MOMENTS,
        }
    if "/games" in path:
        return known | {"code": [win_a_game(host)["id"], host.new_game()["id"]]}
    return known


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_breaks_the_server(callers, method, path):
    requests = requests_for(method, path, things_that_exist(callers, path))

    # Each call changes the server's state, so a failure cannot be replayed to shrink it.
    @settings(
        max_examples=int(os.environ.get("FUZZ_EXAMPLES", 25)),
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.sampled_from(["host", "host", "other", "guest"]), requests)
    def call(caller, request):
        url, body = request
        headers = {"Content-Type": "application/json"}

        response = callers[caller].send(method.upper(), url, content=body, headers=headers)

        assert response.status_code < 500, callers[caller].server.log[-3000:]
        if response.status_code >= 400:
            assert response.json().keys() == {"code", "message"}

    call()
