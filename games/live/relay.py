"""Brings the open tables up to date: from news when it comes, and from the database if not."""

from functools import partial

from games import access
from games.core import movelog, wire
from games.core.shapes import NextGame
from games.live import watchers
from games.live.shapes import Watchers
from games.live.table import Table, tables
from games.models import Game
from games.news.events import GameChanged, GameReplaced, MovesMade, WatchersChanged
from games.players.models import Player
from games.runtime import background
from games.runtime.chores import chore
from games.runtime.sockets import Client

POLL_SECONDS = 2
_GAMES_PER_QUERY = 10_000


def hear_moves(event: MovesMade) -> None:
    if table := tables.get(event.game_id):
        moves = [movelog.decode(row) for row in event.rows]
        table.submit(partial(table.hear, event.position, moves))


def hear_of_change(event: GameChanged) -> None:
    if table := tables.get(event.game_id):
        table.submit(table.catch_up)


@chore(every=POLL_SECONDS)
async def poll_open_tables() -> None:
    game_ids = list(tables)
    for start in range(0, len(game_ids), _GAMES_PER_QUERY):
        some = game_ids[start : start + _GAMES_PER_QUERY]
        heads = await background.database(movelog.heads, some)
        for game_id in some:
            table = tables.get(game_id)
            # A busy table finds out by itself, when it commits.
            if table and not table.backlog and table.is_behind(heads.get(game_id)):
                table.submit(partial(table.catch_up, even_if_unchanged=True))


def hear_of_next_game(event: GameReplaced) -> None:
    if table := tables.get(event.game_id):
        table.submit(partial(_point_to_next_game, table, event.next_id))


async def _point_to_next_game(table: Table, game_id: int) -> None:
    sockets = list(table.recipients.sockets)
    for socket, message in await background.database(_pointers, sockets, game_id):
        if socket in table.recipients.sockets:
            await socket.tell(message)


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
        message = Watchers(type="watchers", watchers=watchers.count(event.game_id))
        table.submit(partial(table.recipients.tell_all, message))
