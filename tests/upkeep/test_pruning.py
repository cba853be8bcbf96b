from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from games.core import lifecycle
from games.engine.difficulty import PRESETS
from games.models import Best, Game, Invitation, Room, Ticket
from games.players.models import Player
from games.rooms import membership
from games.upkeep import pruning
from tests.support.games import account, reloaded, started, won
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import Visitor


def ago(**span):
    return timezone.now() - timedelta(**span)


def prune(*flags):
    printed = StringIO()
    call_command("prune", *flags, stdout=printed, stderr=StringIO(), verbosity=0)
    return printed.getvalue()


def idle(game, days):
    Game.objects.filter(pk=game.pk).update(last_move_at=ago(days=days))
    return game


@pytest.fixture
def ada(db):
    return account("ada")


def test_after_a_week_an_unstarted_game_goes_and_a_started_one_is_abandoned(ada):
    unstarted = [idle(lifecycle.start(ada, PRESETS["easy"]), days) for days in (6, 8)]
    others = [idle(started(ada), 6), idle(started(ada), 8), idle(won(ada, 9000), 900)]

    prune()

    assert [Game.objects.filter(pk=game.pk).exists() for game in unstarted] == [True, False]
    assert [reloaded(game).status for game in others] == ["playing", "abandoned", "won"]


def test_a_guest_goes_only_when_they_cannot_come_back(ada):
    Player.objects.update(date_joined=ago(days=900))
    for name, days in ("gone", 91), ("active", 89):
        idle(won(account(name, is_guest=True, date_joined=ago(days=200)), 9000), days)

    prune()

    assert sorted(Player.objects.values_list("username", flat=True)) == ["active", "ada"]
    assert [game.owner.username for game in Game.objects.all()] == ["active"]


def test_only_what_has_expired_is_cleared(ada):
    bob = account("bob")
    rooms = [membership.latest_or_new_room(player) for player in (ada, bob)]
    Room.objects.filter(pk=rooms[0].pk).update(active_at=ago(days=8))
    for player, moment in (ada, ago(hours=2)), (bob, ago(hours=-1)):
        Session.objects.create(pk=player.username, expire_date=moment)
        Ticket.objects.create(player=player, asked_at=moment)
        Invitation.objects.create(room=rooms[1], sender=bob, receiver=player, sent_at=moment)
        Player.objects.filter(pk=player.pk).update(joined_from="key", date_joined=moment)
    won(ada, 9000)
    Best.objects.filter(period__contains="W").update(period="2001-W01", won_at=ago(days=9))

    prune()

    assert list(Room.objects.all()) == [rooms[1]]
    assert Session.objects.get().pk == "bob"
    assert Ticket.objects.get().player == Invitation.objects.get().receiver == bob
    assert Player.objects.get(joined_from="key") == bob
    assert Best.objects.filter(flagless=False).count() == 2


def test_a_dry_run_counts_and_changes_nothing(ada):
    game = idle(started(ada), 8)

    assert "Idle games abandoned: 1 (dry run)" in prune("--dry-run")
    assert reloaded(game).status == "playing"


def test_a_game_that_is_taken_up_while_pruning_runs_is_spared(ada):
    game = idle(started(ada), 8)
    found = [(sweep, sweep.find()) for sweep in pruning.SWEEPS]
    idle(game, 0)

    for sweep, keys in found:
        sweep.clear_batch(keys)

    assert [game.pk] in [keys for _, keys in found]
    assert reloaded(game).status == "playing"


def test_the_server_prunes_by_itself(tmp_path):
    with Server(tmp_path) as server:
        Visitor(server).new_game()
        server.stop()
        server.sql("UPDATE games_game SET last_move_at = '2000-01-01'")
        server.start()

        wait_until(lambda: server.sql("SELECT id FROM games_game") == [])
