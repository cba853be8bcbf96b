import logging
import time

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from config.logs import Formatter
from tests.support.commands import BOARD
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.services import SECRET_KEY, Postgres, Redis, stack_environment
from tests.support.visitor import Visitor


def fetch(server, path, **headers):
    return httpx.get(server.url + path, headers=headers, trust_env=False, timeout=60)


@pytest.mark.cluster
def test_health_follows_the_database_under_any_host_name(tmp_path):
    with (
        Postgres() as postgres,
        Server(tmp_path, DATABASE_URL=postgres.new_database(), SECRET_KEY=SECRET_KEY) as server,
    ):
        assert fetch(server, "/healthz", Host="a-probe").status_code == 200
        postgres.stop()
        assert fetch(server, "/healthz").status_code == 503
        postgres.start()
        wait_until(lambda: fetch(server, "/healthz").is_success)

    assert "The health check failed in the database" in server.log


def test_without_a_token_there_are_no_metrics(server):
    assert fetch(server, "/metrics", Authorization="Bearer").status_code == 404


def test_metrics_need_the_token_and_add_up_all_workers(tmp_path, postgres):
    def scrape():
        text = fetch(server, "/metrics", Authorization="Bearer sesame").text
        families = text_string_to_metric_families(text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    with Redis() as redis:
        environment = {**stack_environment(postgres, redis), "METRICS_TOKEN": "sesame"}
        with Server(tmp_path, flags=["--workers", "2"], **environment) as server:
            assert fetch(server, "/metrics", Authorization="Bearer other").status_code == 403
            guest = Visitor(server)
            for _ in range(8):
                with guest.join(guest.new_game()) as socket:
                    socket.move("flag", 0, 0)

            assert scrape()["minesweeper_moves_total"] == 8
            wait_until(lambda: scrape()["minesweeper_workers"] == 2)


@pytest.mark.cluster
def test_a_quiet_socket_on_redis_stays_open_and_logs_nothing(tmp_path):
    with Redis() as redis, Server(tmp_path, REDIS_URL=redis.url, SECRET_KEY=SECRET_KEY) as server:
        guest = Visitor(server)
        with guest.join(guest.game_on(*BOARD)) as socket:
            time.sleep(20)

            assert socket.move("reveal", 0, 1)["type"] == "diff"
        assert len(server.log.splitlines()) == 2, server.log


def test_a_row_that_postgresql_quotes_is_kept_out_of_the_log(postgres):
    with psycopg.connect(postgres.new_database()) as database:
        database.execute("CREATE TABLE game (layout text, length int CHECK (length > 0))")
        with pytest.raises(psycopg.Error, match="the mines") as failure:
            database.execute("INSERT INTO game VALUES (%s, 0)", ["the mines"])
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (None, failure.value, None)})

    line = Formatter().format(record)

    assert "violates check constraint" in line
    assert "the mines" not in line
