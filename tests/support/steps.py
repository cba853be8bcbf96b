"""What a visitor does and reads, through Django's test client, and the games they need."""

import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from games.core import lifecycle
from games.engine import dealing
from games.engine.difficulty import preset
from games.engine.grid import first
from games.engine.state import Action, Kind
from games.leaderboards.reading import Leaderboard
from games.models import Game, Seat, SharedLayout
from games.players.identity import GUEST_KEY
from games.players.models import Friendship, Player
from tests.support.games import play
from tests.support.visitor import PASSWORD


def sign_up(client, name, **fields):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", form)


def log_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"username": name, "password": password})


def as_guest(client):
    client.put("/api/preferences", {}, content_type="application/json")
    return Player.objects.get(pk=client.session[GUEST_KEY])


def client_of(player):
    client = Client()
    if player:
        client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return client


def befriend(one, other):
    Friendship.objects.create(sender=one, receiver=other, accepted_at=one.date_joined)


def stored_games(player, count=1, **fields):
    """Ended games with no moves, for tests that need many or need them long ago."""
    fields = {
        **{"difficulty": "beginner", "rows": 9, "cols": 9, "mines": 10, "length": 1},
        **{"status": "won", "ended_at": timezone.now(), "time_ms": 10_000},
        **{"bbbv": 20, "solved_bbbv": 20, "clicks": 40, **fields},
    }
    games = Game.objects.bulk_create(Game(owner=player, **fields) for _ in range(count))
    Seat.objects.bulk_create(Seat(game=game, player=player) for game in games)
    return games


def on_shared_layout(player, mode, *, sealed=True):
    """A racer's game, or a try at the daily board, lost on its second click."""
    board = preset("beginner")
    layout = dealing.deal(board, 0)
    shared = SharedLayout.objects.create(
        mines=layout.to_bytes(),
        opening=0,
        sealed_until=timezone.now() + timedelta(hours=1 if sealed else -1),
        open_to_finishers=mode == "daily",
    )
    game = lifecycle.create(board, [player], mode=mode, shared_layout=shared)
    return play(game, Action(Kind.REVEAL, first(layout.mines), 1000))


def leaders(difficulty="beginner", **selection):
    lines = Leaderboard(difficulty, **selection).top(None)
    return [(line.player.username, line.game.time_ms) for line in lines]


def rows_of(html):
    """The text of each cell in the body of a page's last table."""
    body = html.rpartition("<tbody>")[2].partition("</tbody>")[0]
    return [
        [
            " ".join(strip_tags(cell).split())
            for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S)
        ]
        for row in re.findall(r"<tr\b.*?</tr>", body, re.S)
    ]
