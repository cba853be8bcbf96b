import re
import socket
import stat

import httpx
import pytest
from django.core.management import call_command

from tests.support.commands import manual, refusal, run
from tests.support.server import ROOT, Server
from tests.support.visitor import Visitor


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RATE_LIMITS", "of"),
        ("LOGIN_ATTEMPTS", "many"),
        ("HOLD_ODDS", "-1"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/mines"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost:port/mines"),
        ("PUBLIC_URL", "https://example.org/mines"),
        ("PUBLIC_URL", "https://*.example.org"),
        ("ALLOWED_HOSTS", "https://example.org"),
        ("ALLOWED_HOSTS", "example.org:8000"),
        ("ALLOWED_HOSTS", "*.example.org"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost/mines?pgbouncer=true"),
        ("EMAIL_URL", "smtp://user:hunter2@"),
        ("EMAIL_FROM", "Minesweeper"),
        ("SECRET_KEY_FALLBACKS", '["hunter2"'),
    ],
)
def test_a_bad_setting_is_named_in_one_line_that_holds_no_password(tmp_path, name, value):
    line = refusal(run(Server(tmp_path), "check", SECRET_KEY="any", **{name: value}))

    assert name in line
    assert "hunter2" not in line


def test_a_shared_stack_needs_a_secret_key(tmp_path):
    assert "Set SECRET_KEY" in refusal(
        run(Server(tmp_path), "check", REDIS_URL="redis://localhost")
    )


def test_a_busy_port_gets_one_line(tmp_path):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        line = refusal(run(server, "serve", "--port", server.port))

    assert f"port {server.port}: Address already in use" in line


def test_the_key_is_made_once_in_the_directory_that_the_flag_names(tmp_path):
    data = tmp_path / "elsewhere"
    with Server(tmp_path, flags=["--data-dir", str(data)], as_shipped=True) as server:
        ada = Visitor(server).sign_up()
        server.stop()
        server.start()

        assert ada.get("/accounts/settings/").status_code == 200
    assert f"Data directory: {data}\nMinesweeper Live is at {server.url}/" in server.log
    assert stat.S_IMODE((data / "secret_key").stat().st_mode) == 0o600


def test_on_every_interface_the_machines_own_name_is_admitted(tmp_path):
    def status(server, host):
        return httpx.get(
            server.url, headers={"Host": host}, trust_env=False, timeout=60
        ).status_code

    with Server(tmp_path, flags=["--host", "0.0.0.0"]) as server:
        assert status(server, f"{socket.gethostname().partition('.')[0]}.local") == 200
        assert status(server, "elsewhere.example.org") == 400


def test_a_static_file_that_went_missing_is_collected_again(tmp_path):
    with Server(tmp_path, as_shipped=True) as server:
        [script] = re.findall(r"/static/joined/site[.\w]+js", Visitor(server).get("/").text)
        server.stop()
        (tmp_path / script.lstrip("/")).unlink()
        server.start()

        assert Visitor(server).get(script).status_code == 200


def test_the_error_level_keeps_djangos_warnings_out_of_the_log(tmp_path):
    with Server(tmp_path, LOG_LEVEL="error") as server:
        assert Visitor(server).http.post("/accounts/login/").status_code == 403

    assert "WARNING" not in server.log


def test_the_manual_lists_every_setting():
    source = (ROOT / "config/settings.py").read_text() + (
        ROOT / "config/environment.py"
    ).read_text()
    read = set(
        re.findall(r'(?:text|words|choice|secrets|switch|count|number|url)\("([A-Z_]+)"', source)
    )

    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", manual(), re.MULTILINE))


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
