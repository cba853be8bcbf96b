"""Gives a player of a running server a long history: `lengthen`, which runs this as a program.

Ten Beginner games are played, three of them won, and then copied in SQL with their moves.
"""

import json
import subprocess
import sys
import time

from tests.support.server import ROOT

_MODELS = 10
_WON = (0, 1, 4)
# On SQLite the server waits for each transaction, and its health check waits only so long.
_GAMES_AT_ONCE = 10_000
_REST_SECONDS = 0.2


def lengthen(server, name, games, *, days=730, visibility="", friends=0):
    """They end at even steps over so many `days`. With no `visibility`, each has its share."""
    asked = json.dumps([name, games, days, visibility, friends])
    subprocess.run([sys.executable, "-m", __name__, asked], env=server.env, cwd=ROOT, check=True)


def _fill(name, games, days, visibility, friends):
    from django.db import connection, transaction

    from games.leaderboards import ranking
    from games.models import Game
    from games.players.models import Player
    from tests.support.games import lost, won

    player = Player.objects.get(username=name)
    with transaction.atomic():
        models = [(won if n in _WON else lost)(player, 20_000).pk for n in range(_MODELS)]
        Game.objects.filter(pk__in=models).update(review_due_at=None)
    for first in range(1, games + 1, _GAMES_AT_ONCE):
        numbers = range(first, min(first + _GAMES_AT_ONCE, games + 1))
        with transaction.atomic(), connection.cursor() as cursor:
            _copy(cursor, player.pk, models, numbers, games, days, visibility)
        time.sleep(_REST_SECONDS)
    with transaction.atomic(), connection.cursor() as cursor:
        Game.objects.filter(pk__in=models).delete()
        _befriend(player, friends)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # As it would have done by itself, over the years.
    ranking.rebuild(player.pk)


def _copy(cursor, player_id, models, numbers, games, days, visibility):
    from games.models import Game

    ago = f"(600 + ({games} - n) * {days * 86400 / games})"
    moment = {
        "sqlite": f"datetime('now', -{ago} || ' seconds')",
        "postgresql": f"now() - {ago} * interval '1 second'",
    }[cursor.db.vendor]
    mixed = "CASE n % 7 WHEN 0 THEN 'private' WHEN 1 THEN 'friends' ELSE 'public' END"
    changed = {
        **dict.fromkeys(["created_at", "last_move_at", "ended_at"], moment),
        "code": f"'p{player_id}g' || n",
        "visibility": f"'{visibility}'" if visibility else mixed,
        "time_ms": "10000 + n * 7919 % 30011",
        "clock_zero_ms": "model.id",  # An ended game has no use for it, and the moves do.
    }
    columns = [field.column for field in Game._meta.fields if not field.primary_key]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'model."{column}"') for column in columns)
    choice = " ".join(f"WHEN {number} THEN {pk}" for number, pk in enumerate(models))
    copies = f"copy.owner_id = {player_id} AND copy.id > {Game.objects.latest('pk').pk}"
    move = "position, elapsed_ms, seen, seat, cell, kind, client_id"
    for statement in (
        f"WITH RECURSIVE numbers(n) AS (SELECT {numbers[0]} UNION ALL SELECT n + 1 FROM numbers"
        f" WHERE n < {numbers[-1]}) INSERT INTO games_game ({names}) SELECT {values} FROM numbers"
        f" JOIN games_game model ON model.id = CASE n % {_MODELS} {choice} END ORDER BY n",
        "INSERT INTO games_seat (game_id, number, player_id, is_alone)"
        f" SELECT id, 0, owner_id, TRUE FROM games_game copy WHERE {copies} ORDER BY id",
        f"INSERT INTO games_move (game_id, {move}) SELECT copy.id, {move} FROM games_game copy"
        f" JOIN games_move ON game_id = copy.clock_zero_ms WHERE {copies}"
        " ORDER BY copy.id, position",
    ):
        cursor.execute(statement)


def _befriend(player, count):
    from games.players.models import Friendship, Player

    names = [f"friend{player.pk}-{number}" for number in range(count)]
    others = Player.objects.bulk_create(Player(username=name, folded_name=name) for name in names)
    Friendship.objects.bulk_create(
        Friendship(sender=other, receiver=player, accepted_at=player.date_joined)
        for other in others
    )


if __name__ == "__main__":
    import django

    django.setup()
    _fill(*json.loads(sys.argv[1]))
