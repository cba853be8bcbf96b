from contextlib import ExitStack

import pytest

from tests.support.rooms import Party, at_go
from tests.support.visitor import Visitor, cells_marked

pytestmark = pytest.mark.early

RACE = {"mode": "race", "difficulty": "intermediate"}


@pytest.fixture
def sit():
    """Starts a party's round, and opens each racer's socket."""
    with ExitStack() as stack:

        def start(party):
            games = party.start()
            pairs = zip(party.people, games, strict=True)
            sockets = [stack.enter_context(v.join(game)) for v, game in pairs if game]
            return party.host.server.layout(games[0]["id"]), *sockets

        yield start


def hit_a_mine(socket, layout):
    return socket.move("reveal", *cells_marked(layout, "*")[0])


def open_one(socket, layout):
    hidden = set(cells_marked(socket.board, "#"))
    return socket.move("reveal", *min(hidden.intersection(cells_marked(layout, "."))))


def results(room, *fields):
    return [tuple(row[field] for field in fields) for row in room["round"]["standings"]]


def test_racers_on_two_processes_get_one_opening_at_go_and_the_first_to_clear_wins(apart, sit):
    party = Party(*apart, **RACE)
    layout, slow, quick = sit(party)
    assert slow.snapshot["game"] != quick.snapshot["game"]
    assert at_go(slow).board == at_go(quick).board
    assert cells_marked(slow.board, "0")

    with party.listen(party.host) as room:
        open_one(quick, layout)
        quick.clear(layout)
        room.until("standings", lambda news: news["standings"][0]["progress"] == 100)
        slow.clear(layout)
        over = room.until("room", lambda news: news["round"]["is_over"])

    names = slow.snapshot["you"], quick.snapshot["you"]
    assert results(over, "place", "player") == [(1, names[1]), (2, names[0])]
    assert [(m["wins"], m["points"]) for m in over["members"]] == [(0, 0), (1, 1)]
    assert party.host.get(f"/api/games/{quick.snapshot['game']}/replay").json()["layout"] == layout


def test_a_mine_puts_a_racer_out_and_those_who_are_out_rank_by_progress(guests, sit):
    party = Party(*guests(3), **RACE)
    layout, *racers = sit(party)
    open_one(at_go(racers[2]), layout)

    assert hit_a_mine(at_go(racers[0]), layout)["status"] == "lost"
    assert not cells_marked(racers[0].board, "*")
    hit_a_mine(at_go(racers[1]), layout)
    hit_a_mine(racers[2], layout)

    room = party.wait_for_close()
    assert results(room, "place", "status") == [(1, "lost"), (2, "lost"), (2, "lost")]
    assert results(room, "player")[0] == (racers[2].snapshot["you"],)
    while not cells_marked(racers[0].board, "*"):
        racers[0].until("snapshot")


def test_a_penalty_can_cost_the_first_finisher_the_race(guests, sit):
    party = Party(*guests(2), **RACE, penalty_s=120)
    layout, hasty, careful = sit(party)

    assert hit_a_mine(at_go(hasty), layout)["status"] == "playing"
    finish = hasty.clear(layout)
    at_go(careful).clear(layout)

    assert finish["result"]["time_ms"] == finish["elapsed_ms"] + 120_000
    assert results(party.wait_for_close(), "player", "mines_hit") == [
        (careful.snapshot["you"], 0),
        (hasty.snapshot["you"], 1),
    ]


def test_whoever_is_behind_a_head_start_sees_nothing_and_cannot_move(guests, sit):
    party = Party(*guests(2), **RACE, open_boards=True)
    party.do("PATCH", party.path_of(party.people[1]), head_start_s=120)
    _, behind, ahead = sit(party)
    at_go(ahead)

    assert behind.move("reveal", 0, 0)["code"] == "not_started"
    waiting = party.host.get(f"/api/games/{behind.snapshot['game']}").json()
    assert (waiting["status"], set("".join(waiting["board"]))) == ("ready", {"#"})
    assert party.host.get(f"/api/games/{ahead.snapshot['game']}").status_code == 404
    assert results(party.seen_by(), "progress") == [(0,), (0,)]


def test_a_head_start_counts_on_the_common_clock(guests, sit):
    party = Party(*guests(2), **RACE)
    party.do("PATCH", party.path_of(party.people[1]), head_start_s=2)
    layout, behind, _ = sit(party)

    assert open_one(at_go(behind), layout)["elapsed_ms"] >= 2000


def test_the_time_limit_ends_a_round_that_nobody_is_looking_at(guests, sit, server):
    party = Party(*guests(2), **RACE, time_limit_s=10)
    layout, idle, busy = sit(party)
    open_one(at_go(busy), layout)

    idle.until("diff", status="abandoned")

    assert results(party.seen_by(), "place", "player") == [
        (1, busy.snapshot["you"]),
        (2, idle.snapshot["you"]),
    ]
    assert busy.move("reveal", 0, 0)["code"] == "game_over"


def test_a_racer_who_has_gone_is_waited_for_only_until_someone_has_cleared(guests, sit, server):
    party = Party(*guests(2), **RACE)
    layout, stays, goes = sit(party)
    member, code = party.member(party.people[1])["id"], goes.snapshot["game"]
    server.sql("UPDATE games_member SET away_since = '2000-01-01' WHERE id = ?", member)
    server.sql(
        "UPDATE games_game SET last_move_at = datetime('now', '-1 hour') WHERE code = ?", code
    )
    assert not party.seen_by()["round"]["is_over"]

    at_go(stays).clear(layout)

    assert results(party.seen_by(), "status") == [("won",), ("abandoned",)]


def test_a_racer_who_leaves_comes_last_and_holds_nobody_up(guests, sit):
    party = Party(*guests(2), **RACE)
    layout, stays, leaves = sit(party)
    open_one(at_go(leaves), layout)

    party.do("DELETE", "/me", by=party.people[1])
    hit_a_mine(at_go(stays), layout)

    assert results(party.wait_for_close(), "place", "has_left") == [(1, False), (2, True)]


@pytest.mark.parametrize(("open_boards", "status"), [(False, 404), (True, 200)])
def test_a_watcher_sees_a_running_race_only_if_the_boards_are_open(guests, open_boards, status):
    host, watcher, stranger = guests(3)
    party = Party(host, **RACE, open_boards=open_boards, visibility="private")
    party.admit(watcher, watch=True)
    game, none = party.start()

    assert none is None
    assert watcher.get(f"/api/games/{game['id']}").status_code == status
    party.do("POST", "/end")
    assert watcher.get(f"/api/games/{game['id']}/replay").status_code == 200
    assert stranger.get(f"/api/games/{game['id']}").status_code == 404


def test_no_game_of_a_race_can_go_on_once_its_mines_are_shown(guests, sit):
    party = Party(*guests(2), **RACE)
    _, *racers = sit(party)

    party.do("POST", "/end")

    assert [racer.move("reveal", 0, 0)["code"] for racer in racers] == ["game_over"] * 2


def test_nobody_can_point_in_a_race(guests):
    party = Party(*guests(1), **RACE)
    party.start()
    with party.listen(party.host) as room:
        room.send("point", row=0, col=0)
        assert room.until("error")["code"] == "not_allowed"


@pytest.mark.parametrize("mines", [1, 15])
def test_the_opening_alone_never_wins_even_on_the_smallest_board(server, mines):
    party = Party(Visitor(server), mode="race", rows=5, cols=5, mines=mines)
    [game] = party.start()

    with party.host.join(game) as socket:
        hidden = cells_marked(at_go(socket).board, "#")

    assert len(hidden) > mines
