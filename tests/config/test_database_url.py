import os
import socket
from urllib.parse import quote

import psycopg
import pytest

from config import environment
from tests.support.commands import refusal, run, win_a_game
from tests.support.programs import free_port
from tests.support.server import Server
from tests.support.services import SECRET_KEY
from tests.support.visitor import Visitor


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://a:1,b,[::1]:3/db", {"HOST": "a,b,::1", "PORT": "1,,3"}),
        ("postgres://%2FRun%2Fpg:5433/db", {"HOST": "/Run/pg", "PORT": "5433", "NAME": "db"}),
        ("postgres://me@//run/pg/db", {"HOST": "/run/pg", "USER": "me", "NAME": "db"}),
        ("postgres://me:p@ss+100%@a/db", {"HOST": "a", "PASSWORD": "p@ss+100%"}),
        ("postgres://me:%2F%3F%23@a/db", {"HOST": "a", "PASSWORD": "/?#"}),
        ("postgresql://?host=/run/pg&dbname=db", {"HOST": "", "NAME": "db"}),
    ],
)
def test_a_url_is_read_as_its_author_meant(url, expected):
    assert environment.postgresql(url).items() >= expected.items()


@pytest.mark.parametrize("hosts", ["127.0.0.1:{closed},127.0.0.1:{port}", "{directory}:{port}"])
def test_the_game_runs_on_a_second_host_or_a_unix_socket(tmp_path, postgres, hosts):
    directory = quote(str(postgres.directory), safe="")
    hosts = hosts.format(closed=free_port(), port=postgres.port, directory=directory)
    url = postgres.new_database().replace(f"127.0.0.1:{postgres.port}", hosts)

    with Server(tmp_path, DATABASE_URL=url, SECRET_KEY=SECRET_KEY) as server:
        win_a_game(Visitor(server))


def test_a_database_that_cannot_be_used_gets_one_line_with_the_cause(tmp_path, postgres):
    server = Server(tmp_path, DATABASE_URL=f"{postgres.new_database()}x", SECRET_KEY=SECRET_KEY)

    assert "does not exist" in refusal(run(server, "serve", "--port", server.port))


@pytest.mark.parametrize(("query", "seconds"), [("", 10), ("?keepalives_idle=77", 77)])
def test_an_idle_connection_is_probed_soon_unless_the_url_says_otherwise(postgres, query, seconds):
    url = postgres.new_database()
    options = environment.postgresql(url + query)["OPTIONS"]
    del options["pool"]

    with (
        psycopg.connect(url, **options) as link,
        socket.socket(fileno=os.dup(link.fileno())) as tcp,
    ):
        assert tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == seconds
