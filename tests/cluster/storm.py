"""Plays on two workers, PostgreSQL and Redis through a seeded schedule of faults, then audits."""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import psutil

from games.engine.layout import Layout
from games.engine.picture import picture
from games.engine.rules import fold
from games.engine.state import Action, Kind, State
from tests.cluster.clients import Player, Watcher
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.server import MANAGE, Server
from tests.support.services import Postgres, Redis, stack_environment
from tests.support.visitor import Visitor

FAULTS = ("kill_worker", "restart_redis", "restart_postgres", "cut_sockets")
PATIENCE = 90
BOARD = {"rows": 100, "cols": 100, "mines": 2000, "no_guess": False}


def schedule(count, seed):
    """Every kind of fault about as often, in an order that the seed fixes."""
    faults = [FAULTS[number % len(FAULTS)] for number in range(count)]
    Random(seed).shuffle(faults)
    return faults


def run(directory, faults, seed, *, command=MANAGE, progress=iter, patience=PATIENCE):
    """Returns the storm, whose `complaints` list everything that went wrong.

    `patience` is how many seconds to wait for each thing that should follow a fault.
    """
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        environment = stack_environment(postgres, redis)
        server = Server(directory, flags=["--workers", "2"], command=command, **environment)
        storm = Storm(stack.enter_context(server), postgres, redis, Random(seed))
        asyncio.run(storm.blow(progress(faults), patience))
    return storm


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "spawn_main" in " ".join(child.cmdline())]


class Storm:
    def __init__(self, server, postgres, redis, random):
        self.server, self.postgres, self.redis, self.random = server, postgres, redis, random
        self.games, self.players, self.watchers, self.complaints = [], [], [], []
        self.patience = PATIENCE
        for _ in range(2):  # Each solo game has two sockets racing on it.
            visitor = Visitor(server)
            self._seat([visitor, visitor], visitor.new_game(**BOARD))
        team = [Visitor(server) for _ in range(3)]
        self._seat(team, Party(*team, **BOARD).start()[0])
        self.clients = self.players + self.watchers

    def _seat(self, visitors, game):
        with visitors[0].join(game) as socket:
            socket.move("reveal", 99, 99)
        # Slower than the answer only when the server under test is the one that answers first.
        wait_until(lambda: self._log_of(game), what="the first move")
        layout = self.server.layout(game["id"])
        self.games.append(game)
        self.players += [Player(v, game, Random(self.random.random()), layout) for v in visitors]
        stranger = Visitor(self.server)
        self.watchers += [Watcher(stranger, game, Random(self.random.random())) for _ in range(4)]

    async def blow(self, faults, patience):
        listening = [asyncio.create_task(client.run()) for client in self.clients]
        clicking = [asyncio.create_task(player.click_forever()) for player in self.players]
        await self._expect_progress("at the start")
        await self._spread_over_both_workers()
        self.patience = patience
        for fault in faults:
            await getattr(self, fault)()
            await self._expect_progress(f"after {fault}")
        for task in clicking:
            task.cancel()
        await self._expect(lambda: not any(p.unanswered for p in self.players), "the last answers")
        for game in self.games:
            await self._audit(game)
        self.complaints += [complaint for client in self.clients for complaint in client.complaints]
        for task in listening:
            task.cancel()

    async def kill_worker(self):
        await self._expect(lambda: len(workers_of(self.server)) == 2, "two workers")
        self.random.choice(workers_of(self.server)).kill()

    async def restart_redis(self):
        await asyncio.to_thread(self.redis.stop)
        await self._expect_progress("without Redis")
        await asyncio.to_thread(self.redis.start)

    async def restart_postgres(self):
        outages = [player.outages for player in self.players]
        await asyncio.to_thread(self.postgres.stop)
        sent_before = [len(player.sent) for player in self.players]
        await self._expect(
            lambda: all(p.outages > n for p, n in zip(self.players, outages, strict=True)),
            "every player to be told of the outage",
        )
        for player, count in zip(self.players, sent_before, strict=True):
            if set(player.sent[count:]) & set(player.answered):
                self.complaints.append("a move was answered while the database was down")
        await asyncio.to_thread(self.postgres.start)

    async def cut_sockets(self):
        for player in self.random.sample(self.players, 4):
            player.cut_after_next_move = True
        await self._expect(lambda: not any(p.cut_after_next_move for p in self.players), "the cuts")

    async def _spread_over_both_workers(self):
        """The kernel picks the worker, so reconnect until every game is open on both."""
        while not all(self._is_on_both_workers(game) for game in self.games):
            self.random.choice(
                [c for c in self.watchers if c.connection]
            ).connection.transport.abort()
            await self._expect_progress("after a spectator moved")

    def _is_on_both_workers(self, game):
        connections = [c.connection for c in self.clients if c.game is game and c.connection]
        ports = {connection.local_address[1] for connection in connections}
        return all(
            any(each.raddr and each.raddr.port in ports for each in worker.net_connections())
            for worker in workers_of(self.server)
        )

    async def _expect_progress(self, when):
        goals = [len(player.answered) + 6 for player in self.players]
        await self._expect(
            lambda: all(len(p.answered) >= n for p, n in zip(self.players, goals, strict=True)),
            f"play to go on {when}",
        )

    async def _expect(self, condition, what, seconds=PATIENCE):
        deadline = time.monotonic() + min(seconds, self.patience)
        while not condition():
            if time.monotonic() > deadline:
                self.complaints.append(f"waited in vain for {what}")
                return
            await asyncio.sleep(0.05)

    def _log_of(self, game):
        return self.server.sql(
            "SELECT m.client_id, m.kind, m.cell, m.elapsed_ms, m.seat, m.seen FROM games_move m"
            " JOIN games_game g ON g.id = m.game_id WHERE g.code = ? ORDER BY m.position",
            game["id"],
        )

    async def _audit(self, game):
        log = self._log_of(game)
        logged = Counter(row[0] for row in log)
        players = [player for player in self.players if player.game is game]
        for player in players:
            sent = set(player.sent)
            if wrong := [move for move in player.answered if logged[move] != 1]:
                self.complaints.append(f"{len(wrong)} answered moves are not in the log once")
            elif [row[0] for row in log if row[0] in sent] != player.sent:
                self.complaints.append("one socket's moves were applied out of order")

        layout = Layout.from_lines(self.server.layout(game["id"]))
        cooperative = len({player.seat for player in players}) > 1
        start = State(layout.grid, BOARD["mines"], layout=layout, cooperative=cooperative)
        board = picture(fold(start, (Action(Kind(kind), *rest) for _, kind, *rest in log)))
        clients = [client for client in self.clients if client.game is game]
        await self._expect(
            lambda: all(client.board == board for client in clients),
            "every board to equal the fold of the log",
            seconds=20,
        )
