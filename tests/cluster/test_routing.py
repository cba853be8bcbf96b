"""News reaches the processes that follow its key, and no others. These servers poll for nothing."""

import asyncio
import time
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import msgpack
import pytest
import redis as redis_client

from games.live.relay import GAP_REST_SECONDS
from tests.support.lobby import LobbySocket, playing
from tests.support.programs import wait_until
from tests.support.rooms import Listener, Party
from tests.support.server import Server
from tests.support.services import Redis, stack_environment
from tests.support.slow_proxy import SlowProxy
from tests.support.visitor import Visitor, close_code


class Tap(SlowProxy):
    """Stands between a server and Redis. It keeps what passes, and can hold it back."""

    def __init__(self, port):
        super().__init__(port, round_trip=0)
        self.passed, self._is_holding = bytearray(), False

    @contextmanager
    def holding(self):
        self._is_holding = True
        try:
            yield
        finally:
            self._is_holding = False

    async def _pipe(self, reader, writer, back):
        read = reader.read

        async def read_and_keep(size):
            data = await read(size)
            while self._is_holding:  # noqa: ASYNC110 - another thread lets go
                await asyncio.sleep(0.01)
            self.passed += data
            return data

        reader.read = read_and_keep
        await super()._pipe(reader, writer, back)


class Site(NamedTuple):
    near: Server
    far: Server
    """Its link to Redis goes through the tap."""
    tap: Tap
    redis: Redis

    def ask(self, command, *arguments):
        with redis_client.Redis.from_url(self.redis.url) as client:
            return getattr(client, command)(*arguments)

    def followers(self, pattern):
        channels = self.ask("pubsub_channels", f"*:{pattern}")
        return sum(count for _, count in self.ask("pubsub_numsub", *channels))

    def wait_for_followers(self, pattern, count):
        wait_until(lambda: self.followers(pattern) == count, what=f"{count} to follow {pattern}")

    def calls(self, command):
        return self.ask("info", "commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


@pytest.fixture(scope="module")
def running(tmp_path_factory, postgres):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        tap = stack.enter_context(Tap(redis.port))
        direct = stack_environment(postgres, redis)
        direct["DJANGO_SETTINGS_MODULE"] = "tests.cluster.settings_without_polls"
        tapped = direct | {"REDIS_URL": tap.url.replace("http", "redis")}
        near = stack.enter_context(Server(tmp_path_factory.mktemp("near"), **direct))
        far = stack.enter_context(Server(tmp_path_factory.mktemp("far"), **tapped))
        yield Site(near, far, tap, redis)
        assert "Traceback" not in near.log + far.log, near.log + far.log


@pytest.fixture
def site(running):
    """Each test also proves that the one before left no subscription behind."""
    running.wait_for_followers("site:0", 2)
    running.wait_for_followers("*", 2)
    running.tap.passed.clear()
    return running


def test_a_process_hears_nothing_of_a_game_a_room_or_a_player_that_it_has_not_open(site):
    ada, bob, stranger = Visitor(site.near), Visitor(site.near), Visitor(site.far)
    own = stranger.new_game()
    party = Party(ada, bob, difficulty="expert")
    with (
        redis_client.Redis.from_url(site.redis.url) as client,
        client.pubsub() as witness,
        stranger.join(own),
        party.listen(ada) as room,
    ):
        site.wait_for_followers("game:*", 1)
        witness.psubscribe("*")  # So that all of it is published.
        assert witness.get_message(timeout=30)["type"] == "psubscribe"
        site.tap.passed.clear()
        game, _ = party.start()
        with ada.join(game) as socket:
            socket.move("reveal", 8, 8)
            socket.move("chord", 8, 8)
        room.send("react", reaction="gg")
        bob.sign_up()
        kinds = {b"MovesMade", b"GameChanged", b"RoomChanged", b"GestureMade", b"PlayerChanged"}
        unseen = set(kinds)
        while unseen:
            data = witness.get_message(timeout=30)["data"]
            unseen = {kind for kind in unseen if kind not in data}

        # Whatever Redis had for the far process is ahead of this.
        [channel] = client.pubsub_channels("*:site:0")
        last = {"from": "the test", "items": [["TheLastWord", []]]}
        client.publish(channel, msgpack.packb(last))
        wait_until(lambda: b"TheLastWord" in site.tap.passed)

        heard = {kind: site.tap.passed.count(kind) for kind in kinds if kind in site.tap.passed}
        assert heard == {}
        assert b"room:" not in site.tap.passed


def play_alone(site, socket):
    """Until Redis is no longer asked who else follows the game. It ends with no flag."""

    def is_left_in_peace():
        before = site.calls("pubsub|numpat")
        for kind in ["flag", "unflag"] * 5:
            socket.move(kind, 0, 0)
        return site.calls("pubsub|numpat") == before

    wait_until(is_left_in_peace, what="moves that cost Redis nothing")


def test_the_moves_of_a_game_that_no_other_process_has_open_cost_redis_nothing(site):
    ada = Visitor(site.far)
    with ada.join(ada.new_game()) as socket:
        play_alone(site, socket)
        site.tap.passed.clear()
        for kind in ["flag", "unflag"] * 10:
            socket.move(kind, 0, 0)
    site.wait_for_followers("game:*", 0)

    assert b"MovesMade" not in site.tap.passed and b"NUMSUB" not in site.tap.passed


def test_a_move_that_is_kept_back_before_a_newcomer_is_heard_of_reaches_it(site):
    ada = Visitor(site.far)
    game = ada.new_game()
    with ada.join(game) as socket, ExitStack() as stack:
        play_alone(site, socket)
        with site.tap.holding():
            published = site.calls("publish")
            watching = stack.enter_context(ada.join(game, server=site.near))
            wait_until(lambda: site.calls("publish") > published)
            time.sleep(4 * GAP_REST_SECONDS)  # Or the newcomer's own catching up would find it.
            socket.move("flag", 1, 1)

        assert watching.until("diff")["cells"] == [[1, 1, "F"]]
        socket.move("flag", 2, 2)
        assert watching.until("diff")["cells"] == [[2, 2, "F"]]


def test_a_shared_game_is_heard_from_its_deal_to_its_successor(site):
    ada = Visitor(site.near)
    game = ada.new_game(difficulty="beginner")
    with ada.join(game) as socket, Visitor(site.far).join(game) as watching:
        site.wait_for_followers("game:*", 2)
        socket.move("flag", 0, 0)
        socket.move("unflag", 0, 0)
        socket.move("reveal", 4, 4)
        socket.clear(site.near.layout(game["id"]))

        watching.until("diff", status="won")
        assert watching.board == socket.board
        assert watching.until("result")["result"]
        successor = socket.move("new")
        assert watching.until("next_game")["game"] == successor["game"]


def test_a_room_hears_its_changes_its_gestures_and_its_members_names(site):
    ada, bob = Visitor(site.far), Visitor(site.near)
    party = Party(ada)
    with party.listen(ada) as room:
        party.admit(bob)
        room.until("room", lambda shown: len(shown["members"]) == 2)

        bob.sign_up()  # He has no socket on either process.
        room.until("room", lambda shown: shown["members"][1]["name"] == bob.name)

        with party.listen(bob) as other:
            site.wait_for_followers("room:*", 2)
            other.send("react", reaction="gg")
            assert room.until("react")["reaction"] == "gg"


def test_a_round_closes_when_its_game_ends_in_a_process_without_its_hub(site):
    ada = Visitor(site.far)
    party = Party(ada, rows=30, cols=30, mines=400, no_guess=False, lives=1)
    [game] = party.start()
    with party.listen(ada) as room, ada.join(game, server=site.near) as socket:
        socket.move("reveal", 15, 15)
        layout = site.near.layout(game["id"])
        socket.move("reveal", 0, layout[0].index("*"))

        room.until("room", lambda shown: shown["round"]["is_over"])


def unfriend(ada, bob, game):
    ada.send("DELETE", f"/api/friends/{bob.name}").raise_for_status()


def make_private(ada, bob, game):
    ada.send("PATCH", f"/api/games/{game['id']}", json={"visibility": "private"}).raise_for_status()


def log_out(ada, bob, game):
    bob.post(f"{ada.server.url}/accounts/logout/")


def ban_by_a_command(ada, bob, game):
    ban = (
        "from games.players.models import Player;"
        f"player = Player.objects.get(username='{bob.name}');"
        "player.is_active = False; player.save()"
    )
    ada.server.manage("shell", "-c", ban)


@pytest.fixture
def friends(site):
    ada, bob = Visitor(site.near).sign_up(), Visitor(site.far).sign_up()
    ada.befriend(bob)
    return ada, bob, ada.new_game(difficulty="beginner", visibility="friends")


@pytest.mark.parametrize("revoke", [unfriend, make_private, log_out, ban_by_a_command])
def test_a_revocation_is_heard(site, friends, revoke):
    _, bob, game = friends
    with bob.join(game) as watching:
        site.wait_for_followers("player:*", 1)
        site.wait_for_followers("game:*", 1)
        revoke(*friends)

        assert close_code(watching) == 4404


@pytest.mark.parametrize("revoke", [unfriend, make_private, log_out])
def test_a_revocation_before_the_subscription_takes_effect_is_caught_up(site, friends, revoke):
    _, bob, game = friends
    with ExitStack() as stack:
        with site.tap.holding():
            watching = stack.enter_context(bob.join(game))
            revoke(*friends)
            assert site.followers("player:*") == 0

        assert close_code(watching) == 4404


def test_what_happens_before_the_subscriptions_take_effect_is_caught_up(site, friends):
    ada, bob, game = friends
    party, other_party = Party(bob), Party(ada)
    with ExitStack() as stack:
        socket = stack.enter_context(ada.join(game))
        with site.tap.holding():
            watching = stack.enter_context(bob.join(game))
            room = stack.enter_context(party.listen(bob))
            inbox = stack.enter_context(Listener(bob.connect("/ws/invitations/")))
            socket.move("flag", 0, 0)
            party.admit(ada)
            other_party.do("POST", "/invitations", player=bob.name)
            assert site.followers("room:*") == 0

        assert watching.until("diff")["cells"] == [[0, 0, "F"]]
        room.until("room", lambda shown: len(shown["members"]) == 2)
        inbox.until("invitations", lambda shown: shown["invitations"])


def test_a_restarted_redis_gets_the_subscriptions_and_the_counts_again(site):
    ada = Visitor(site.near)
    game = ada.new_game()
    with ada.join(game) as socket, Visitor(site.far).join(game) as watching:
        socket.until("watchers", watchers=1)
        site.redis.stop()
        socket.move("flag", 0, 0)
        site.redis.start()

        assert watching.until("diff")["seq"] == 1
        site.wait_for_followers("game:*", 2)
        socket.move("flag", 0, 1)
        assert watching.until("diff")["seq"] == 2
        wait_until(lambda: site.ask("keys", "*:watchers:*"))
        wait_until(lambda: ada.get(f"/api/games/{game['id']}").json()["watchers"] == 1)


def test_spectators_are_counted_by_a_process_that_does_not_follow_their_game(site):
    ada, stranger = Visitor(site.near), Visitor(site.far)
    game, socket = playing(ada)

    def counted():
        return stranger.get(f"/api/games/{game['id']}").json()["watchers"]

    with socket:
        with Visitor(site.near).join(game), Visitor(site.near).join(game):
            wait_until(lambda: counted() == 2)
            with LobbySocket(stranger) as lobby:
                lobby.until(lambda: lobby.boards.get(game["id"], {}).get("watchers") == 2)
            assert site.followers("game:*") == 1

            with stranger.join(game) as watching:
                assert watching.snapshot["watchers"] == 3
                socket.until("watchers", watchers=3)
        wait_until(lambda: counted() == 0)
