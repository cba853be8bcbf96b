"""A checkpoint is a cache: it always agrees with the log, and nothing is lost with it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection, transaction

from games.core import lifecycle, movelog
from games.core.movelog import checkpoints
from games.engine import rules
from games.engine.difficulty import PRESETS
from games.errors import Refusal
from games.live.ledger import Ledger
from games.models import Checkpoint, Game
from games.upkeep.sweeps import CHECKPOINTS
from tests.core.logs import rows_of, toggled, whole_fold
from tests.support.games import account, reloaded, started, win
from tests.support.steps import client_of


@pytest.fixture
def game(transactional_db):
    return started(account("ada"), "expert")


@pytest.fixture
def played(monkeypatch):
    """For each move that the engine plays: whether that happened in a transaction."""
    moves, play = [], rules.play
    monkeypatch.setattr(
        rules, "play", lambda *move: moves.append(connection.in_atomic_block) or play(*move)
    )
    return moves


@pytest.mark.parametrize("at_a_time", [1, 7, 256])
def test_opening_a_game_folds_fewer_than_a_hundred_moves(game, played, at_a_time):
    for _ in range(3):
        game = toggled(game, 133, at_a_time=at_a_time)
        played.clear()

        state = movelog.state_of(game)

        assert len(played) < 100
        assert state == whole_fold(game)


def test_a_long_game_ends_on_a_checkpoint_and_a_short_one_needs_none(game):
    long, short = win(toggled(game, 150), 9000), win(started(game.owner), 9000)

    assert list(Checkpoint.objects.values_list("game", "length")) == [(long.pk, long.length)]
    assert [movelog.state_of(each) for each in (long, short)] == [*map(whole_fold, (long, short))]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda stored: stored.delete(),
        lambda stored: stored.update(state=b"\x01damaged"),
        lambda stored: stored.update(state=b"\x09of a later version"),
        lambda stored: stored.update(length=9999),
    ],
)
def test_a_checkpoint_that_cannot_be_used_is_made_again_once(game, played, spoil):
    game = toggled(game, 1250)
    expected = whole_fold(game)
    spoil(Checkpoint.objects.all())
    played.clear()

    assert [movelog.state_of(game) for _ in range(3)] == [expected] * 3
    assert len(played) == game.length


def test_a_crowd_that_finds_no_checkpoint_folds_the_log_once(game, played):
    game = toggled(game, 3000)
    Checkpoint.objects.all().delete()
    played.clear()

    def seq(copy):
        try:
            return movelog.state_of(copy).seq
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(seq, [reloaded(game) for _ in range(8)])) == {3001}
    assert len(played) == game.length


def test_a_game_opens_though_its_checkpoint_cannot_be_stored(game, monkeypatch):
    def disk_full(rows):
        raise OperationalError("The disk is full.")

    game = toggled(game, 250)
    Checkpoint.objects.all().delete()
    monkeypatch.setattr(checkpoints, "store", disk_full)

    assert movelog.state_of(game) == whole_fold(game)


def test_a_copy_that_a_checkpoint_has_passed_is_moved_on_rather_than_folded_again(game, played):
    copy = toggled(game, 150)
    ended = win(toggled(copy, 100), 9000)
    played.clear()

    state = movelog.state_of(copy)

    assert played == []
    assert state == whole_fold(ended)
    assert (copy.length, copy.status, copy.time_ms) == (ended.length, "won", 9000)


def test_a_checkpoint_goes_with_the_moves_that_were_not_committed(game):
    game = toggled(game, 150)

    with transaction.atomic():
        toggled(game, 100)
        transaction.set_rollback(True)

    assert Checkpoint.objects.get().length == game.length


def test_many_games_are_folded_in_two_queries(game, django_assert_num_queries):
    games = [toggled(started(game.owner), moves, at_a_time=30) for moves in (3, 120, 250)]

    with django_assert_num_queries(2):
        folds = movelog.fold_all(games)

    assert [folds[each.pk].state for each in games] == [*map(whole_fold, games)]


def test_replacing_a_game_of_an_earlier_release_does_not_fold_it_under_the_lock(game, played):
    game = toggled(game, 500)
    Checkpoint.objects.all().delete()
    played.clear()

    lifecycle.start(game.owner, PRESETS["beginner"], replaces=game)

    assert played.count(True) == 1
    assert reloaded(game).status == "abandoned"


def test_pruning_gives_the_open_games_of_an_earlier_release_their_checkpoints(game):
    game, _ = toggled(game, 250), toggled(started(game.owner), 50)
    Checkpoint.objects.all().delete()

    CHECKPOINTS.clear_batch(CHECKPOINTS.find())

    assert list(Checkpoint.objects.values_list("game", "length")) == [(game.pk, game.length)]
    assert CHECKPOINTS.find() == []


def test_a_table_opens_without_the_earlier_ids_and_can_recall_them_all(game):
    game = toggled(game, 2450, at_a_time=400)
    every_id = {(0, client_id) for client_id, _ in rows_of(game)}

    ledger = Ledger.open(game)
    assert len(ledger.applied) < 100
    while not ledger.knows_every_id:
        ledger.recall_ids()

    assert ledger.applied == Ledger(game).applied == every_id


@pytest.mark.parametrize("position", [0, 20, 40])
def test_a_log_that_lacks_a_move_is_refused_and_reported(game, position, caplog):
    game, sound = toggled(game, 40), started(game.owner)
    game.moves.filter(position=position).delete()

    for read in movelog.state_of, movelog.read, movelog.packed, movelog.pack_away:
        with pytest.raises(Refusal) as refusal:
            read(game)
        assert refusal.value.code == "damaged_log"
    assert list(movelog.read_all([game, sound])) == [*movelog.fold_all([game, sound])] == [sound.pk]
    assert f"The log of game {game.pk} lacks moves" in caplog.text
    assert game.moves.count() == 40


def test_a_game_deleted_while_it_is_being_read_is_not_reported_as_damaged(game, caplog):
    Game.objects.filter(pk=game.pk).delete()

    with pytest.raises(Refusal) as refusal:
        movelog.state_of(game)

    assert (refusal.value.code, caplog.text) == ("not_found", "")


def test_a_game_whose_log_lacks_moves_can_be_replaced_and_its_player_has_a_profile(game):
    game.moves.all().delete()

    lifecycle.start(game.owner, PRESETS["beginner"], replaces=game)

    assert reloaded(game).status == "abandoned"
    assert client_of(game.owner).get(game.owner.get_absolute_url()).status_code == 200
