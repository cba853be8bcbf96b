"""Packing loses nothing, wherever it is stopped."""

import ast
from datetime import timedelta
from itertools import count

import pytest
from django.core.management import call_command
from django.db.migrations.exceptions import IrreversibleError
from django.utils import timezone

from games.core import movelog
from games.core.movelog import packs
from games.engine import packing
from games.errors import Refusal
from games.models import Checkpoint, Game, Move, PackedLog
from games.upkeep.sweeps import OLD_LOGS
from tests.core.logs import rows_of, toggled, whole_fold
from tests.support.games import account, started, win, won
from tests.support.server import ROOT


class Crash(BaseException):
    pass


@pytest.fixture
def game(transactional_db):
    return win(toggled(started(account("ada")), 2200), 30_000)


def aged(game, **span):
    Game.objects.filter(pk=game.pk).update(ended_at=timezone.now() - timedelta(**span))
    return game


def test_a_packed_log_reads_as_its_rows_did(game):
    log, state = rows_of(game), whole_fold(game)

    movelog.pack_away(game)
    Checkpoint.objects.all().delete()

    assert not Move.objects.exists()
    assert movelog.read(game) == list(movelog.stream(game)) == log
    assert movelog.read_all([game]) == {game.pk: log}
    assert movelog.read(game, 990, 1010) == log[990:1010]
    assert list(packing.unpack(movelog.packed(game))) == log
    assert movelog.state_of(game) == state


@pytest.mark.parametrize("batches", [1, 2, 4])
def test_a_crash_in_the_middle_is_harmless_and_the_next_run_finishes(game, monkeypatch, batches):
    def crash():
        if next(done) == batches:
            raise Crash

    log, done = rows_of(aged(game, days=1)), count(1)
    monkeypatch.setattr(packs, "give_way", crash)

    with pytest.raises(Crash):
        movelog.pack_away(game)
    assert 0 < Move.objects.count() < len(log)
    assert movelog.read(game) == log

    OLD_LOGS.clear_batch(OLD_LOGS.find())
    assert (Move.objects.count(), movelog.read(game)) == (0, log)


def test_a_log_that_is_packed_while_it_is_being_read_is_read_whole(game):
    log = rows_of(game)
    moves = movelog.stream(game)
    beginning = [next(moves) for _ in range(1200)]

    movelog.pack_away(game)

    assert [*beginning, *moves] == log


def test_no_row_goes_unless_the_value_gives_it_back(game, monkeypatch):
    pack_rows = packing.pack_rows
    monkeypatch.setattr(packing, "pack_rows", lambda rows: pack_rows(("", *r[1:]) for r in rows))

    with pytest.raises(packing.Damaged):
        movelog.pack_away(game)

    assert (Move.objects.count(), PackedLog.objects.count()) == (game.length, 0)


def test_a_value_that_was_stored_early_and_has_been_damaged_is_made_again(game):
    log = rows_of(game)
    movelog.packed(game)
    assert PackedLog.objects.update(value=b"\x01damaged") == 1

    movelog.pack_away(game)

    assert movelog.read(game) == log


def test_a_damaged_value_is_refused_once_it_is_all_there_is(game):
    movelog.pack_away(game)
    PackedLog.objects.update(value=bytes(PackedLog.objects.get().value)[:-9])

    with pytest.raises(Refusal, match="missing"):
        movelog.read(game)


def test_play_goes_on_after_a_packed_start_and_all_of_it_packs_again(transactional_db):
    early = toggled(started(account("ada")), 1100)
    beginning = rows_of(early)
    movelog.pack_away(early)
    game = toggled(early, 40)
    log = beginning + rows_of(game)
    assert (len(log), movelog.read(game)) == (game.length, log)

    movelog.pack_away(game)
    movelog.pack_away(early)

    assert (Move.objects.count(), movelog.read(game)) == (0, log)


def test_pruning_packs_only_the_games_that_ended_over_an_hour_ago(db):
    ada = account("ada")
    old, recent, running = aged(won(ada, 9000), minutes=61), won(ada, 9000), started(ada)

    call_command("prune", verbosity=0)

    assert [log.game for log in PackedLog.objects.all()] == [old]
    assert set(Move.objects.values_list("game", flat=True)) == {recent.pk, running.pk}
    assert OLD_LOGS.find() == []


@pytest.mark.parametrize("batch", [5, 50, 500])
def test_asking_which_of_some_games_have_rows_does_not_go_through_all_moves(db, batch):
    plan = movelog.with_rows(Game.objects.filter(pk__in=range(batch))).explain()

    assert "games_move" in plan
    assert "SCAN" not in plan


def test_a_game_that_is_deleted_as_its_turn_comes_is_passed_over(game):
    Game.objects.filter(pk=game.pk).delete()

    movelog.pack_away(game)

    assert not PackedLog.objects.exists()


def test_a_damaged_log_keeps_no_other_from_being_packed(db):
    damaged, sound = (aged(won(account(name), 9000), days=1) for name in ("ada", "bob"))
    damaged.moves.filter(position=0).delete()

    OLD_LOGS.clear_batch([damaged.pk, sound.pk])

    assert [log.game for log in PackedLog.objects.all()] == [sound]


def test_migrating_back_does_not_drop_packed_moves(game):
    movelog.pack_away(game)

    try:
        with pytest.raises(IrreversibleError):
            call_command("migrate", "games", "0005", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)

    assert len(movelog.read(game)) == game.length


def ways_into_the_log(source):
    """Its models, their relations, and their tables."""
    found = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module)) if module.startswith("games.models"):
                found += {"Move", "PackedLog", "Checkpoint"} & {each.name for each in node.names}
            case ast.Attribute(value=ast.Name("game"), attr="moves" | "packed_log" | "checkpoint"):
                found.append(node.attr)
            case ast.Constant(str(text)):
                tables = "games_move", "games_packedlog", "games_checkpoint", "moves__"
                found += [table for table in tables if table in text]
    return found


def test_only_the_logs_own_module_touches_its_tables():
    own = "core/movelog/", "models/", "migrations/"
    sources = {str(path.relative_to(ROOT / "games")): path for path in ROOT.glob("games/**/*.py")}
    others = {name: path for name, path in sources.items() if not name.startswith(own)}

    assert [name for name, path in others.items() if ways_into_the_log(path.read_text())] == []
    assert ways_into_the_log("from games.models import Move\ngame.moves.all()") == ["Move", "moves"]
