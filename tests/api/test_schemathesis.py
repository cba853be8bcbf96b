"""Schemathesis calls every operation of the OpenAPI document, on a real server.

Set FUZZ_EXAMPLES for a longer run that differs each time, and FUZZ_DATABASE=postgresql for that.
"""

import json
import os
from collections import Counter
from random import Random

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from games.api.root import api
from tests.api.situations import situations_for
from tests.support.commands import database_environment
from tests.support.server import Server

pytestmark = [pytest.mark.fuzz, pytest.mark.early]

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
DOCUMENT = json.loads(json.dumps(api.get_openapi_schema()))
OPERATIONS = {
    f"{verb.upper()} {path}" for path, verbs in DOCUMENT["paths"].items() for verb in verbs
}
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
GENERATION = {
    "mode": "all",
    "max-examples": int(EXAMPLES or 20),
    "deterministic": not EXAMPLES,
    # Each call changes the server's state, so a failure cannot be replayed to shrink it.
    "no-shrink": True,
    "with-security-parameters": False,
}
# Or a method that the document lacks would count against the operation under test.
PHASES = {"coverage": {"unexpected-methods": []}}

schema = schemathesis.openapi.from_dict(
    DOCUMENT, config=schemathesis.Config.from_dict({"generation": GENERATION, "phases": PHASES})
)


class Trial:
    """The calls of one operation. Until one succeeds, valid cases are tried everywhere."""

    def __init__(self, server):
        self.server, self.statuses = server, Counter()
        self._situations, self._random = None, Random(None if EXAMPLES else 1)
        self.session = requests.Session()
        self.session.trust_env = False

    @property
    def has_succeeded(self):
        return any(200 <= status < 300 for status in self.statuses)

    def send(self, case):
        self._situations = self._situations or situations_for(self.server, case.path)
        is_valid = case.meta.generation.mode is schemathesis.GenerationMode.POSITIVE
        if is_valid and not self.has_succeeded:
            for caller, values in self._situations:
                self._call(made_real(case, values), caller)
        caller, values = self._random.choice(self._situations)
        # Real values would mend whatever is wrong on purpose, so each part may be left as it is.
        in_path, in_all = made_real(case, values, only_the_path=True), made_real(case, values)
        self._call(self._random.choice([case, in_path, in_path, in_path, in_all]), caller)

    def _call(self, case, caller):
        self.session.cookies.clear()
        headers = {"Cookie": caller.cookie_header, "X-CSRFToken": caller.http.cookies["csrftoken"]}
        response = case.call(self.server.url, self.session, headers, timeout=60)
        self.statuses[response.status_code] += 1
        case.validate_response(response, checks=CHECKS)


def made_real(case, values, *, only_the_path=False):
    def with_values(generated):
        if not isinstance(generated, dict):
            return generated
        return {name: values.get(name, value) for name, value in generated.items()}

    return case.operation.Case(
        path_parameters=with_values(case.path_parameters),
        query=case.query if only_the_path else with_values(case.query),
        body=case.body if only_the_path else with_values(case.body),
        media_type=case.media_type,
    )


@pytest.fixture(scope="module", params=[os.environ.get("FUZZ_DATABASE", "sqlite")])
def own_server(request, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("schemathesis"), **database_environment(request)) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def trial(own_server):
    trial = Trial(own_server)
    with trial.session:
        yield trial
    print(dict(trial.statuses))
    assert trial.has_succeeded, f"It only met {trial.statuses}. Add to tests/api/situations.py."


def test_schemathesis_finds_every_operation():
    assert {found.ok().label for found in schema.get_all_operations()} == OPERATIONS


@schema.parametrize()
@settings(suppress_health_check=list(HealthCheck))
def test_an_operation_succeeds_and_never_breaks_the_server(trial, case):
    trial.send(case)
