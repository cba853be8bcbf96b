import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from websockets import ConnectionClosed

from tests.cluster.storm import workers_of
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.services import Redis, stack_environment
from tests.support.visitor import Visitor


@pytest.fixture
def cluster(tmp_path, postgres):
    with Redis() as redis:
        environment = stack_environment(postgres, redis)
        with Server(tmp_path, flags=["--workers", "2"], **environment) as server:
            yield server


def serve(server, *flags):
    command = [*server.command, "serve", "--port", str(server.port), *flags]
    return subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=120)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_are_refused_without_postgresql_and_redis(tmp_path):
    refused = serve(Server(tmp_path), "--workers", "2")

    assert refused.returncode == 1
    assert "Set DATABASE_URL and REDIS_URL" in refused.stderr


def test_a_dead_worker_is_replaced_and_sigterm_stops_them_all(cluster):
    assert "Cannot listen" in serve(cluster, "--workers", "2").stderr
    victim, survivor = workers_of(cluster)

    victim.kill()

    wait_until(lambda: victim not in (now := workers_of(cluster)) and len(now) == 2)
    assert survivor in workers_of(cluster)
    visitors = [Visitor(cluster) for _ in range(12)]  # Enough to reach both.
    with visitors[0].join(visitors[0].new_game(difficulty="easy", no_guess=True)) as socket:
        socket.move("reveal", 0, 0)
        family = psutil.Process(cluster.process.pid).children(recursive=True)

        cluster.process.terminate()

        with pytest.raises(ConnectionClosed, match="4503"):
            socket.until("never")
    assert cluster.process.wait(30) == 0
    wait_until(lambda: all(map(has_ended, family)))
    assert "Traceback" not in cluster.log
    assert "was killed" not in cluster.log


def test_without_reuse_port_each_worker_takes_connections(tmp_path, postgres):
    command = (sys.executable, str(Path(__file__).with_name("without_reuse_port.py")))
    with Redis() as redis:
        environment = stack_environment(postgres, redis)
        with Server(tmp_path, command=command, flags=["--workers", "2"], **environment) as server:
            for resting in workers_of(server):
                resting.suspend()
                try:
                    assert all(Visitor(server).get("/").is_success for _ in range(4))
                finally:
                    resting.resume()

            assert len(workers_of(server)) == 2


def test_workers_do_not_outlive_a_killed_supervisor(cluster):
    workers = workers_of(cluster)

    cluster.kill()

    assert len(workers) == 2
    wait_until(lambda: all(map(has_ended, workers)))
