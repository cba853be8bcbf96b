"""Fills a server's database: seed.py players COUNT | visitors COUNT | history GAMES."""

import json
import sys
from datetime import timedelta
from random import Random

import django

django.setup()

from django.contrib import auth  # noqa: E402
from django.contrib.auth.hashers import make_password  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.core import lifecycle  # noqa: E402
from games.engine.difficulty import PRESETS  # noqa: E402
from games.leaderboards import ranking  # noqa: E402
from games.models import Game, Seat  # noqa: E402
from games.players.models import Player  # noqa: E402
from tests.support.visitor import PASSWORD, unique_name  # noqa: E402

GAMES_PER_PLAYER = 50
WINS = ("beginner", "intermediate", "expert", "expert", "expert")
NO_GUESS_ONE_IN = 20


def accounts(count: int) -> list[Player]:
    password, names = make_password(PASSWORD), [unique_name("bot") for _ in range(count)]
    return Player.objects.bulk_create(
        Player(username=name, folded_name=name, password=password) for name in names
    )


def logged_in(player: Player) -> dict[str, str]:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return {"name": player.username, "cookie": f"sessionid={session.session_key}"}


def signed_in(player: Player) -> dict[str, str]:
    return {**logged_in(player), "socket": lifecycle.start(player, PRESETS["expert"]).socket_path}


def visitors(count: int) -> list[dict[str, str]]:
    """Accounts that are logged in, and have no game."""
    return [logged_in(player) for player in accounts(count)]


def players(count: int) -> list[dict[str, str]]:
    """Accounts that are logged in, each with an Expert game that has not started."""
    return [signed_in(player) for player in accounts(count)]


def history(games: int) -> list[dict[str, str]]:
    """Ended games on the classic boards, a tenth of them won. Returns the player ranked last."""
    random, now = Random(0), timezone.now()
    everyone = accounts(games // GAMES_PER_PLAYER)
    for place, player in enumerate(everyone):
        wins = [
            Game(
                owner=player,
                difficulty=board.key,
                rows=board.rows,
                cols=board.cols,
                mines=board.mines,
                no_guess=place % NO_GUESS_ONE_IN == 0,
                status="won",
                time_ms=400 * board.mines + 10 * place + number,
                bbbv=2 * board.mines,
                solved_bbbv=2 * board.mines,
                clicks=3 * board.mines,
                ended_at=now - timedelta(days=random.uniform(0, 30)),
            )
            for number, board in enumerate(map(PRESETS.__getitem__, WINS))
        ]
        for win in Game.objects.bulk_create(wins):
            ranking.record(win)
    _add_losses(GAMES_PER_PLAYER // len(WINS) - 1)
    assert Game.objects.ended().count() == games
    return [signed_in(everyone[-1])]


def _add_losses(per_win: int) -> None:
    """Copied in SQL: the ORM would take minutes over a million rows."""
    table, columns = Game._meta.db_table, [f.column for f in Game._meta.fields if f.name != "id"]
    names = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor:
        for copy in range(per_win):
            changed = {"code": f"code || '{copy}'", "status": "'lost'"}
            values = ", ".join(changed.get(c, connection.ops.quote_name(c)) for c in columns)
            cursor.execute(
                f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE status = 'won'"
            )
        cursor.execute(
            f"INSERT INTO {Seat._meta.db_table} (game_id, number, player_id)"
            f" SELECT id, 0, owner_id FROM {table} WHERE ended_at IS NOT NULL"
        )


if __name__ == "__main__":
    with transaction.atomic():
        made = {"players": players, "visitors": visitors, "history": history}[sys.argv[1]](
            int(sys.argv[2])
        )
    print(json.dumps(made))
