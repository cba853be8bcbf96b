import codecs
import csv
import io
import json
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest

from games.accounts import export
from games.accounts.views import downloads
from games.core import lifecycle, movelog
from games.engine import dealing
from games.engine.difficulty import preset
from games.engine.state import Action, Kind
from games.ghosts.models import GhostRace
from games.models import Game, Move
from games.players.models import Player
from tests.support.games import lost, play, started, won
from tests.support.steps import befriend, client_of, on_shared_layout, stored_games

pytestmark = pytest.mark.django_db


def read_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def exported_games(player):
    return read_csv(client_of(player).get("/accounts/games.csv").content)


def together(*players):
    board = preset("beginner")
    game = lifecycle.create(board, players, mode="coop")
    layout = dealing.deal(board, 11)
    return play(game, Action(Kind.REVEAL, 11, seat=1), Action(Kind.CHORD, 11), layout=layout)


def test_the_csv_has_a_row_for_each_of_the_players_games(ada, bob):
    [game] = stored_games(ada, time_ms=8000, visibility="private")
    stored_games(bob)

    [row] = exported_games(ada)

    expected = {"game": game.code, "time_ms": "8000", "bbbv_per_s": "2.5", "efficiency": "50.0"}
    assert row.items() >= {**expected, "ranked": "True", "players": "ada"}.items()


@pytest.mark.parametrize("nickname", ["=1+1", "+1", "-1", "@SUM(A1)", '="a",\n"b"'])
def test_another_players_name_is_never_a_formula(ada, nickname):
    together(Player.objects.create(username="Guest a", is_guest=True, nickname=nickname), ada)
    assert exported_games(ada)[0]["players"] == f"'{nickname} (guest), ada"


def test_a_running_or_sealed_game_gives_away_no_figure(ada):
    started(ada), on_shared_layout(ada, "race"), on_shared_layout(ada, "race", sealed=False)
    columns = "bbbv", "solved_bbbv", "bbbv_per_s", "efficiency", "zini", "openings", "islands"
    assert [any(row[c] for c in columns) for row in exported_games(ada)] == [False, False, True]


def test_further_figures_follow_the_released_columns_even_for_a_game_that_lacked_them(ada):
    game, names = lost(ada, 1000), ["zini", "openings", "islands", "opens", "flags", "chords"]
    Game.objects.update(**dict.fromkeys(names))

    [row] = exported_games(ada)

    assert list(row)[-7:] == ["players", *names]
    assert [int(row[name]) for name in names] == [getattr(game, name) for name in names]


def test_an_imported_game_is_listed_as_such_with_its_own_date(ada):
    stored_games(ada, mode="imported", ended_at=datetime(2008, 3, 1, 12, tzinfo=UTC))

    [row] = exported_games(ada)

    expected = {"mode": "imported", "ended_at": "2008-03-01 12:00:00", "ranked": "False"}
    assert row.items() >= expected.items()


def test_the_archive_names_the_ghost_of_each_race(ada, bob):
    [ghost], [race] = stored_games(bob), stored_games(ada, mode="ghost", length=0)
    GhostRace.objects.create(game=race, source=ghost, rival=bob)

    archive = ZipFile(io.BytesIO(client_of(ada).get("/accounts/data.zip").content))

    assert read_csv(archive.read("ghost-races.csv")) == [{"game": race.code, "ghost": ghost.code}]


def test_the_archive_holds_the_account_its_games_and_only_its_own_moves(ada, bob):
    befriend(ada, bob)
    game = together(bob, ada)

    archive = ZipFile(io.BytesIO(client_of(ada).get("/accounts/data.zip").content))

    account = json.loads(archive.read("account.json"))
    assert (account["username"], account["friends"]) == ("ada", ["bob"])
    assert ada.password not in account.values()
    assert read_csv(archive.read("games.csv")) == exported_games(ada)
    moves = [list(move.values()) for move in read_csv(archive.read("moves.csv"))]
    assert moves == [[game.code, "1", "reveal", "1", "2", "0"]]


def test_a_spreadsheet_can_read_the_names_and_the_times(ada):
    stored_games(ada, ended_at=datetime(2030, 1, 2, 3, 4, 5, 678, tzinfo=UTC))
    archive = ZipFile(io.BytesIO(client_of(ada).get("/accounts/data.zip").content))

    for content in archive.read("games.csv"), client_of(ada).get("/accounts/games.csv").content:
        assert content.startswith(codecs.BOM_UTF8)
        assert read_csv(content)[0]["ended_at"] == "2030-01-02 03:04:05"


def test_downloads_are_limited_for_each_player(ada, bob, monkeypatch):
    monkeypatch.setattr(downloads, "DOWNLOADS_PER_HOUR", 1)
    answers = [client_of(player).get("/accounts/games.csv") for player in (ada, ada, bob)]
    assert [answer.status_code for answer in answers] == [200, 429, 200]


def files_of(player):
    file = io.BytesIO()
    export.write_archive(player, file)
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_packed_games_and_small_pieces_export_the_same(ada, bob, monkeypatch):
    games = [won(ada, 9000), together(bob, ada), lost(ada, 500), started(ada)]
    before = files_of(ada)

    for game in games:
        movelog.pack_away(game)
    monkeypatch.setattr(export, "GAMES_PER_PIECE", 3)
    monkeypatch.setattr(export, "MOVES_PER_PIECE", 1)

    assert not Move.objects.exists()
    assert files_of(ada) == before
    assert len(read_csv(before["moves.csv"])) == sum(game.length for game in games) - 1


def test_a_damaged_log_is_named_and_the_rest_are_exported(ada, caplog):
    damaged, whole = lost(ada, 500), lost(ada, 500)
    Move.objects.filter(game=damaged, position=0).delete()

    files = files_of(ada)

    assert files["damaged.txt"].decode().splitlines()[1:] == [damaged.code]
    assert [move["game"] for move in read_csv(files["moves.csv"])] == [whole.code] * 2
    assert f"The log of game {damaged.pk} lacks moves" in caplog.text
