"""Brings the open tables up to date: from news when it comes, and from the database if not."""

from collections.abc import AsyncIterator
from functools import partial

from games import access, news
from games.core import movelog, wire
from games.core.movelog import Head
from games.core.shapes import NextGame
from games.live import watchers
from games.live.shapes import Watchers
from games.live.table import Table, tables
from games.models import Game
from games.news.events import (
    AccessChanged,
    CursorMoved,
    Followed,
    GameChanged,
    GameReplaced,
    MovesMade,
    WatchersChanged,
)
from games.players.models import Player
from games.runtime import background, spare_time
from games.runtime.chores import chore
from games.runtime.drain import Drain
from games.runtime.sockets import Client

POLL_SECONDS = 2
# However fast tables open, they cost a process at most one more query in this time.
GAP_REST_SECONDS = 0.05
_GAMES_PER_QUERY = 10_000
_SOCKETS_PER_QUERY = 100


def hear_moves(event: MovesMade) -> None:
    if table := tables.get(event.game_id):
        table.submit_news(event.position, [movelog.decode(row) for row in event.rows])


def hear_of_change(event: GameChanged) -> None:
    if table := tables.get(event.game_id):
        table.submit(table.catch_up)


def hear_of_cursor(event: CursorMoved) -> None:
    # A table that has no socket yet may have no ledger either.
    if (table := tables.get(event.game_id)) and table.recipients.sockets:
        point = None if event.row is None or event.col is None else (event.row, event.col)
        table.recipients.move_cursor(table.ledger, point, None)


class _Gaps(Drain):
    """Games whose news may have been missed. Those that gather are checked in one query."""

    rest_seconds = GAP_REST_SECONDS

    def __init__(self) -> None:
        super().__init__()
        self._game_ids: set[int] = set()

    def add(self, game_ids: set[int]) -> None:
        if game_ids:
            self._game_ids |= game_ids
            self.wake()

    async def step(self) -> bool:
        game_ids, self._game_ids = self._game_ids, set()
        async for table, head in _with_heads([pk for pk in game_ids if pk in tables]):
            # In its turn, as by then it has been loaded and knows of its own commits.
            table.submit(partial(_close_gap, table, head))
        return False


_gaps = _Gaps()


def hear_of_following(event: Followed) -> None:
    _gaps.add(event.ids("game"))


async def _close_gap(table: Table, head: Head | None) -> None:
    if table.is_behind(head):
        news.send_here(AccessChanged(table.game_id))
        await table.catch_up(even_if_unchanged=True)


@chore(every=POLL_SECONDS)
async def poll_open_tables() -> None:
    async for table, head in _with_heads(list(tables)):
        # A busy table finds out by itself, when it commits.
        if not table.backlog and table.is_behind(head):
            table.submit(partial(table.catch_up, even_if_unchanged=True))


async def _with_heads(game_ids: list[int]) -> AsyncIterator[tuple[Table, Head | None]]:
    for start in range(0, len(game_ids), _GAMES_PER_QUERY):
        some = game_ids[start : start + _GAMES_PER_QUERY]
        heads = await background.database(movelog.heads, some)
        for game_id in some:
            if table := tables.get(game_id):
                yield table, heads.get(game_id)


def hear_of_next_game(event: GameReplaced) -> None:
    if table := tables.get(event.game_id):
        table.submit(partial(_point_to_next_game, table, event.next_id))


async def _point_to_next_game(table: Table, game_id: int) -> None:
    recipients = table.recipients
    sockets = [*recipients.players, *table.spectators]
    for start in range(0, len(sockets), _SOCKETS_PER_QUERY):
        some = sockets[start : start + _SOCKETS_PER_QUERY]
        for socket, message in await background.database(_pointers, some, game_id):
            await spare_time.wait()
            if socket in recipients.sockets:
                await recipients.tell(socket, message)


def _pointers(sockets: list[Client], game_id: int) -> list[tuple[Client, NextGame]]:
    game = Game.objects.with_seats().filter(pk=game_id).first()
    if game is None:
        return []
    players = Player.objects.in_bulk({socket.player_id for socket in sockets})
    allowed = access.Access(players.values(), [game])
    message = wire.next_game(game)
    return [(s, message) for s in sockets if allowed.role(players.get(s.player_id), game)]


def hear_of_watchers(event: WatchersChanged) -> None:
    if table := tables.get(event.game_id):
        table.submit(partial(_tell_count, table))


async def _tell_count(table: Table) -> None:
    count = watchers.count(table.game_id)
    await table.recipients.tell_all(Watchers(type="watchers", watchers=count))
