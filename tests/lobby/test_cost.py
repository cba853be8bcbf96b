"""What the lobby costs, counted rather than timed."""

import asyncio
from datetime import timedelta
from typing import NamedTuple

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine import dealing, rules
from games.engine.difficulty import PRESETS
from games.engine.state import Action, Kind
from games.errors import Refusal
from games.lobby import finder, poller
from games.lobby.feeds import MiniatureFeed
from games.lobby.gallery import PLACES, Gallery, Lineup
from games.models import Game, Move, Seat
from games.players.models import Friendship, Player
from tests.support.games import account, play

EXPERT = PRESETS["expert"]
LAYOUT = dealing.deal(EXPERT, 0).to_bytes()


class Cost(NamedTuple):
    queries: int
    moves_folded: int
    bytes_per_viewer: int


def add_games(count, owner, **fields):
    """Expert games after their first click."""
    board = {"difficulty": "expert", "rows": 16, "cols": 30, "mines": 99, "layout": LAYOUT}
    fields = {"status": "playing", "length": 1, **board, **fields}
    games = Game.objects.bulk_create(Game(owner=owner, **fields) for _ in range(count))
    Seat.objects.bulk_create(Seat(game=game, player=owner) for game in games)
    add_move(games, 0, "reveal", 0)


def add_move(games, position, kind, cell):
    Move.objects.bulk_create(
        Move(game=game, position=position, kind=kind, cell=cell, seat=0, elapsed_ms=0)
        for game in games
    )


@pytest.fixture
def costs(db, monkeypatch):
    """Of a first poll, of one after a move in every game, and of one after no move."""
    played, play_one = [], rules.play
    monkeypatch.setattr(rules, "play", lambda *move: played.append(move) or play_one(*move))

    def poll(gallery, feeds):
        played.clear()
        with CaptureQueriesContext(connection) as queries:
            lineups = gallery.poll(set(feeds))
        frames = [frame for viewer, feed in feeds.items() for frame in feed.frames(lineups[viewer])]
        size = sum(len(frame["text"]) for frame in frames)
        return Cost(len(queries), len(played), size // len(feeds))

    def measure(games, viewers):
        Game.objects.all().delete()
        Player.objects.all().delete()
        stranger, friend = account("stranger"), account("friend")
        add_games(games - 1, stranger)
        add_games(1, friend)
        feeds = {account(f"viewer{number}"): MiniatureFeed() for number in range(viewers)}
        for viewer in feeds:
            Friendship.objects.create(sender=viewer, receiver=friend, accepted_at=timezone.now())
        gallery = Gallery()
        first = poll(gallery, feeds)
        add_move(Game.objects.all(), 1, "flag", EXPERT.grid.size - 1)
        Game.objects.update(length=2)
        return first, poll(gallery, feeds), poll(gallery, feeds)

    monkeypatch.setattr(finder, "SCAN_SECONDS", 3600)
    monkeypatch.setattr(finder, "IDLE", timedelta(hours=1))
    return measure


def test_a_viewer_costs_the_same_at_20_games_and_at_2000(costs):
    few, many = costs(games=20, viewers=1), costs(games=2000, viewers=1)

    for at_20, at_2000 in zip(few, many, strict=True):
        assert at_2000.queries == at_20.queries
        assert at_2000.bytes_per_viewer == at_20.bytes_per_viewer
        assert at_2000.moves_folded <= finder.PUBLIC_GAMES + 1
    arrival, busy, idle = many
    assert PLACES * EXPERT.grid.size < busy.bytes_per_viewer < arrival.bytes_per_viewer < 12_000
    assert (idle.moves_folded, idle.bytes_per_viewer) == (0, 0)


def test_more_viewers_take_no_more_queries_and_no_more_folding(costs):
    assert costs(games=100, viewers=50) == costs(games=100, viewers=1)


def test_a_board_that_changed_is_encoded_once_for_all_viewers(db):
    add_games(3, account("ada"))
    gallery, feeds = Gallery(), {None: MiniatureFeed(), account("bob"): MiniatureFeed()}

    def poll():
        lineups = gallery.poll(set(feeds))
        return [feed.frames(lineups[viewer]) for viewer, feed in feeds.items()]

    poll()
    play(Game.objects.first(), Action(Kind.FLAG, EXPERT.grid.size - 1))

    [one], [other] = poll()
    assert one is other


def test_no_poll_reads_the_ended_games_and_only_a_scan_reads_the_stale_ones(db, monkeypatch):
    monkeypatch.setattr(finder, "SCAN_SECONDS", 3600)
    ada, bob, gallery = account("ada"), account("bob"), Gallery()
    Friendship.objects.create(sender=ada, receiver=bob, accepted_at=timezone.now())
    add_games(30, bob)

    def scans():
        with CaptureQueriesContext(connection) as queries:
            gallery.poll({ada})
        with connection.cursor() as cursor:
            plans = [cursor.execute(f"EXPLAIN QUERY PLAN {q['sql']}").fetchall() for q in queries]
        return {step[-1] for plan in plans for step in plan if step[-1].startswith("SCAN")}

    assert scans() == {"SCAN games_game USING INDEX open_games"}
    assert scans() == set()


class CountingGallery:
    def __init__(self):
        self.polls, self.is_empty, self.failure = [], False, None

    def poll(self, viewers):
        self.polls.append(viewers)
        if self.failure:
            raise self.failure
        return dict.fromkeys(viewers, Lineup([], [], []))

    def empty(self):
        self.is_empty = True


@pytest.fixture
def counted(monkeypatch):
    monkeypatch.setattr(poller, "Gallery", CountingGallery)
    return poller.Poller()


async def test_a_crowd_shares_one_poll_and_polling_stops_when_it_leaves(counted):
    await asyncio.gather(*(counted.glance(None) for _ in range(100)))

    await asyncio.wait_for(counted._task, 30)

    assert len(counted._gallery.polls) == 1
    assert counted._gallery.is_empty


async def test_an_outage_is_reported_and_the_next_viewer_is_served(counted):
    counted._gallery.failure = OperationalError("The database is away.")
    with pytest.raises(Refusal, match="database"):
        await counted.glance(None)

    counted._gallery.failure = None

    assert (await counted.glance(None))["others"] == []
    await counted._task
