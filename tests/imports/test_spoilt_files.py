"""No file stops the server, or the solver."""

from collections import Counter
from random import Random

import pytest

from tests.support.boards import PROVABLE, lose
from tests.support.imports import imported, reviewed_result, send, zip_of
from tests.support.replay_files import FORMATS, made, mutations
from tests.support.server import Server
from tests.support.visitor import Visitor

pytestmark = [pytest.mark.fuzz, pytest.mark.early, pytest.mark.timeout(900)]


@pytest.fixture(scope="module")
def ada(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("spoilt")) as server:
        yield Visitor(server).sign_up()
    assert "Traceback" not in server.log and "ERROR" not in server.log, server.log


def test_each_of_2000_spoilt_files_is_imported_whole_or_refused_with_a_cause(ada):
    outcomes, games = Counter(), []
    for data in mutations(2000, seed=2):
        answer = send(ada, data)
        assert answer.status_code in (200, 201, 422), answer.text
        outcomes[answer.json().get("code", answer.status_code)] += 1
        if answer.status_code == 201:
            games.append(answer.json())
    print(dict(outcomes))

    for game in games:
        timeline = ada.get(f"/api/games/{game['id']}/timeline").json()
        assert timeline["moves"][-1]["solved_bbbv"] == timeline["result"]["solved_bbbv"]
    assert len(games) > 100 and outcomes["damaged"] > 100
    assert lose(ada, PROVABLE)[1]["review"] == "done"
    assert reviewed_result(ada, imported(ada, player="Afterwards"))["review"] == "done"


def test_a_spoilt_zip_is_refused_or_told_of_file_by_file(ada):
    whole, random = zip_of({format: made(format) for format in FORMATS}), Random(1)
    statuses = Counter()
    for _ in range(300):
        data = bytearray(whole)
        for _ in range(random.randint(1, 4)):
            # Mostly in the index, which is at the end.
            data[-random.randint(1, random.choice([300, len(data) - 4]))] = random.randrange(256)
        answer = send(ada, bytes(data))
        statuses[answer.status_code] += 1
        assert answer.json().keys() & {"code", "files"}

    assert statuses.keys() == {200, 422}
