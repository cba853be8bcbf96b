"""Brings the open tables up to date: from news when it comes, and from the database if not."""

from functools import partial
from typing import Any

from games import access, news
from games.core import lifecycle, movelog, wire
from games.live import watchers
from games.live.table import MOVES, Table, tables
from games.models import Game
from games.models.game import GAMES_CHANGED
from games.players.models import Player
from games.runtime import background
from games.runtime.sockets import Socket

POLL_SECONDS = 2
_GAMES_PER_QUERY = 10_000


@news.listener(MOVES)
def _hear_moves(payload: list[Any]) -> None:
    game_id, position, rows = payload
    if table := tables.get(game_id):
        table.submit(partial(table.hear, position, [movelog.decode(row) for row in rows]))


@news.listener(GAMES_CHANGED)
def _hear_of_changes(game_ids: list[int]) -> None:
    for game_id in game_ids:
        if table := tables.get(game_id):
            table.submit(table.catch_up)


@background.every(POLL_SECONDS)
async def _poll_open_tables() -> None:
    game_ids = list(tables)
    for start in range(0, len(game_ids), _GAMES_PER_QUERY):
        some = game_ids[start : start + _GAMES_PER_QUERY]
        heads = await background.database(movelog.heads, some)
        for game_id in some:
            table = tables.get(game_id)
            # A busy table finds out by itself, when it commits.
            if table and not table.backlog and table.is_behind(heads.get(game_id)):
                table.submit(partial(table.catch_up, even_if_unchanged=True))


@news.listener(lifecycle.NEXT_GAME)
def _hear_of_next_game(payload: list[int]) -> None:
    old_id, new_id = payload
    if table := tables.get(old_id):
        table.submit(partial(_point_to_next_game, table, new_id))


async def _point_to_next_game(table: Table, game_id: int) -> None:
    sockets = list(table.recipients.sockets)
    for socket, message in await background.database(_invitations, sockets, game_id):
        if socket in table.recipients.sockets:
            await socket.tell(message)


def _invitations(
    sockets: list[Socket[Any]], game_id: int
) -> list[tuple[Socket[Any], wire.Message]]:
    game = Game.objects.with_seats().filter(pk=game_id).first()
    if game is None:
        return []
    players = Player.objects.in_bulk({socket.player_id for socket in sockets})
    allowed = access.Access(players.values(), [game])
    message = wire.next_game(game)
    return [(s, message) for s in sockets if allowed.role(players.get(s.player_id), game)]


def _tell_watcher_count(game_id: int) -> None:
    if table := tables.get(game_id):
        message = {"type": "watchers", "watchers": watchers.count(game_id)}
        table.submit(partial(table.recipients.tell_all, message))


watchers.on_change.append(_tell_watcher_count)
