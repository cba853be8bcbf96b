"""A few hundred spectators on a real server: more than one slice, lookup or recheck takes."""

import asyncio
import json
from contextlib import suppress

import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

SPECTATORS = 250


@pytest.fixture
async def crowd(server, game, socket):
    url = f"ws://127.0.0.1:{server.port}{game['socket']}"
    options = {"proxy": None, "max_queue": None, "open_timeout": 120}
    socket.move("reveal", 3, 3)
    lines = await asyncio.gather(*(connect(url, **options) for _ in range(SPECTATORS)))
    for line in lines:
        assert json.loads(await line.recv())["seq"] == 1
    yield lines
    await asyncio.gather(*(line.close() for line in lines))


async def read_until(line, last):
    """Without the counts of watchers."""
    messages = []
    async with asyncio.timeout(120):
        while not messages or messages[-1]["type"] != last:
            if (message := json.loads(await line.recv()))["type"] != "watchers":
                messages.append(message)
    return messages


async def test_all_follow_a_burst_without_a_gap_and_on_to_the_next_game(crowd, socket):
    for kind in ["flag", "unflag", "pause", "resume"] * 25:
        socket.send(kind, *((0, 0) if "flag" in kind else ()))
    successor = socket.move("new")

    expected = []
    for seq in range(2, 103):
        expected += [("diff", seq), ("snapshot", seq)] if seq % 4 == 1 else [("diff", seq)]
    expected.append(("snapshot", 102))  # A game that was once paused is shown again at its end.
    for line in crowd:
        *messages, pointer = await read_until(line, "next_game")
        assert [(message["type"], message["seq"]) for message in messages] == expected
        assert pointer["game"] == successor["game"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [('{"type": "ping"}', "pong"), ('{"type": "sync"}', "snapshot"), ("nonsense", "error")],
)
async def test_an_answer_never_overtakes_a_move(crowd, socket, question, answer):
    diff = socket.move("flag", 0, 0)
    await crowd[-1].send(question)

    assert (await read_until(crowd[-1], answer))[:-1] == [diff]


async def test_nobody_is_sent_a_move_made_after_the_game_went_private(crowd, guest, game, socket):
    guest.send("PATCH", f"/api/games/{game['id']}", json={"visibility": "private"})
    assert socket.move("flag", 0, 0)["type"] == "diff"

    for line in crowd:
        with suppress(ConnectionClosed):
            await line.send('{"type": "sync"}')
    for line in crowd:
        assert [message.get("code") for message in await read_until(line, "error")] == ["not_found"]
        await line.wait_closed()
        assert line.close_code == 4404


async def test_a_change_that_keeps_them_in_loses_them_nothing(crowd, guest, game, socket):
    guest.send("PATCH", f"/api/games/{game['id']}", json={"visibility": "public"})
    diff = socket.move("flag", 0, 0)

    for line in crowd:
        assert (await read_until(line, "diff"))[-1] == diff
