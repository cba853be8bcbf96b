"""One game of the storm, with its players and spectators."""

import asyncio
from random import Random

from games.engine.layout import Layout
from games.engine.state import State
from tests.cluster.clients import Player, Watcher
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import Visitor

BOARD = {"rows": 100, "cols": 100, "mines": 2000, "no_guess": False}


class Match:
    """A co-op game of three, or a solo game that two sockets race on. Make it on a thread."""

    def __init__(self, server, seed, *, is_team):
        self.is_team = is_team
        if is_team:
            visitors = [Visitor(server) for _ in range(3)]
            self.game = Party(*visitors, lives=1, **BOARD).start()[0]
        else:
            visitors = [Visitor(server)] * 2
            self.game = visitors[0].new_game(**BOARD)
        with visitors[0].join(self.game) as socket:
            socket.move("reveal", 99, 99)
        dealt = "SELECT id FROM games_game WHERE code = ? AND length > 0"
        # Slower than the answer only when the server under test is the one that answers first.
        wait_until(lambda: server.sql(dealt, self.game["id"]), what="the first move")
        [(self.pk,)] = server.sql(dealt, self.game["id"])
        lines = server.layout(self.game["id"])
        layout = Layout.from_lines(lines)
        self.start = State(layout.grid, BOARD["mines"], layout=layout, cooperative=is_team)

        random, stranger = Random(seed), Visitor(server)
        self.players = [Player(v, self.game, Random(random.random()), lines) for v in visitors]
        self.watchers = [Watcher(stranger, self.game, Random(random.random())) for _ in range(4)]
        self.clients = self.players + self.watchers
        for visitor in *visitors, stranger:
            visitor.http.close()

    @property
    def answered(self):
        return sum(len(player.answered) for player in self.players)

    @property
    def is_settled(self):
        return not any(player.unanswered or player.repeated for player in self.players)

    def begin(self):
        self._listening = [asyncio.create_task(client.run()) for client in self.clients]
        self._clicking = [asyncio.create_task(player.click_forever()) for player in self.players]

    def stop_clicking(self):
        for task in self._clicking:
            task.cancel()

    async def close(self):
        for client in self.clients:
            client.leave()
        tasks = self._clicking + self._listening
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
