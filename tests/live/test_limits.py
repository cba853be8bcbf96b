import asyncio
import json
import socket as sockets
from contextlib import ExitStack, suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from games.core.movelog import MAX_MOVES
from games.engine import packing
from games.engine.state import Action, Kind, LoggedMove
from games.runtime.sockets import MAX_SOCKETS_PER_PLAYER
from games.runtime.throttle import BURST, Throttle, Verdict
from tests.support.programs import wait_until
from tests.support.visitor import Visitor


def test_twenty_moves_and_three_restarts_a_second_are_never_slowed():
    throttle = Throttle(now=0)

    charges = [
        throttle.charge(cost, second) for second in range(600) for cost in [1] * 20 + [10] * 3
    ]

    assert set(charges) == {(Verdict.ADMIT, 0)}


def test_a_flood_is_slowed_then_refused_then_dropped():
    throttle, now, stages = Throttle(now=0), 0, []

    for _ in range(5000):
        verdict, wait = throttle.charge(1, now)
        now += wait
        stages.append("SLOW" if wait else verdict.name)

    assert list(dict.fromkeys(stages)) == ["ADMIT", "SLOW", "REFUSE", "DROP"]


def test_a_burst_past_the_allowance_is_still_answered_in_full(strict_server):
    guest = Visitor(strict_server)
    with guest.join(guest.new_game()) as socket:
        sent = [socket.send(("flag", "unflag")[n % 2], 0, 0) for n in range(BURST + 60)]

        assert socket.answer_to(sent[-1])["seq"] == len(sent)


async def test_a_flooder_is_dropped_and_others_play_on(strict_server):
    """On asyncio: a blocking client cannot read while its own flood has it stuck in a send."""
    flooder, other = Visitor(strict_server), Visitor(strict_server)
    url = f"ws://127.0.0.1:{strict_server.port}{flooder.new_game()['socket']}"
    headers = {"Cookie": flooder.cookie_header}

    async def flood():
        with suppress(ConnectionClosed):
            for number in range(200_000):
                await flooding.send(
                    json.dumps({"type": "flag", "row": 0, "col": 0, "id": str(number)})
                )
                await asyncio.sleep(0)

    async with connect(url, additional_headers=headers, proxy=None, max_queue=None) as flooding:
        sender = asyncio.create_task(flood())
        with other.join(other.new_game()) as playing:
            await asyncio.sleep(1)
            assert (await asyncio.to_thread(playing.move, "reveal", 4, 4))["type"] == "diff"
        codes = []
        with suppress(ConnectionClosed):
            while True:
                codes.append(json.loads(await flooding.recv()).get("code"))
        await sender

    assert "rate_limited" in codes
    assert len(codes) < 5000


def test_a_client_that_never_reads_is_dropped(server, guest):
    game = guest.new_game(difficulty="hard")
    line = sockets.socket()
    line.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", server.port))

    with guest.join(game) as playing, Visitor(server).connect(game["socket"], sock=line) as deaf:
        playing.until("watchers", watchers=1)
        with suppress(ConnectionClosed):
            for _ in range(1500):  # 15 MB of snapshots, of which it reads the first few.
                deaf.send('{"type": "sync"}')

        assert playing.until("watchers", watchers=0)
        assert playing.move("flag", 0, 0)["type"] == "diff"
        with suppress(OSError):
            line.shutdown(sockets.SHUT_RDWR)


def test_sockets_per_player_are_capped_and_freed(strict_server):
    guest = Visitor(strict_server)
    game = guest.new_game()

    def first_message():
        with guest.connect(game["socket"]) as extra:
            return json.loads(extra.recv(30))

    with ExitStack() as stack:
        for _ in range(MAX_SOCKETS_PER_PLAYER):
            stack.enter_context(guest.connect(game["socket"])).recv(30)
        assert first_message()["code"] == "too_many_sockets"

    wait_until(lambda: first_message()["type"] == "snapshot")


def test_moves_per_game_are_capped_and_new_still_works(server, guest):
    game = guest.new_game()
    log = packing.pack([LoggedMove("", Action(Kind.UNFLAG, 0))] * (MAX_MOVES - 1))
    server.sql("UPDATE games_game SET length = ? WHERE code = ?", MAX_MOVES - 1, game["id"])
    server.sql(
        "INSERT INTO games_packedlog (game_id, length, value)"
        " SELECT id, length, ? FROM games_game WHERE code = ?",
        log,
        game["id"],
    )

    with guest.join(game) as socket:
        assert socket.move("flag", 0, 0)["type"] == "diff"
        assert socket.move("flag", 1, 1)["code"] == "too_many_moves"
        assert socket.move("new")["type"] == "snapshot"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
TYPES = ["reveal", "flag", "unflag", "chord", "pause", "resume", "new", "hint", "sync", "ping"]
NEARLY_A_MOVE = st.fixed_dictionaries(
    {
        "type": st.sampled_from(TYPES),
        "id": st.text(st.characters(), min_size=1, max_size=33) | JSON,
    },
    optional={name: st.integers(-1, 9) | JSON for name in ("row", "col", "seen")},
)
FRAMES = st.text() | st.binary() | (JSON | NEARLY_A_MOVE).map(json.dumps)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(frames=st.lists(FRAMES, max_size=12))
def test_no_frame_kills_a_table(two_servers, frames):
    guest = Visitor(two_servers[0])  # PostgreSQL is the choosier about text and numbers.
    with guest.join(guest.new_game()) as socket:
        for frame in frames:
            socket.connection.send(frame)

        assert socket.move("new")["status"] == "ready"
        assert socket.move("reveal", 4, 4)["type"] == "diff"
