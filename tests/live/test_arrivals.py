"""Looking up the sockets that arrive together, and opening their games together."""

import asyncio

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.core import lifecycle
from games.engine.difficulty import custom
from games.engine.state import Action, Kind
from games.errors import Refusal
from games.live import arrivals, loading, revocation
from games.live.consumer import GameConsumer
from games.models import Game, Move
from games.news.events import AccessChanged, PlayerChanged
from games.players.models import Block, Friendship, Player
from games.runtime import background
from games.runtime.sockets import READ_IN_SPARE_TIME
from tests.live.scene import LAYOUT, NUMBER
from tests.support.games import play, reloaded

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def _on_this_thread(monkeypatch):
    """Where queries can be counted."""

    async def database(function, *args):
        return await sync_to_async(function)(*args)

    monkeypatch.setattr(background, "database", database)


def socket_of(player):
    socket, client = GameConsumer(), Client()
    socket.scope = {"headers": []}
    if player:
        client.force_login(player, "django.contrib.auth.backends.ModelBackend")
        socket.scope["headers"] = [(b"cookie", f"sessionid={client.session.session_key}".encode())]
    return socket


def under_way(player, visibility="public"):
    game = reloaded(lifecycle.create(custom(5, 5, 3), [player], layout=LAYOUT.to_bytes()))
    play(game, Action(Kind.REVEAL, NUMBER))
    Game.objects.filter(pk=game.pk).update(visibility=visibility)
    return reloaded(game)


@async_to_sync
async def together(coroutines):
    return await asyncio.gather(*coroutines, return_exceptions=True)


def test_each_of_a_batch_gets_its_own_answer(ada):
    friend, stranger, blocked = (Player.objects.create(username=name) for name in "fsb")
    Friendship.objects.create(sender=friend, receiver=ada, accepted_at=ada.date_joined)
    Friendship.objects.create(sender=friend, receiver=stranger, accepted_at=ada.date_joined)
    Block.objects.create(blocker=ada, blocked=blocked)
    games = [under_way(ada, visibility) for visibility in ("public", "friends", "private")]
    seen_by = {ada: games, friend: games[:2], stranger: games[:1], None: games[:1], blocked: []}
    codes = [*(game.code for game in games), "missing", "nul\0"]
    asked = [(viewer, socket_of(viewer), code) for viewer in seen_by for code in codes]

    answers = together([arrivals.admit(socket, code) for _, socket, code in asked])

    for (viewer, socket, code), answer in zip(asked, answers, strict=True):
        assert socket.username == (viewer and viewer.username)
        if code in [game.code for game in seen_by[viewer]]:
            assert answer.code == code
        else:
            assert (type(answer), answer.code) == (Refusal, "not_found")


@pytest.mark.usefixtures("_on_this_thread")
def test_twenty_players_come_back_for_the_queries_of_one():
    def queries(names):
        players = [Player.objects.create(username=name) for name in names]
        asked = [(socket_of(player), under_way(player).code) for player in players]
        with CaptureQueriesContext(connection) as made:
            games = together([arrivals.admit(*each) for each in asked])
            ledgers = together(map(loading.ledger_of, games))
        assert [(each.game.owner, each.state.seq) for each in ledgers] == [(p, 1) for p in players]
        return len(made)

    assert 0 < queries(["alone"]) == queries([f"p{number}" for number in range(20)])


def test_a_damaged_log_is_refused_and_the_others_open(ada):
    sound, damaged = under_way(ada), under_way(ada)
    Move.objects.filter(game=damaged).delete()

    refusal, ledger = together(map(loading.ledger_of, [damaged, sound]))

    assert (refusal.code, ledger.state.seq) == ("damaged_log", 1)


@pytest.mark.parametrize("what_changes", ["game", "player"])
def test_access_that_ends_during_the_lookup_is_not_granted(ada, what_changes, monkeypatch):
    game, viewer = under_way(ada), Player.objects.create(username="viewer")
    socket = socket_of(viewer)

    async def database(function, *args):
        found = await sync_to_async(function)(*args)
        if what_changes == "game":
            await Game.objects.aupdate(visibility="private")
            revocation.hear_of_access(AccessChanged(game.pk))
        else:
            await Block.objects.aget_or_create(blocker=ada, blocked=viewer)
            revocation.hear_of_player(PlayerChanged(viewer.pk))
        return found

    monkeypatch.setattr(background, "database", database)

    [answer] = together([arrivals.admit(socket, game.code)])

    assert isinstance(answer, Refusal)


def test_a_player_who_logs_out_during_the_lookup_comes_in_as_nobody(ada, monkeypatch):
    game, socket = under_way(ada), socket_of(ada)

    async def database(function, *args):
        found = await sync_to_async(function)(*args)
        if (await Session.objects.all().adelete())[0]:
            revocation.hear_of_player(PlayerChanged(ada.pk))
        return found

    monkeypatch.setattr(background, "database", database)

    assert together([arrivals.admit(socket, game.code)]) == [game]
    assert (socket.player_id, socket.username) == (None, None)


@pytest.mark.parametrize("is_player", [True, False])
@pytest.mark.parametrize("extensions", [[READ_IN_SPARE_TIME], []])
async def test_only_a_spectator_asks_to_be_read_in_spare_time_and_only_where_it_can_be(
    scene, ada, is_player, extensions
):
    game = await sync_to_async(under_way)(ada)
    scope = (await sync_to_async(socket_of)(ada if is_player else None)).scope
    scope |= {"url_route": {"kwargs": {"code": game.code}}, "extensions": extensions}
    line, sent = ApplicationCommunicator(GameConsumer.as_asgi(), scope), []

    await line.send_input({"type": "websocket.connect"})
    while "websocket.send" not in sent:
        sent.append((await line.receive_output(60))["type"])
    await line.send_input({"type": "websocket.disconnect"})
    await line.wait(60)

    assert sent == ["websocket.accept", *([] if is_player else extensions), "websocket.send"]
