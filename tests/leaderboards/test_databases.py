"""Lines are written in SQL, so a real server writes, reads and restores them on each database."""

import pytest

from tests.leaderboards.wins import play_and_win
from tests.support.server import Server
from tests.support.visitor import Visitor

TABLES = ["beginner/speed", "expert/speed", "sum"]


def tables_of(server):
    return [Visitor(server).get(f"/api/leaderboards/{table}").json()["entries"] for table in TABLES]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_wins_enter_the_speeds_and_the_sums_and_a_backup_keeps_them(request, tmp_path, database):
    env = {"SECRET_KEY": "k" * 50}
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Server(tmp_path / "first", **env) as server:
        ada = Visitor(server).sign_up("ada")
        keys = ["beginner"] * 4 + ["intermediate", "expert"]
        *beginner, intermediate, expert = (play_and_win(ada, key) for key in keys)
        tables = [speed], _, [total] = tables_of(server)
        assert "Sum of the three, standard" in ada.get("/leaderboards/").text
        server.manage("backup", str(tmp_path / "backup.zip"))

    assert speed["bbbv_per_second"] == max(1000 * win["bbbv"] / win["time_ms"] for win in beginner)
    best_ms = min(win["time_ms"] for win in beginner)
    assert total["time_ms"] == best_ms + intermediate["time_ms"] + expert["time_ms"]
    restored = Server(tmp_path / "second")
    restored.manage("restore", str(tmp_path / "backup.zip"))
    with restored:
        assert tables_of(restored) == tables
