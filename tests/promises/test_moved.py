"""What a program imported from a release still works, through games/moved.py."""

import asyncio
import os
import pickle
import subprocess
import sys
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError
from django.urls import include, path, resolve
from django.utils import timezone
from django.utils.module_loading import import_string
from ninja import NinjaAPI

from games import moved, news
from games.accounts import guests
from games.core import lifecycle
from games.daily.leaderboard import DailyLeaderboard
from games.engine import rules
from games.engine.difficulty import PRESETS
from games.engine.grid import grid_of
from games.engine.state import Action, Kind, State
from games.leaderboards import reading
from games.live import watchers, watchers_elsewhere
from games.live.table import Table
from games.lobby import poller
from games.models import Game, Room, Round
from games.news import delivery, events, following
from games.players.models import Player
from games.rooms import hub, membership, rounds
from games.rooms.formats import dealt_ahead
from games.rooms.overview import overview
from games.runtime import background, startup
from games.upkeep import chores, pruning
from tests.promises import old_imports
from tests.support.programs import wait_until
from tests.support.server import ROOT
from tests.support.services import SECRET_KEY, Redis

pytestmark = pytest.mark.filterwarnings("ignore:The old name:DeprecationWarning")

NEWS = [
    ("games.models.game.GAMES_CHANGED", "games", [7], events.GameChanged(7)),
    ("games.models.game.ACCESS_CHANGED", "access", [7], events.AccessChanged(7)),
    ("games.models.room.ROOMS_CHANGED", "rooms", 7, events.RoomChanged(7)),
    ("games.players.signals.PLAYERS_CHANGED", "players", [7], events.PlayerChanged(7)),
    ("games.movelog.GAME_DECIDED", "decided", 7, events.GameDecided(7)),
    ("games.lifecycle.NEXT_GAME", "next_game", [7, 8], events.GameReplaced(7, 8)),
    ("games.review.backlog.REVIEW_WANTED", "review_wanted", 7, events.ReviewWanted(7)),
    ("games.live.table.MOVES", "moves", [7, 3, [("a", 1)]], events.MovesMade(7, 3, [("a", 1)])),
    ("games.live.watchers.WATCHERS", "watchers", ["p", []], events.WatchersCounted("p", [])),
    ("games.rooms.gestures.GESTURES", "gestures", [7, {"a": 1}], events.GestureMade(7, {"a": 1})),
    (
        "games.rooms.invitations.INVITATIONS_CHANGED",
        "invitations",
        [7],
        events.InvitationsChanged(7),
    ),
]


@pytest.fixture(autouse=True)
def _nothing_old_is_left_behind(monkeypatch, settings):
    settings.BELONGINGS = list(settings.BELONGINGS)
    for name, empty in {
        "_listeners": {},
        "_kinds_by_name": {},
        "_loop": None,
        "_courier": None,
    }.items():
        monkeypatch.setattr(delivery, name, empty)
    monkeypatch.setattr(following, "_followers", following._followers.copy())
    monkeypatch.setattr(startup, "chores", [])
    yield
    for name in sorted(moved._KNOWN & sys.modules.keys(), reverse=True):
        if sys.modules[name].__name__ != name or not sys.modules[name].__spec__.origin:
            del sys.modules[name]
            parent, _, child = name.rpartition(".")
            delattr(sys.modules[parent], child)
    moved._merging.cache_clear()
    moved._on_change.cache_clear()


@pytest.fixture
def room(ada):
    room = Room(mode="coop")
    room.board = PRESETS["beginner"]
    membership.open_room(room, ada)
    return room


def python(*arguments):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def heard(kind):
    news.listen(kind, (received := []).append)
    return received


def test_every_released_name_imports_and_takes_its_old_arguments():
    assert python("-m", old_imports.__name__).stdout.splitlines() == []


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (lambda a, b=1, c=2: None, True),
        (lambda *args, **kwargs: None, True),
        (lambda a: None, False),
        (lambda a, b: None, False),
        (lambda a, c=1, b=1: None, False),
        (lambda a, *, b=1: None, False),
        (lambda a, /, b=1: None, False),
    ],
)
def test_the_check_tells_which_changes_of_a_signature_break_a_call(now, fits):
    then = [["a", "POSITIONAL_OR_KEYWORD", False], ["b", "POSITIONAL_OR_KEYWORD", True]]

    assert old_imports.takes(now, then) is fits


def test_the_hook_comes_with_either_package_and_loads_no_django():
    done = python(
        "-c", "import config.listening, games.solver, sys; print('django' in sys.modules)"
    )

    assert "<string>:1: DeprecationWarning: The old name config.listening" in done.stderr
    assert done.stdout == "False\n"


@pytest.mark.parametrize(
    "statement",
    [
        "import games.lifecycle; create = games.lifecycle.create",
        "import games.lifecycle as old; create = old.create",
        "from games import lifecycle; create = lifecycle.create",
        "from games.lifecycle import create",
        "from games.lifecycle import *",
        "create = import_string('games.lifecycle.create')",
    ],
)
def test_each_style_of_import_warns_at_its_own_line(statement):
    names = {"import_string": import_string}

    with pytest.warns(DeprecationWarning, match=r"Use games\.core\.lifecycle\.") as caught:
        exec(compile(f"\n\n{statement}", "program.py", "exec"), names)

    assert names["create"] is lifecycle.create
    ours = [each for each in caught if each.category is DeprecationWarning]
    assert {(each.filename, each.lineno) for each in ours} == {("program.py", 3)}


def test_a_moved_module_is_the_same_module():
    assert import_module("games.lifecycle") is lifecycle
    assert lifecycle.__spec__.name == "games.core.lifecycle"


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        import_module("games.views.nothing")
    with pytest.raises(AttributeError):
        import_module("games.rooms.closing").nothing  # noqa: B018


def test_a_constant_that_left_its_module_can_be_set_and_patched_there():
    before = dealt_ahead.COUNTDOWN

    with mock.patch("games.rooms.starting.COUNTDOWN", timedelta(0)):
        with pytest.MonkeyPatch.context() as inner:
            inner.setattr("games.rooms.starting.COUNTDOWN", timedelta(seconds=9))
            assert dealt_ahead.COUNTDOWN.total_seconds() == 9
        assert dealt_ahead.COUNTDOWN.total_seconds() == 0

    assert dealt_ahead.COUNTDOWN is before


def test_an_old_pickle_opens():
    stored = b"cgames.leaderboards\nEntry\n(I1\nNNI01\ntR."

    assert type(pickle.loads(stored)) is reading.Line


def test_a_hosts_own_urls_may_name_the_old_pages_and_routers():
    api = NinjaAPI(urls_namespace="of-a-host")
    api.add_router("", "games.api.duels.router")
    urlconf = (path("", include("games.views.rooms")), path("api/", api.urls))

    assert resolve("/duels/", urlconf).func is import_string("games.views.rooms.duels")
    assert resolve("/api/duels/ratings", urlconf).url_name == "get_ratings"


@pytest.mark.parametrize(("constant", "topic", "payload", "event"), NEWS, ids=[n[1] for n in NEWS])
def test_a_topic_is_its_event_in_both_directions(constant, topic, payload, event):
    typed = heard(type(event))
    news.listener(topic)((payloads := []).append)

    news.publish(topic, payload)
    news.send(event)

    assert import_string(constant) == topic
    assert (typed, payloads) == ([event, event], [payload, payload])


def test_a_list_of_ids_is_an_event_for_each():
    typed = heard(events.PlayerChanged)

    news.publish("players", [1, 2])

    assert typed == [events.PlayerChanged(1), events.PlayerChanged(2)]


async def test_peers_alone_are_told_a_programs_own_topic():
    here, elsewhere = [], []
    news.listener("mine")(here.append)
    news.listener("another")(elsewhere.append)
    delivery.deliver_on_this_loop((carried := []).extend)

    news.tell_peers("mine", {"a": 1})
    assert here == []
    news.send_here(*carried)

    assert (here, elsewhere) == ([{"a": 1}], [])


def test_an_announcement_waits_for_the_commit(db, django_capture_on_commit_callbacks, monkeypatch):
    monkeypatch.setattr(startup, "load", mock.Mock())
    news.listener("mine")((payloads := []).append)
    with django_capture_on_commit_callbacks() as on_commit:
        news.announce("mine", [1, 2])

    async def serve():
        await news.carry()
        assert payloads == []
        await asyncio.to_thread(*on_commit)

    async_to_sync(serve)()

    assert payloads == [[1, 2]]
    startup.load.assert_called_once()


@pytest.mark.cluster
def test_a_programs_topics_and_the_sites_cross_redis(tmp_path):
    listening = """if True:
        import asyncio
        from games import news
        for topic in "mine", "games":
            news.listener(topic)(lambda payload, topic=topic: print(topic, payload, flush=True))
        asyncio.run(news.carry())
    """
    announcing = (
        "from games import news; news.announce('mine', {'a': 1}); news.announce('games', [7])"
    )
    shell = [sys.executable, str(ROOT / "manage.py"), "shell", "--no-imports", "-c"]
    printed = tmp_path / "printed"
    with Redis() as redis, printed.open("w") as output:
        site = {"DJANGO_SETTINGS_MODULE": "config.settings", "REDIS_URL": redis.url}
        environment = os.environ | site | {"DATA_DIR": str(tmp_path), "SECRET_KEY": SECRET_KEY}
        (tmp_path / "minesweeper.sqlite3").touch()

        def is_heard():
            subprocess.run([*shell, announcing], env=environment, check=True)
            return {"mine {'a': 1}", "games [7]"} <= set(printed.read_text().splitlines())

        with subprocess.Popen([*shell, listening], env=environment, stdout=output) as listener:
            try:
                wait_until(is_heard, seconds=60, what="both topics to arrive")
            finally:
                listener.kill()


async def test_a_programs_own_chore_is_repeated(monkeypatch):
    monkeypatch.setattr(startup, "load", lambda: None)
    monkeypatch.setattr(background, "_tasks", tasks := set())
    old, runs = import_module("games.live.background"), asyncio.Queue()

    @old.every(0.001)
    async def count():
        runs.put_nowait("ran")

    old.start.__wrapped__()  # Uncached, as this process is not to stay started.
    try:
        assert [await asyncio.wait_for(runs.get(), 10) for _ in range(2)] == ["ran", "ran"]
    finally:
        for task in list(tasks):
            task.cancel()


async def test_pruning_can_be_called_though_it_is_not_automatic(settings, monkeypatch):
    settings.AUTO_PRUNE = False
    sweep = mock.Mock(find=mock.Mock(return_value=[1]), batches=lambda keys: [keys])
    monkeypatch.setattr(pruning, "SWEEPS", [sweep])
    monkeypatch.setattr(chores, "PRUNE_SECONDS", 0)

    await chores.prune_hourly()

    sweep.clear_batch.assert_called_once_with([1])


async def test_a_program_hears_of_a_new_count_of_watchers(monkeypatch):
    monkeypatch.setattr(watchers, "_elsewhere", {})
    monkeypatch.setattr(watchers_elsewhere, "look_up", mock.AsyncMock(return_value={7: 2}))
    watchers.on_change.append(lambda game_id: counts.append((game_id, watchers.count(game_id))))
    counts = []

    watchers.hear_of_posting(events.WatchersPosted(7))
    await asyncio.sleep(0)

    assert counts == [(7, 2)]
    assert news.is_followed(events.EVERYTHING)


def test_a_programs_receiver_is_told_of_a_merge_before_any_row_moves(ada):
    guest = Player.objects.create(username="guest-1", is_guest=True)
    game, told = lifecycle.create(PRESETS["beginner"], [guest]), []

    def receive(sender, guest, account, **kwargs):
        told.append((sender, guest.username, account, guest.games.count()))

    import_string("games.accounts.merging").connect(receive)
    guests.merge(guest.pk, ada)

    assert told == [(Player, "guest-1", ada, 1)]
    assert Game.objects.get(pk=game.pk).owner == ada
    import_string("games.accounts.delete")(ada)
    assert not Player.objects.exists()


def test_a_games_link_is_still_a_schema():
    link = import_string("games.api.games.GameLink")(id="a", url="/g/a/", socket="/ws/games/a/")

    assert pickle.loads(pickle.dumps(link)).model_dump() == {
        "id": "a",
        "url": "/g/a/",
        "socket": "/ws/games/a/",
    }


def test_the_solitary_modes():
    assert import_string("games.models.game.SOLITARY") == ("solo", "retry")


def test_a_round_says_whether_it_is_due_and_what_is_running(room, ada):
    assert overview(room).running_mode is None
    rounds.start(room.code, ada)
    assert overview(room).running_mode == "coop"
    assert not Round.objects.due().exists()

    lifecycle.abandon(Game.objects.get().pk)

    for some in Round.objects, Round.objects.filter(room=room), room.rounds:
        assert list(some.due()) == [room.rounds.get()]


def test_a_game_is_shown_no_wider_than_any_of_its_players_allow():
    visibility_for = import_string("games.rooms.seating.visibility_for")
    players = [Player(default_visibility="public"), Player(default_visibility="friends")]

    assert visibility_for(players, "public") == "friends"
    assert visibility_for(players, at_most="private") == "private"


@pytest.mark.parametrize("is_open_here", [True, False])
async def test_gestures_are_passed_on_to_a_room(is_open_here, monkeypatch):
    monkeypatch.setattr(hub, "hubs", {7: hub.Hub(7)} if is_open_here else {})
    gestures, made = import_module("games.rooms.gestures"), asyncio.Queue()
    news.listen(events.GestureMade, made.put_nowait)

    gestures.share(7, {"type": "react"})
    gestures.move_cursor(7, 3, 1, 2)

    cursors = {"type": "cursors", "cursors": [{"member": 3, "row": 1, "col": 2}]}
    assert made.get_nowait() == events.GestureMade(7, {"type": "react"})
    assert await asyncio.wait_for(made.get(), 10) == events.GestureMade(7, cursors)


def test_a_states_markings_can_still_be_walked_newest_first():
    start = State(grid_of(5, 5), 1, cooperative=True)
    clicks = (Kind.FLAG, 3, 0), (Kind.FLAG, 4, 1), (Kind.UNFLAG, 3, 1)
    state = rules.fold(start, [Action(kind, cell, seat=seat) for kind, cell, seat in clicks])

    with pytest.deprecated_call():
        walked = [(each.seq, each.seat, each.cells) for each in state.markings()]
        first = state.last_marking.earlier.earlier
        assert (first.seq, first.earlier) == (1, None)
    assert walked == [(3, 1, 1 << 3), (2, 1, 1 << 4), (1, 0, 1 << 3)]


def test_a_tables_audience_is_its_recipients():
    table, others = Table(7), object()

    with pytest.warns(DeprecationWarning, match="Table.audience .* Use recipients") as caught:
        assert table.audience is table.recipients
    table.audience = others

    assert caught[0].filename == __file__
    assert table.recipients is others


def test_a_leaderboard_still_has_entries(ada):
    page = import_string("games.leaderboards.Page")(entries=[1], own=None, previous=None, next=None)

    assert type(page) is reading.Page
    assert (page.entries, page._replace(entries=[2]).lines) == ([1], [2])
    for leaderboard in reading.Leaderboard("beginner"), DailyLeaderboard(timezone.now().date()):
        assert leaderboard.entry_of == leaderboard.line_of
        assert leaderboard.entry_of(ada) is None


async def test_a_programs_own_viewer_of_the_lobby_is_told_of_an_outage(monkeypatch):
    class Viewer:
        player, ended = None, asyncio.Event()

        async def end_for_outage(self):
            self.ended.set()

    failing = SimpleNamespace(poll=mock.Mock(side_effect=OperationalError), empty=lambda: None)
    monkeypatch.setattr(poller, "Gallery", lambda: failing)
    monkeypatch.setattr(poller, "REST_SECONDS", 0)
    monkeypatch.setattr(poller, "POLL_SECONDS", 0)

    poller.Poller().add(Viewer())

    assert await asyncio.wait_for(Viewer.ended.wait(), 10)


async def test_a_viewer_of_today_can_be_ended_for_an_outage():
    viewer = mock.AsyncMock()

    await poller.Viewer.end_for_outage(viewer)

    assert background.is_outage(*viewer.end_for_failure.await_args.args)
