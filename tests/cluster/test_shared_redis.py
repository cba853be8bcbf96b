"""Who hears whom on one Redis."""

from contextlib import ExitStack

import pytest
import redis as redis_client

from tests.support.commands import BOARD
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.services import Postgres, Redis, stack_environment
from tests.support.visitor import Visitor


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


def listeners(redis):
    """How many processes listen to each group, the largest first."""
    with redis_client.Redis.from_url(redis.url) as client:
        groups = client.pubsub_channels("*:site:0")
        return sorted((count for _, count in client.pubsub_numsub(*groups)), reverse=True)


@pytest.mark.parametrize(("database", "number"), [("postgresql", 0), ("sqlite", 1)])
def test_a_copy_of_the_site_does_not_play_its_moves(tmp_path, postgres, redis, database, number):
    def settings(number):
        chosen = {**stack_environment(postgres, redis), "REDIS_URL": f"{redis.url[:-1]}{number}"}
        return chosen if database == "postgresql" else {**chosen, "DATABASE_URL": ""}

    with Server(tmp_path / "production", **settings(0)) as production:
        guest = Visitor(production)
        game = guest.game_on(*BOARD)
        with guest.join(game) as real:
            real.move("reveal", 0, 1)
            production.manage("backup", tmp_path / "copy.zip")
            staging = Server(tmp_path / "staging", **settings(number))
            staging.manage("restore", tmp_path / "copy.zip")
            with staging, guest.join(game, server=staging) as copy:
                wait_until(lambda: sum(listeners(redis)) == 2)

                real.move("flag", 4, 4)
                copy.move("flag", 0, 0)
                real.move("flag", 2, 2)

                assert [frame for frame in copy.frames if "[4,4," in frame] == []
                assert [frame for frame in real.frames if "[0,0," in frame] == []
                assert listeners(redis) == [1, 1]


@pytest.mark.cluster
def test_workers_meet_however_they_spell_the_database_and_after_it_restarts(tmp_path, redis):
    def groups():
        with redis_client.Redis.from_url(redis.url) as client:
            return set(client.pubsub_channels("*:site:0"))

    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())
        settings = stack_environment(postgres, redis)
        name = settings["DATABASE_URL"].rpartition("/")[2]
        url = f"postgresql:///{name}?host={postgres.directory}&port={postgres.port}&user=postgres"
        stack.enter_context(Server(tmp_path / "first", **settings))
        stack.enter_context(Server(tmp_path / "second", **{**settings, "DATABASE_URL": url}))
        wait_until(lambda: listeners(redis) == [2])
        before = groups()

        postgres.stop()
        postgres.start()

        wait_until(lambda: listeners(redis) == [2] and groups() != before)
