"""What can be checked of the Docker files without an engine: their wiring, and their commands."""

import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import yaml

from tests.support.commands import run, win_a_game
from tests.support.server import ROOT, Server
from tests.support.services import Redis, stack_environment
from tests.support.visitor import Visitor

DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def waits_for(name):
    return {other: need["condition"] for other, need in SERVICES[name]["depends_on"].items()}


def test_the_server_starts_after_one_migration_on_healthy_services():
    assert waits_for("migrate") == {"postgres": "service_healthy"}
    assert waits_for("web") == {
        "migrate": "service_completed_successfully",
        "redis": "service_healthy",
    }
    environment = SERVICES["web"]["environment"]
    hosts = [urlsplit(environment[name]).hostname for name in ("DATABASE_URL", "REDIS_URL")]
    assert hosts == ["postgres", "redis"]


@pytest.mark.parametrize("name", ["web", "migrate", "postgres"])
def test_no_secret_has_a_default(name):
    environment = SERVICES[name]["environment"]
    secrets = [value for key, value in environment.items() if re.search("SECRET|PASSWORD", key)]

    assert secrets
    assert all(re.fullmatch(r"\$\{\w+:\?.+\}", value) for value in secrets)


def test_the_image_runs_without_privileges_and_is_sent_what_it_copies():
    admitted = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    copies = re.findall(r"^COPY (.+) \S+$", DOCKERFILE, re.MULTILINE)

    assert sorted(" ".join(copies).split()) == sorted(admitted)
    assert all((ROOT / path).exists() for path in admitted)
    assert int(re.findall(r"^USER (.+)", DOCKERFILE, re.MULTILINE)[-1]) > 0


def test_the_commands_and_health_checks_work_on_postgresql_and_redis(tmp_path, postgres):
    def on_our_ports(command):
        ports = {"8000": server.port, "5432": postgres.port, "6379": redis.port}
        command = [re.sub(r"\$\{\w+:-(.*)\}", r"\1", word) for word in command]
        return [re.sub("|".join(ports), lambda port: str(ports[port[0]]), word) for word in command]

    def is_healthy(program, command):
        return (
            subprocess.run([program, *on_our_ports(command)], capture_output=True).returncode == 0
        )

    image_check = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", DOCKERFILE, re.S)[1])[1:]
    with Redis() as redis:
        server = Server(tmp_path, **stack_environment(postgres, redis))
        for name, programs in ("postgres", postgres.programs), ("redis", redis.programs):
            _, program, *arguments = SERVICES[name]["healthcheck"]["test"]
            assert is_healthy(programs / program, arguments)
        assert run(server, *SERVICES["migrate"]["command"]).returncode == 0
        assert not is_healthy(sys.executable, image_check)

        verb, *server.flags = on_our_ports(SERVICES["web"]["command"])
        with server:
            assert verb == "serve"
            assert is_healthy(sys.executable, image_check)
            win_a_game(Visitor(server))
