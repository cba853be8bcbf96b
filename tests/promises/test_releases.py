"""What each release stored still opens, and what it answered is still answered."""

import json
import re
from zipfile import ZipFile

import pytest

from tests.promises import tour
from tests.promises.caller import Caller
from tests.promises.comparison import Difference, differences, faults
from tests.promises.corrections import CORRECTIONS
from tests.promises.release import Release
from tests.promises.still_server import StillServer
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.early

A_YEAR_MS = 366 * 24 * 3600 * 1000
PACK_EVERY_GAME = "from games.core import movelog; [*map(movelog.pack_away, Game.objects.all())]"


@pytest.fixture(params=Release.all(), ids=lambda release: release.commit)
def release(request):
    return request.param


def upgraded(release, directory, *, later_ms=0):
    release.unpack(directory)
    return StillServer(directory, release.recorded["now_ms"] + later_ms)


def restored(release, directory, backup, **env):
    site = StillServer(directory, release.recorded["now_ms"], SECRET_KEY=release.secret_key, **env)
    site.manage("restore", str(backup))
    return site


@pytest.fixture(
    params=["data on sqlite", "data on postgresql", "backup on sqlite", "backup on postgresql"]
)
def site(request, release, tmp_path):
    """Today's code on what the release left, opened as docs/hosting.md says."""
    if request.param == "data on sqlite":
        return upgraded(release, tmp_path)
    backup, env = release.backup, {}
    if request.param.endswith("postgresql"):
        env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    if request.param.startswith("data"):
        backup = tmp_path / "moving.zip"
        upgraded(release, tmp_path / "old").manage("backup", str(backup))
    return restored(release, tmp_path, backup, **env)


def calling(site, release):
    return Caller(site, release.recorded["cookies"], release.recorded["ids"])


def rows_in(backup):
    """By table and key. It shares no code with `restore`."""
    found = {}
    with ZipFile(backup) as archive:
        for name, table in json.loads(archive.read("manifest.json"))["tables"].items():
            lines = map(json.loads, archive.read(f"{name}.jsonl").splitlines())
            rows = [dict(zip(table["columns"], row, strict=True)) for line in lines for row in line]
            found[name] = {_key_of(row): row for row in rows}
            assert len(found[name]) == len(rows), name
    return found


def _key_of(row):
    keys = ("id",), ("game_id", "position"), ("game_id",), ("player_id",), ("date",)
    columns = next((key for key in keys if row.keys() >= set(key)), ("session_key",))
    return ",".join(str(row[column]) for column in columns)


def test_every_stored_row_and_every_answer_is_as_the_release_left_it(release, site):
    with site, calling(site, release) as caller:
        site.manage("backup", str(site.directory / "today.zip"))
        found = list(differences(rows_in(release.backup), rows_in(site.directory / "today.zip")))
        found += changed_answers(release, caller)

    broken = faults(found, CORRECTIONS.get(release.commit, []))
    assert not broken, "\n".join(broken)
    assert "Traceback" not in site.log, site.log


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_of_packed_logs_gives_every_answer(release, database, request, tmp_path):
    packing, backup = upgraded(release, tmp_path / "old"), tmp_path / "packed.zip"
    packing.manage("migrate")
    packing.manage("shell", "--command", PACK_EVERY_GAME)
    packing.manage("backup", str(backup))
    assert rows_in(backup)["games_move"] == {}
    env = {}
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()

    with restored(release, tmp_path, backup, **env) as site, calling(site, release) as caller:
        found = changed_answers(release, caller)

    corrections = CORRECTIONS.get(release.commit, [])
    assert faults(found, [each for each in corrections if any(map(each.explains, found))]) == []
    assert "Traceback" not in site.log, site.log


def changed_answers(release, caller):
    found = []
    for step in release.recorded["steps"]:
        try:
            found += differences(step["answer"], caller.take(step), step["name"])
        except (LookupError, TypeError, TimeoutError) as error:
            return [*found, Difference(step["name"], "answered", error)]
    return found


def test_a_year_later_pruning_leaves_accounts_their_games_and_their_places(release, tmp_path):
    site = upgraded(release, tmp_path, later_ms=A_YEAR_MS)
    recorded = {step["name"]: step for step in release.recorded["steps"]}
    lasting = [
        "stranger: GET /api/leaderboards/beginner?",
        "stranger: GET /api/duels/ratings",
        "stranger: GET /api/games/{race win}/replay",
        "ada: GET /api/preferences",
        "ada: GET /api/games/{private loss}",
        "ada: GET /api/games/{loss}/replay",
    ]
    with site, calling(site, release) as caller:
        site.manage("prune")
        assert caller.take(tour.ask("ada", "GET /api/friends"))["status"] == 403
        form = {"username": "ada", "password": PASSWORD}
        caller.take(tour.ask("ada", "POST /accounts/login/", form=form))
        found = [
            difference
            for name in lasting
            for difference in differences(
                recorded[name]["answer"], caller.take(recorded[name]), name
            )
        ]
        left = caller.take(tour.ask("ada", "GET /api/games/{running}"))["json"]

    corrections = CORRECTIONS.get(release.commit, [])
    assert faults(found, [each for each in corrections if any(map(each.explains, found))]) == []
    assert left["status"] == "abandoned"
    assert "Traceback" not in site.log, site.log


def test_the_recording_leaves_out_no_table_and_no_route(release):
    ours = ("games_", "players_", "daily_")
    empty = [name for name, rows in rows_in(release.backup).items() if not rows]
    assert [name for name in empty if name.startswith(ours)] == [
        "players_player_groups",
        "players_player_user_permissions",
    ]

    steps = [step for step in release.recorded["steps"] if "request" in step]
    [routes] = [step["answer"]["json"] for step in steps if "openapi" in step["request"]]
    served = [step["request"].partition("?")[0] for step in steps if step["answer"]["status"] < 300]
    for route in routes:
        pattern = re.sub(r"\{\w+\}", "[^/]+", route)
        assert any(re.fullmatch(pattern, request) for request in served), route
