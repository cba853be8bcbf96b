import json
import re
import shutil
import stat
import subprocess
import zipfile

import pytest

from games.backup import archive
from tests.support.commands import BOARD, database_environment, refusal, run, win_a_game
from tests.support.imports import imported
from tests.support.server import Server
from tests.support.services import SECRET_KEY
from tests.support.visitor import Visitor

pytestmark = pytest.mark.early

# Every row of every model, as the ORM sees it. It shares no code with `backup`.
PRINT_EVERYTHING = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values():
        print(model._meta.label, json.dumps(row, sort_keys=True, default=repr))
"""

BACK_UP_WITH_A_PAUSE = """
import sys
from pathlib import Path
from games.backup.saving import back_up
class Progress:
    def reset(self, total):
        print("begun", flush=True)
        sys.stdin.readline()
    def update(self, rows):
        pass
back_up(Path("paused.zip"), Progress())
"""


def contents(site):
    return sorted(site.manage("shell", "-v", "0", "-c", PRINT_EVERYTHING).splitlines())


def rewritten(source, target, member, change):
    """A copy of a backup with valid checksums, and one member changed."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return target


def with_manifest(source, target, **fields):
    def change(text):
        return json.dumps(json.loads(text) | fields)

    return rewritten(source, target, "manifest.json", change)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped SQLite site that has been played on, and its backup."""
    with Server(tmp_path_factory.mktemp("original"), SECRET_KEY=SECRET_KEY) as site:
        site.ada = ada = Visitor(site).sign_up("Ädä")
        ada.send("PUT", "/api/preferences", json={"theme": 'a\\"b', "zoom": 1.1, "x": None})
        site.running = ada.game_on(*BOARD)
        with ada.join(site.running) as socket:
            socket.move("reveal", 0, 1, id="tab\t\\N\n💣")
        ranked = ada.new_game()
        with ada.join(ranked) as socket:
            socket.move("reveal", 4, 4)
            socket.clear(site.layout(ranked["id"]))
        assert ada.post("/api/rooms", json={"mode": "race", "difficulty": "easy"}).is_success
        assert ada.post("/api/daily/attempt").is_success
        win_a_game(Visitor(site))
    site.sql("UPDATE games_game SET created_at = '2026-01-02 03:04:05.678901'")
    # As if the newest player had been deleted.
    site.sql("UPDATE sqlite_sequence SET seq = 700 WHERE name = 'players_player'")
    site.backup = site.directory / "backup.zip"
    site.manage("backup", str(site.backup))
    site.contents = contents(site)
    return site


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    return Server(tmp_path, **database_environment(request))


def test_a_restored_site_has_every_row_and_play_carries_on(original, empty):
    restored = run(empty, "restore", original.backup)

    assert restored.returncode == 0, restored.stderr
    assert "Restoring" in restored.stderr
    assert "secret key" not in restored.stderr
    assert contents(empty) == original.contents
    assert any("678901" in line for line in original.contents)
    with empty:
        ada = Visitor(empty)
        ada.http.cookies = original.ada.http.cookies
        with ada.join(original.running) as socket:
            assert socket.snapshot["you"] == "Ädä"
            assert socket.clear(BOARD)["status"] == "won"
        assert ada.get("/api/leaderboards/beginner").json()["entries"][0]["player"] == "Ädä"
        win_a_game(Visitor(empty))
    assert empty.sql("SELECT MAX(id) FROM players_player") == [(701,)]


def test_a_backup_made_under_a_fallback_key_needs_no_warning(original, tmp_path):
    site = Server(tmp_path, SECRET_KEY="other", SECRET_KEY_FALLBACKS=json.dumps([SECRET_KEY]))

    restored = run(site, "restore", original.backup)

    assert restored.returncode == 0 and "secret key" not in restored.stderr


def test_a_site_can_come_back_from_postgresql(original, postgres, tmp_path):
    there = Server(tmp_path / "there", DATABASE_URL=postgres.new_database(), SECRET_KEY="other")
    back = Server(tmp_path / "back")

    assert "another secret key" in run(there, "restore", original.backup).stderr
    path = there.manage("backup").split(" to ")[1].strip()
    back.manage("restore", path)

    assert path.startswith(str(there.directory / "backups"))
    assert contents(back) == original.contents


def test_a_backup_is_one_instant_and_holds_up_no_move(empty):
    with empty:
        visitor = Visitor(empty)
        with visitor.join(visitor.game_on(*BOARD)) as socket:
            socket.move("reveal", 0, 1)
            with subprocess.Popen(
                [*empty.command, "shell", "-v", "0", "-c", BACK_UP_WITH_A_PAUSE],
                env=empty.env,
                cwd=empty.directory,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            ) as backup:
                assert backup.stdout.readline() == b"begun\n"
                assert socket.move("flag", 0, 0)["type"] == "diff"
        assert backup.returncode == 0

        assert "in use" in refusal(run(empty, "restore", "paused.zip", "--overwrite"))
        assert "--overwrite" in refusal(run(empty, "restore", "paused.zip", "--force"))
        assert empty.sql("SELECT length FROM games_game") == [(2,)]
        forced = run(empty, "restore", "paused.zip", "--overwrite", "--force")

    assert "Restart every server" in forced.stderr
    assert empty.sql("SELECT length FROM games_game") == [(1,)]
    assert empty.sql("SELECT kind FROM games_move") == [("reveal",)]


def test_a_restore_that_fails_midway_loses_nothing(original, empty, tmp_path):
    empty.manage("restore", str(original.backup))
    empty.sql("UPDATE players_player SET nickname = 'since'")
    empty.sql("CREATE TABLE of_another_program (id integer)")
    before = contents(empty)
    flipped = rewritten(original.backup, tmp_path / "flipped.zip", None, None)
    flipped.write_bytes(flipped.read_bytes().replace(b'"reveal"', b'"reveaL"', 1))
    orphans = rewritten(
        original.backup,
        tmp_path / "orphans.zip",
        "games_seat.jsonl",  # Its columns are id, number, game and so on.
        lambda text: re.sub(rb"^(\[\[\d+,\d+,)", rb"\g<1>9999", text),
    )

    for path, cause in (flipped, "Bad CRC"), (orphans, "foreign key"):
        failed = run(empty, "restore", path, "--overwrite", "-v", "0")
        assert cause in refusal(failed)
        assert "nothing was changed" in refusal(failed).lower()

    assert contents(empty) == before
    empty.manage("restore", str(original.backup), "--overwrite")
    assert empty.sql("SELECT * FROM of_another_program") == []


def test_a_file_that_cannot_be_restored_is_refused_with_the_reason(original, tmp_path):
    site, backup = Server(tmp_path), original.backup
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-100])
    reasons = {
        tmp_path / "missing.zip": "There is no file",
        tmp_path / "cut.zip": "is damaged",
        original.directory / "minesweeper.sqlite3": "not a backup",
        with_manifest(backup, tmp_path / "a.zip", product="other"): "not a backup",
        with_manifest(backup, tmp_path / "b.zip", format=2): "later release",
        with_manifest(backup, tmp_path / "c.zip", migrations=[["games", "0999"]]): "later release",
        rewritten(backup, tmp_path / "d.zip", "games_move.jsonl", lambda _: b""): "has 0 rows",
    }

    for path, reason in reasons.items():
        assert reason in refusal(run(site, "restore", path, "-v", "0"))


def test_a_backup_of_an_earlier_schema_is_restored_and_migrated(original, empty, tmp_path):
    old = Server(tmp_path / "old")
    shutil.copy(original.directory / "minesweeper.sqlite3", old.directory)
    old.manage("migrate", "games", "0001")
    old.manage("backup", str(tmp_path / "old.zip"))

    empty.manage("restore", str(tmp_path / "old.zip"))

    assert "games_room.jsonl" not in zipfile.ZipFile(tmp_path / "old.zip").namelist()
    assert empty.sql("SELECT * FROM games_room") == []
    moves = [line for line in original.contents if line.startswith("games.Move")]
    assert moves == [line for line in contents(empty) if line.startswith("games.Move")] != []


def test_a_backup_is_private_and_never_replaces_a_file(original, tmp_path):
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600
    assert SECRET_KEY.encode() not in zipfile.ZipFile(original.backup).read("manifest.json")
    assert "exists already" in refusal(run(original, "backup", original.backup))
    assert "Cannot write" in refusal(run(original, "backup", tmp_path / "no" / "x", "-v", "0"))


def test_backing_up_the_wrong_directory_is_an_error_not_an_empty_backup(tmp_path):
    assert "Check DATA_DIR" in refusal(run(Server(tmp_path), "backup", "-v", "0"))


def test_restoring_over_a_damaged_sqlite_file_says_what_to_do(original, tmp_path):
    (tmp_path / "minesweeper.sqlite3").write_bytes(b"rubbish" * 1000)

    assert "move it" in refusal(run(Server(tmp_path), "restore", original.backup, "--overwrite"))


def test_an_import_is_restored_with_its_original(empty, tmp_path):
    with Server(tmp_path / "old", SECRET_KEY=SECRET_KEY) as old:
        imported(Visitor(old))
    old.manage("backup", str(tmp_path / "old.zip"))

    empty.manage("restore", str(tmp_path / "old.zip"))

    restored = contents(empty)
    assert restored == contents(old)
    assert any(line.startswith("imports.Content") for line in restored)


def test_rows_that_hold_files_are_not_all_kept_in_memory_at_once(tmp_path):
    rows = [(number, bytes(3 * 2**20)) for number in range(7)]

    with zipfile.ZipFile(tmp_path / "rows.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        assert list(archive.write_rows(zipped, "files", rows)) == [3, 3, 1]
