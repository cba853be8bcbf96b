"""Plays on two workers, PostgreSQL and Redis through a seeded schedule of faults, and audits.

Games grow past checkpoints, are packed in mid-play, end, are pruned and make way for new ones.
Beside them a room plays one series after another.
"""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack, suppress
from operator import attrgetter
from random import Random

import httpx
import psutil
import redis as redis_client

from games.engine.picture import picture
from games.engine.rules import fold
from tests.cluster import audit, series, series_audit
from tests.cluster.clients import LONGEST_PAUSE
from tests.cluster.match import Match
from tests.cluster.packer import KILLED, Packer
from tests.support.server import MANAGE, Server
from tests.support.services import Postgres, Redis, stack_environment

FAULTS = (
    *("kill_worker", "restart_redis", "restart_postgres", "cut_sockets"),
    *("delete_checkpoints", "pack_logs", "kill_packing", "leave_and_return"),
)
# A storm in which one of these never happened has proved nothing about it.
MUST_HAPPEN = (
    "answered moves",
    "checkpoints stored",
    "checkpoints deleted in mid-play",
    "packed values stored",
    "ended games packed by `prune`",
    "packings killed half done",
    "old ids resent",
    "SUBSCRIBE commands",
    "UNSUBSCRIBE commands",
    "games dropped by both workers and opened again",
    "series audited",
    "workers killed in a series' break",
    "database crashes in a series' break",
    "rounds of a series begun without Redis",
)
PATIENCE = 90
# In moves. Packing takes more than one transaction past 500, and more than one block past 1,000.
PACKED_IN_STEPS = 520
OLD_GAME = 1200
LONG_OUTAGE_EVERY = 4
# Waiting for a series' break takes seconds, so the rest strike wherever it happens to be.
AIMED_AT_A_BREAK_EVERY = 4


def schedule(count, seed):
    """Every kind of fault about as often, in an order that the seed fixes."""
    faults = [FAULTS[number % len(FAULTS)] for number in range(count)]
    Random(seed).shuffle(faults)
    return faults


def run(
    directory, faults, seed, *, command=MANAGE, progress=iter, patience=PATIENCE, with_series=True
):
    """Returns the storm, whose `complaints` list everything that went wrong.

    `patience` is how many seconds to wait for each thing that should follow a fault.
    """
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        environment = stack_environment(postgres, redis)
        server = Server(directory, flags=["--workers", "2"], command=command, **environment)
        packer = stack.enter_context(Packer(server))
        storm = Storm(stack.enter_context(server), postgres, redis, packer, Random(seed))
        asyncio.run(storm.blow(progress(faults), patience, with_series=with_series))
    return storm


def workers_of(server):
    workers = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):  # A zombie is one too.
            if "spawn_main" in " ".join(child.cmdline()):
                workers.append(child)
    return workers


class Storm:
    def __init__(self, server, postgres, redis, packer, random):
        self.server, self.postgres, self.redis, self.packer = server, postgres, redis, packer
        self.random, self.patience = random, PATIENCE
        self.matches, self.complaints = [], []
        self.happened = Counter(dict.fromkeys(MUST_HAPPEN, 0))
        self.seconds = Counter()
        """By kind of fault, until play had gone on."""
        self._fault = "the start"
        self._club, self._strikes = None, Counter()

    @property
    def players(self):
        return [player for match in self.matches for player in match.players]

    async def blow(self, faults, patience, *, with_series):
        self.server.sql(audit.KEEP_HISTORY)
        for is_team in False, False, True:
            await self._add_match(is_team=is_team)
        if with_series:
            self._club = await asyncio.to_thread(series.Club, self.server, self.random.random())
            self._club.begin()
        await self._expect_progress()
        for match in self.matches:
            await self._spread_over_both_workers(match)
        self.patience = patience
        for number, fault in enumerate(faults, 1):
            self._fault, began = f"fault {number}, {fault}", time.monotonic()
            await getattr(self, fault)()
            await self._expect_progress()
            self.seconds[fault] += time.monotonic() - began
        self._fault = "the end"
        if self._club:
            self._club.play_no_more()
        for match in list(self.matches):
            await self._retire(match)
        if self._club:
            await self._audit_series()
        self._count_subscriptions()
        self.complaints += [f"no {what}" for what in MUST_HAPPEN if not self.happened[what]]

    # The faults

    async def kill_worker(self):
        await self._expect(lambda: len(workers_of(self.server)) == 2, "two workers")
        self.happened["workers killed in a series' break"] += await self._aim("worker")
        self.random.choice(workers_of(self.server)).kill()

    async def restart_redis(self):
        is_aimed = await self._aim("redis")
        self._count_subscriptions()
        await asyncio.to_thread(self.redis.stop)
        if is_aimed:
            begun = self._club.rounds_begun()
            if await self._expect(lambda: self._club.rounds_begun() > begun, "the next round"):
                self.happened["rounds of a series begun without Redis"] += 1
        await self._expect_progress()
        await asyncio.to_thread(self.redis.start)

    async def restart_postgres(self):
        self.happened["database crashes in a series' break"] += await self._aim("postgres")
        outages = [player.outages for player in self.players]
        await asyncio.to_thread(self.postgres.stop)
        sent_before = [len(player.sent) for player in self.players]
        # The last to be told has waited seconds for a connection, so most outages end sooner.
        is_long = self.happened["database outages"] % LONG_OUTAGE_EVERY == 0
        self.happened["database outages"] += 1
        enough = all if is_long else any
        await self._expect(
            lambda: enough(p.outages > n for p, n in zip(self.players, outages, strict=True)),
            "players to be told of the outage",
        )
        for player, count in zip(self.players, sent_before, strict=True):
            if set(list(player.sent)[count:]) & set(player.answered):
                self._complain("a move was answered while the database was down")
        await asyncio.to_thread(self.postgres.start)

    async def cut_sockets(self):
        for player in self.random.sample(self.players, 4):
            player.cut_after_next_move = True
        await self._expect(lambda: not any(p.cut_after_next_move for p in self.players), "the cuts")

    async def delete_checkpoints(self):
        match = await self._grown(self.random.choice(self.matches), to=120)
        deleted = await self._sql(
            "DELETE FROM games_checkpoint WHERE game_id = ANY(?) RETURNING game_id",
            [each.pk for each in self.matches],
        )
        self.happened["checkpoints deleted in mid-play"] += len(deleted)
        await self._reopen(match)

    async def pack_logs(self):
        """One game in mid-play, and the oldest at its end if it has come to that."""
        await self._pack(self.random.choice(self.matches))
        oldest = max(self.matches, key=attrgetter("answered"))
        if oldest.answered > OLD_GAME or not self.happened["ended games packed by `prune`"]:
            await self._end(oldest)
            await self._pack(oldest, by_pruning=True)
            await self._replace(oldest)

    async def kill_packing(self):
        oldest = await self._grown(max(self.matches, key=attrgetter("answered")), PACKED_IN_STEPS)
        # Killed in its first transaction it leaves nothing, and in a later one, both forms.
        killed_at = self.random.choice([1, 2]) if self.happened["packings killed half done"] else 2
        if oldest.answered > OLD_GAME:
            await self._end(oldest)
            await self._pack(oldest, by_pruning=True, killed_at=killed_at)
            await self._pack(oldest, by_pruning=True)
            await self._replace(oldest)
        else:
            await self._pack(oldest, killed_at=killed_at)

    async def leave_and_return(self):
        """A game's sockets leave one worker and then the other, and each must unsubscribe."""
        match = self.random.choice(self.matches)
        await self._spread_over_both_workers(match)
        await self._expect_followers(match, 2)
        first, second = self.random.sample(self._clients_by_worker(match), 2)
        for leaving, followers in (first, 1), (second, 0):
            for client in leaving:
                client.leave()
            await self._expect_followers(match, followers)
        for client in match.clients:
            client.come_back()
        await self._spread_over_both_workers(match)
        if await self._expect_followers(match, 2):
            self.happened["games dropped by both workers and opened again"] += 1

    # Their parts

    async def _add_match(self, *, is_team):
        await self._expect(self._is_healthy, "the server to be healthy")
        match = await asyncio.to_thread(Match, self.server, self.random.random(), is_team=is_team)
        match.begin()
        self.matches.append(match)

    async def _aim(self, target):
        """Whether it has waited for a break, so that a round falls due in the fault's wake."""
        self._strikes[target] += 1
        if self._club is None or self._strikes[target] % AIMED_AT_A_BREAK_EVERY != 1:
            return False
        return await self._expect(self._club.is_in_a_break, "a series' break")

    async def _audit_series(self):
        club = self._club
        await self._expect(lambda: club.is_over, "a series to finish")
        await club.close()
        self.complaints += [each for racer in club.racers for each in racer.complaints]
        for event in club.ended:
            stored = await asyncio.to_thread(series_audit.Stored.read, self.server, event["number"])
            found = series_audit.complaints(stored, event, club.racers, planned=series.ROUNDS)
            self.complaints += [f"{each} (series {event['number']})" for each in found]
            self.happened["series audited"] += 1
            self.happened["rounds of a series"] += len(stored.rounds)

    async def _grown(self, match, to):
        for player in match.players:
            player.longest_pause = LONGEST_PAUSE / 20
        await self._expect(lambda: match.answered >= to, f"a game to reach {to} moves")
        for player in match.players:
            player.longest_pause = LONGEST_PAUSE
        return match

    async def _end(self, match):
        """Long enough ago for `prune` to pack it. Its sockets stay."""
        match.stop_clicking()
        await self._expect(lambda: match.is_settled, "the last answers")
        await match.players[0].hit_a_mine()
        await self._expect(lambda: match.is_settled, "the game to end")
        statement = "UPDATE games_game SET ended_at = ended_at - interval '1 day' WHERE id = ?"
        await self._sql(statement, match.pk)

    async def _pack(self, match, *, by_pruning=False, killed_at=None):
        """Old ids are resent meanwhile, and again to tables that have had to read them back."""
        game_id = None if by_pruning else match.pk
        packing = asyncio.to_thread(self.packer.pack, game_id, killed_at=killed_at)
        code, _ = await asyncio.gather(packing, self._repeat_old_moves(match))
        # A worker that has just started prunes too, and may have left nothing to be killed in.
        if code != (KILLED if killed_at else 0) and not (by_pruning and code == 0):
            self._complain(f"packing ended with the code {code}")
        if code == KILLED:
            [(is_half_done,)] = await self._sql(
                "SELECT EXISTS (SELECT FROM games_move m JOIN games_packedlog p USING (game_id)"
                " WHERE game_id = ? AND m.position < p.length)",
                match.pk,
            )
            self.happened["packings killed"] += 1
            self.happened["packings killed half done"] += is_half_done
        await self._reopen(match)

    async def _reopen(self, match):
        """With no socket left, its tables go, and all that they remember."""
        for client in match.clients:
            client.leave()
        await self._expect(lambda: not any(c.connection for c in match.clients), "all to leave")
        await self._expect_followers(match, 0)
        for client in match.clients:
            client.come_back()
        await self._repeat_old_moves(match)
        await self._expect(lambda: all(c.connection for c in match.clients), "all to come back")

    async def _repeat_old_moves(self, match):
        for player in match.players:
            await player.repeat_old_moves()
        await self._expect(lambda: not any(p.repeated for p in match.players), "old ids' answers")

    async def _replace(self, match):
        stored = await self._retire(match)
        if stored.rows:
            self._complain("`prune` left an ended game's rows")
        else:
            self.happened["ended games packed by `prune`"] += 1
        await self._add_match(is_team=match.is_team)

    async def _retire(self, match):
        match.stop_clicking()
        await self._expect(lambda: match.is_settled, "the last answers")
        stored = await asyncio.to_thread(audit.Stored.read, self.server, match.pk)
        for complaint in audit.complaints(stored, match.start, match.players):
            self._complain(complaint)
        board = picture(fold(match.start, (move.action for move in stored.log.values())))
        await self._expect(
            lambda: all(client.board == board for client in match.clients),
            "every board to equal the fold of the log",
            seconds=20,
        )
        await match.close()
        self.matches.remove(match)
        self.complaints += [each for client in match.clients for each in client.complaints]
        self.happened["games"] += 1
        self.happened["answered moves"] += match.answered
        self.happened["checkpoints stored"] += len(stored.checkpoints)
        self.happened["packed values stored"] += len(stored.packs)
        self.happened["old ids resent"] += sum(p.repeats_acknowledged for p in match.players)
        return stored

    async def _spread_over_both_workers(self, match):
        """The kernel picks the worker, so reconnect until the game is open on both."""

        def is_spread():
            if not all(client.connection for client in match.clients):
                return False
            groups = self._clients_by_worker(match)
            if sum(map(len, groups)) < len(match.clients):
                return False
            if len(groups) == 2 and all(groups):
                return True
            self.random.choice(match.watchers).connection.transport.abort()
            return False

        await self._expect(is_spread, "a game to be open on both workers")

    def _clients_by_worker(self, match):
        by_port = {c.connection.local_address[1]: c for c in match.clients if c.connection}
        groups = []
        for worker in workers_of(self.server):
            ports = {each.raddr.port for each in worker.net_connections("tcp") if each.raddr}
            groups.append([client for port, client in by_port.items() if port in ports])
        return groups

    async def _expect_followers(self, match, count):
        with redis_client.Redis.from_url(self.redis.url) as client:

            def followers():
                channels = client.pubsub_channels(f"*:game:{match.pk}")
                return sum(each for _, each in client.pubsub_numsub(*channels))

            return await self._expect(lambda: followers() == count, f"{count} to follow a game")

    def _count_subscriptions(self):
        """By Redis's own figures, which go when it does."""
        with redis_client.Redis.from_url(self.redis.url) as client:
            commands = client.info("commandstats")
        for name in "subscribe", "unsubscribe":
            calls = commands.get(f"cmdstat_{name}", {}).get("calls", 0)
            self.happened[f"{name.upper()} commands"] += calls

    def _is_healthy(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.server.url}/healthz", trust_env=False, verify=False).is_success

    async def _sql(self, statement, *values):
        return await asyncio.to_thread(self.server.sql, statement, *values)

    async def _expect_progress(self):
        goals = [len(player.answered) + 6 for player in self.players]

        def stuck():
            return [p for p, n in zip(self.players, goals, strict=True) if len(p.answered) < n]

        if not await self._expect(lambda: not stuck(), "play to go on"):
            for player in stuck():
                where = "connected" if player.connection else "not connected"
                self._complain(
                    f"a player is {where}, with {len(player.unanswered)} moves unanswered"
                )

    async def _expect(self, condition, what, seconds=PATIENCE):
        deadline = time.monotonic() + min(seconds, self.patience)
        while not condition():
            if time.monotonic() > deadline:
                self._complain(f"waited in vain for {what}")
                return False
            await asyncio.sleep(0.02)
        return True

    def _complain(self, complaint):
        self.complaints.append(f"{complaint} ({self._fault})")
