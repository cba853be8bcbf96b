"""A room is shown on a screen, on two servers with different mines."""

import json
import re
from typing import NamedTuple

import httpx
import pytest

from tests.secrecy.recording import LAYOUT, Recording
from tests.secrecy.twins import (
    MINE,
    SAFE,
    TELLING,
    TWIN,
    board_after,
    ids_of,
    plant,
    screen_key,
    twin_servers,
)
from tests.support.programs import wait_until
from tests.support.rooms import Listener, Party, at_go
from tests.support.visitor import Visitor, cells_marked

pytestmark = pytest.mark.early

A_ROW_OF_CELLS = re.compile(r'"[#0-8FX*.]{16}"')


class Seen(NamedTuple):
    """All that a screen had received by some moment."""

    lines: list[str]
    pictures: list[dict]
    replay: httpx.Response


class Screen:
    """Somebody with the screen's link and no login. Make it before any mine is dealt."""

    def __init__(self, party):
        self._visitor, self._key = Visitor(party.host.server), screen_key(party)
        self._page = party.link["screen_url"]
        # The QR code holds the server's port and the invite. It must stay as it is now.
        qr_code = self._visitor.get(f"{self._page}code.svg").raise_for_status().text
        self._ids = [qr_code, *ids_of(party)]
        self._recording = Recording(self._visitor)

    def connect(self):
        connection = self._visitor.connect(f"/ws/screens/{self._key}/", max_queue=None)
        self._socket = self._recording.listen(Listener(connection))
        return self._socket

    def look(self):
        for path in "", "?transparent=1", "code.svg":
            self._visitor.get(self._page + path).raise_for_status()
        replay = self._visitor.get(f"/api/screens/{self._key}/replay")
        text = re.sub(r'(?<="starts_at":")[^"]+', "_", self._recording.text(*self._ids))
        pictures = list(map(json.loads, self._socket.frames))
        return Seen(text.splitlines(), pictures, replay)


def party_on_screen(server, *names, **rules):
    """Everybody has agreed to be shown, so that only the rules of secrecy hold anything back."""
    people = [Visitor(server).sign_up(name) for name in names]
    party = Party(*people, mode="race", difficulty="intermediate", **rules)
    for visitor in people:
        party.do("PATCH", "/me", by=visitor, is_on_screen=True)
    return party


def run_race(server, layout, open_boards):
    """One has won, one has lost, and one races on with a number that tells the layouts apart."""
    names = [f"{name}-{open_boards}" for name in ("winner", "loser", "racer")]
    party = party_on_screen(server, *names, open_boards=open_boards)
    screen, games = Screen(party), party.start()
    plant(server, games[0], layout)
    winner, loser, racer = (v.join(game) for v, game in zip(party.people, games, strict=True))
    with winner, loser, racer:
        # Before the screen connects, as the steps of this progress do depend on the layout.
        assert at_go(winner).clear(layout)["status"] == "won"
        with screen.connect() as socket:
            at_go(racer).move("reveal", *TELLING)
            socket.until("screen", lambda shown: shown["round"]["leaders"][2]["place"] == 3)
            at_go(loser).move("reveal", *MINE)
            socket.until("screen", lambda shown: shown["round"]["still_racing"] == 1)
            during = screen.look()
            party.do("POST", "/end")
            socket.until("screen", lambda shown: shown["replay_url"])
            return during, screen.look()


def run_arena(server, layout):
    """Before and after the leader opens a number that tells the layouts apart."""
    party = party_on_screen(server, "leader")
    screen, leader = Screen(party), party.host
    party.do("POST", "/events", format="arena", minutes=10)
    game = wait_until(lambda: party.seen_by()["game"], what="a board")
    plant(server, game, layout)
    with leader.join(game) as player:
        at_go(player)
        with screen.connect() as socket:

            def reveal(cell):
                player.move("reveal", *cell)
                socket.until("screen", lambda shown: shown["boards"][0]["board"] == player.board)
                return screen.look()

            return reveal(SAFE), reveal(TELLING)


def left_unopened(timeline):
    board = [list(row) for row in timeline["start"]["board"]]
    for move in timeline["moves"]:
        for row, col, characters in move["cells"]:
            board[row][col : col + len(characters)] = characters
    return cells_marked(board, "#F*")


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    with twin_servers(tmp_path_factory) as play:
        yield play


@pytest.fixture(scope="module", params=[False, True], ids=["closed boards", "open boards"])
def races(request, play):
    return play(run_race, open_boards=request.param)


@pytest.fixture(scope="module")
def arenas(play):
    return play(run_arena)


def test_during_a_race_nothing_on_the_screen_depends_on_a_mine_or_on_an_opened_number(races):
    (one, _), (other, _) = races

    assert one.lines == other.lines
    statuses = [leader["status"] for leader in one.pictures[-1]["round"]["leaders"]]
    assert statuses == ["won", "playing", "lost"]


def test_during_a_race_the_screen_gets_no_cell_though_somebody_has_won(races):
    (during, after), _ = races

    assert not any(map(A_ROW_OF_CELLS.search, during.lines))
    assert [(shown["boards"], shown["replay_url"]) for shown in during.pictures] == [([], None)] * 3
    assert during.replay.status_code == 404
    assert any(map(A_ROW_OF_CELLS.search, after.lines))


def test_once_the_race_has_closed_the_screen_sees_the_difference(races):
    (_, one), (_, other) = races

    assert one.lines != other.lines
    assert left_unopened(one.replay.json()) == cells_marked(LAYOUT, "*")
    assert left_unopened(other.replay.json()) == cells_marked(TWIN, "*")


def test_in_an_arena_the_screen_gets_a_leaders_board_and_nothing_that_is_hidden_on_it(arenas):
    (one, _), (other, _) = arenas

    assert one.lines == other.lines
    assert one.pictures[-1]["boards"] == [{"player": "leader", "board": board_after(LAYOUT, SAFE)}]
    assert one.replay.status_code == 404


def test_in_an_arena_the_screen_sees_the_difference_when_the_leader_does(arenas):
    shown = [after.pictures[-1]["boards"][0]["board"] for _, after in arenas]

    assert shown == [board_after(lines, SAFE, TELLING) for lines in (LAYOUT, TWIN)]
    assert arenas[0][1].lines != arenas[1][1].lines
