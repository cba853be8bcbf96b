"""A friends page and a room at 100 times the usual history, which `tests/support/circles.py` is."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterator
from functools import cached_property
from statistics import median
from urllib.parse import urlencode

import httpx
from websockets.sync.client import ClientConnection, connect

from benchmarks.measurements import Ratio
from benchmarks.server import bystander
from benchmarks.server.subjects import Subject, ours

SCALE = 100
REPEATS = 15
IDLE_SECONDS = 40
"""Long enough for one of the server's rechecks."""
PING_SECONDS = 2
RELEASE_POLL_SECONDS = 4
FOLLOWING_SECONDS = 4.5
"""Long enough for the server to subscribe to the news of 5,000 friends."""


class Account:
    """Logged in, with a history of this `kind` and `scale`."""

    def __init__(self, subject: Subject, kind: str, scale: int) -> None:
        made = json.loads(subject.run_module("benchmarks.server.social_seed", kind, str(scale)))
        self.scale, self.room = scale, made.get("room")
        self._port, self._cookie, token = subject.port, made["cookie"], "t" * 32
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{subject.port}",
            headers={"Cookie": f"{self._cookie}; csrftoken={token}", "X-CSRFToken": token},
            trust_env=False,
            timeout=60,
        )

    @cached_property
    def cursors(self) -> list[str]:
        """After each of its friends."""
        friends = self.ask("/api/friends").json()["friends"]
        return [("playing:" if each["playing"] else "") + each["player"] for each in friends]

    def ask(self, path: str, method: str = "GET") -> httpx.Response:
        return self.http.request(method, path).raise_for_status()

    def connect(self, path: str) -> ClientConnection:
        url, headers = f"ws://127.0.0.1:{self._port}{path}", {"Cookie": self._cookie}
        return connect(url, additional_headers=headers, proxy=None, legacy=True)


Step = Callable[[Account], None]


async def friends_page() -> AsyncIterator[Ratio]:
    steps = {
        "The friends page": _load_friends,
        "The page on which those who are playing end": _load_last_playing,
        "The last friends page": _load_last_friends,
        "A page of the friends API": _ask_for_a_page,
    }
    async for ratio in _compare("circle", steps):
        yield ratio


async def friends_times() -> AsyncIterator[Ratio]:
    steps = {"A leaderboard of friends": _load_leaderboard, "The daily among friends": _load_daily}
    async for ratio in _compare("ranked", steps):
        yield ratio


async def room() -> AsyncIterator[Ratio]:
    steps = {
        "A room's page": _load_room,
        "A room's API answer": _ask_for_room,
        "A room's first socket message": _hear_room,
        "Starting a round": _start_round,
        "Ending a round": _end_round,
    }
    async for ratio in _compare("room", steps):
        yield ratio


async def idle_friends_page() -> AsyncIterator[Ratio]:
    """Against the page's old way: its lists, were they as short as now, fetched every 4 s."""
    with ours() as subject:
        account = Account(subject, "circle", SCALE)
        polled = len(account.ask("/friends/lists/").content) / RELEASE_POLL_SECONDS
        pushed = await asyncio.to_thread(_bytes_while_idle, account) / IDLE_SECONDS
    name = "Bytes to an idle page of 5,000 friends, to polling one page of them"
    yield Ratio(name, pushed, polled, "B/s", at_most=0.01)


async def many_friends() -> AsyncIterator[Ratio]:
    async for ratio in bystander.measure("5,000 friends are listed", _listing_friends):
        yield ratio


def _listing_friends(subject: Subject) -> Iterator[bystander.Disturbance]:
    account = Account(subject, "circle", SCALE)

    def visit() -> None:
        _load_friends(account)
        with account.connect("/ws/friends/") as socket:
            assert all(each["playing"] for each in json.loads(socket.recv(60))["friends"]["people"])
            friends = account.ask("/api/friends").json()["friends"]
            assert (len(friends), sum(bool(each["playing"]) for each in friends)) == (5000, 500)
            time.sleep(FOLLOWING_SECONDS)
        time.sleep(FOLLOWING_SECONDS)  # The server lets go of them as slowly.

    while True:
        yield visit


def _bytes_while_idle(account: Account) -> int:
    """After the first message. It pings as the page does."""
    received = 0
    with account.connect("/ws/friends/") as socket:
        assert len(json.loads(socket.recv(60))["friends"]["people"]) == 50
        for _ in range(IDLE_SECONDS // PING_SECONDS):
            time.sleep(PING_SECONDS)
            socket.send('{"type": "ping"}')
            while True:
                received += len(text := socket.recv(60))
                if json.loads(text)["type"] == "pong":
                    break
    return received


async def _compare(kind: str, steps: dict[str, Step]) -> AsyncIterator[Ratio]:
    """Two accounts on one server take the steps by turns."""
    for database in bystander.databases():
        with bystander.serving(database) as subject:
            accounts = Account(subject, kind, SCALE), Account(subject, kind, 1)
            taken: dict[tuple[str, Account], list[float]] = {}
            for _ in range(REPEATS):
                for account in accounts:
                    for name, step in steps.items():
                        began = time.perf_counter()
                        step(account)
                        spent = (time.perf_counter() - began) * 1000
                        taken.setdefault((name, account), []).append(spent)
        for name in steps:
            large, usual = (median(taken[name, account]) for account in accounts)
            title = f"{name} on {bystander.DATABASES[database]}, at {SCALE}x the usual history"
            yield Ratio(title, large, usual, "ms", at_most=2)


def _load_friends(account: Account) -> None:
    lists = account.ask("/friends/").text.partition("<template")[0]
    assert lists.count('id="invite-') == 50
    assert lists.count('id="watch-') == min(50, 5 * account.scale)


def _load_last_playing(account: Account) -> None:
    """It reads both parts of the list. The usual account has only one page."""
    lists = _friends_after(account, account.cursors[470] if account.scale > 1 else "")
    assert lists.count('id="watch-') == min(29, 5 * account.scale)


def _load_last_friends(account: Account) -> None:
    assert 'rel="next" href="/friends/#friends" hidden' in _friends_after(
        account, account.cursors[-51] if account.scale > 1 else ""
    )


def _friends_after(account: Account, cursor: str) -> str:
    query = urlencode({"friends_after": cursor})
    lists = account.ask(f"/friends/?{query}").text.partition("<template")[0]
    assert lists.count('id="invite-') == 50
    return lists


def _load_leaderboard(account: Account) -> None:
    assert account.ask("/leaderboards/expert/?friends=true").text.count("/replay/") == 50


def _load_daily(account: Account) -> None:
    assert account.ask("/api/daily?friends=true").json()["cleared"] == 50 * account.scale


def _ask_for_a_page(account: Account) -> None:
    friends = account.ask("/api/friends?limit=50").json()["friends"]
    assert sum(bool(each["playing"]) for each in friends) == min(50, 5 * account.scale)


def _load_room(account: Account) -> None:
    assert account.ask(f"/rooms/{account.room}/").text.count("data-friend=") == 50


def _ask_for_room(account: Account) -> None:
    assert account.ask(f"/api/rooms/{account.room}").json()["tally"]["played"] >= 20 * account.scale


def _hear_room(account: Account) -> None:
    with account.connect(f"/ws/rooms/{account.room}/") as socket:
        assert len(json.loads(socket.recv(60))["members"]) == 4


def _start_round(account: Account) -> None:
    assert not account.ask(f"/api/rooms/{account.room}/start", "POST").json()["round"]["is_over"]


def _end_round(account: Account) -> None:
    assert account.ask(f"/api/rooms/{account.room}/end", "POST").json()["round"]["is_over"]
