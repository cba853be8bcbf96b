"""Somebody who is out of a knockout watches its final, on two servers with different mines."""

import re
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from tests.secrecy.recording import GAME_PATHS, LAYOUT, Recording, crawl, steady
from tests.secrecy.twins import (
    MINE,
    SAFE,
    even_out_times,
    ids_of,
    plant,
    twin_servers,
    wait_for_reviews,
)
from tests.support.programs import wait_until
from tests.support.rooms import Party, at_go
from tests.support.visitor import Visitor

pytestmark = pytest.mark.early

# The same on both servers, and with a last row that neither of the final's layouts has.
FIRST_LAYOUT = [*LAYOUT[:-1], LAYOUT[-1][::-1]]


class Final(NamedTuple):
    """As the one who is out saw it."""

    during: list[str]
    after: list[str]
    room: dict
    statuses: set[int]
    """Of every path of the finalists' games, during the final."""


def run_knockout(server, layout, open_boards):
    cast = racer, loser, out = [Visitor(server).sign_up(n) for n in ("racer", "loser", "out")]
    party = Party(*cast, mode="race", difficulty="intermediate", open_boards=open_boards)
    event = party.do("POST", "/events", format="knockout", break_s=600)
    heats = games_of_round(party, 1, cast)
    plant(server, heats[0], FIRST_LAYOUT)
    for visitor, game, cell in zip(cast, heats, (SAFE, SAFE, MINE), strict=True):
        with visitor.join(game) as socket:
            at_go(socket).move("reveal", *cell, id="heat")
    party.do("POST", "/end")
    party.do("POST", "/events/1/next")
    finals = games_of_round(party, 2, [racer, loser])
    plant(server, finals[0], layout)

    recording = Recording(out)
    game_paths = [path.format(game["id"]) for path in GAME_PATHS for game in finals]
    csv_path = f"{event['url']}results.csv"

    def received():
        text = recording.text(*(game["id"] for game in heats + finals), *ids_of(party))
        return steady(re.sub(r'(?<="starts_at":) ?"[^"]+', "_", text))

    def look_everywhere():
        paths = [party.api, f"{party.api}?view=near", f"{party.api}/events/1", "/api/lobby"]
        paths += [party.link["url"] + page for page in ("", "rounds/2/", "table/", "events/")]
        paths += [event["url"], csv_path, "/players/loser/live/"]
        crawl(out, paths + game_paths)
        out.post(f"/api/games/{finals[1]['id']}/retry", json={"move": 0})
        sockets = [game["socket"] for game in (*finals, heats[2])]
        for path in *sockets, party.link["socket"], f"{party.link['socket']}?view=near":
            with out.connect(path) as connection:
                recording.parts.append(connection.recv(30))

    with ExitStack() as stack:
        for visitor in cast:  # So that nobody comes and goes in the roster.
            stack.enter_context(party.listen(visitor))
        for visitor, game, cell in zip((racer, loser), finals, (SAFE, MINE), strict=True):
            player = at_go(stack.enter_context(visitor.join(game)))
            watcher = open_boards and recording.listen(stack.enter_context(out.join(game)))
            player.move("reveal", *cell, id="final")
            if watcher:
                watcher.until("diff")
        wait_for_reviews(server)
        even_out_times(server)
        room, statuses = party.seen_by(out), {out.get(path).status_code for path in game_paths}
        look_everywhere()
        during = received()
        party.do("POST", "/end")
        for path in *game_paths, csv_path:
            out.get(path)
        return Final(during, received(), room, statuses)


def games_of_round(party, number, racers):
    def has_begun():
        return (party.seen_by()["round"] or {}).get("number") == number

    wait_until(has_begun, what=f"round {number}")
    return [party.seen_by(visitor)["game"] for visitor in racers]


@pytest.fixture(scope="module", params=[False, True], ids=["closed boards", "open boards"])
def open_boards(request):
    return request.param


@pytest.fixture(scope="module")
def finals(open_boards, tmp_path_factory):
    with twin_servers(tmp_path_factory) as play:
        return play(run_knockout, open_boards=open_boards)


def test_nothing_that_a_knocked_out_racer_receives_depends_on_a_hidden_mine(finals):
    one, other = finals

    assert one.during == other.during
    assert [line["is_out"] for line in one.room["event"]["standings"]] == [False, False, True]
    assert one.room["game"] is None


def test_the_events_csv_leaves_out_the_round_that_is_being_raced(finals):
    def last_column(lines):
        return [line for line in lines if "place,name,player," in line][-1].rpartition(",")[2]

    assert last_column(finals[0].during) == "round_1_time_ms"
    assert last_column(finals[0].after) == "round_2_time_ms"


def test_a_knocked_out_racer_sees_the_finalists_games_only_with_open_boards(finals, open_boards):
    assert finals[0].statuses == ({200, 409} if open_boards else {404})


def test_once_the_final_has_closed_a_knocked_out_racer_sees_the_difference(finals):
    one, other = finals

    assert any(LAYOUT[-1] in line for line in one.after)
    assert not any(LAYOUT[-1] in line for line in one.during + other.after)
