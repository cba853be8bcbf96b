"""A player's cursor reaches a spectator on another process, and Redis keeps nothing of it."""

from contextlib import ExitStack

import msgpack
import pytest
import redis as redis_client

from tests.support.cursors import GONE, ask, next_point, point, settle
from tests.support.server import Server
from tests.support.services import Redis, stack_environment
from tests.support.visitor import Visitor


@pytest.fixture
def site(tmp_path_factory, postgres):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        environment = stack_environment(postgres, redis)
        near, far = (
            stack.enter_context(Server(tmp_path_factory.mktemp(name), **environment))
            for name in ("near", "far")
        )
        yield near, far, stack.enter_context(redis_client.Redis.from_url(redis.url))
        assert "Traceback" not in near.log + far.log, near.log + far.log


def test_it_crosses_to_a_spectator_and_goes_with_a_process_that_dies(site):
    near, far, redis = site
    player = Visitor(near)
    game = player.new_game()
    with player.join(game) as playing, Visitor(far).join(game) as watching:
        ask(watching)
        playing.until("watchers", watchers=1)

        for where in (1.25, 2.5), GONE, (3, 4):
            point(playing, *where)
            assert next_point(watching) == where
        assert [key for key in redis.scan_iter() if b":watchers:" not in key] == []

        near.kill()
        assert next_point(watching) == GONE


def test_it_is_published_only_while_somebody_watches_on_another_process(site):
    near, far, redis = site
    player = Visitor(near)
    game = player.new_game()
    with redis.pubsub() as witness, player.join(game) as playing, player.join(game, server=far):
        witness.psubscribe("*")  # So that all that is offered is published.
        assert witness.get_message(timeout=30)["type"] == "psubscribe"

        point(playing, 1, 1)
        with Visitor(near).join(game) as beside:
            ask(beside)
            point(playing, 2, 2)
            beside.until("cursor", row=2)
            with Visitor(far).join(game):
                playing.until("watchers", watchers=2)
                point(playing, 3.25, 3.25)
                settle(playing)

                while b"CursorMoved" not in (data := witness.get_message(timeout=30)["data"]):
                    pass

    assert ["CursorMoved", [3.25, 3.25]] in [
        [name, fields[1:]] for name, fields in msgpack.unpackb(data)["items"]
    ]
    assert data.count(b"CursorMoved") == 1
