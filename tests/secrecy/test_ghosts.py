"""A racer learns how fast the ghost opened the board, and nothing of where."""

import re

import pytest

from tests.secrecy.recording import GAME_PATHS, LAYOUT, Recording, steady
from tests.secrecy.twins import MINE, SAFE, TELLING, twin_servers, wait_for_reviews
from tests.support import ghosts
from tests.support.rooms import at_go
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def on_twins(tmp_path_factory):
    with twin_servers(tmp_path_factory) as play:
        yield play


def win(visitor, layout):
    """The opening, and then all the rest after a minute: the same pace on any layout."""
    game = visitor.game_on(*layout)
    with visitor.join(game) as socket:
        socket.move("reveal", 0, 0)
        socket.clear(layout)
    wait_for_reviews(visitor.server)
    ghosts.retime(visitor.server, game, "MIN(position, 1) * 60000", 60_000)
    return game


def race(server, layout, name, last_click=SAFE):
    ada, bob, cy = (Visitor(server).sign_up(f"{each}-{name}") for each in ("ada", "bob", "cy"))
    source = win(ada, layout)
    recordings = Recording(bob), Recording(cy)
    for path in f"{source['url']}ghost/", f"/api/games/{source['id']}/ghost":
        assert bob.get(path).status_code == 200
    game = ghosts.start(bob, source)
    with bob.join(game) as racing:
        at_go(racing)
        with cy.join(game) as watching:
            racing.move("flag", *MINE, id="flag")
            racing.move("reveal", *last_click, id="click")
            watching.answer_to("click")
            for visitor in bob, cy:
                for path in *GAME_PATHS, "/api/games/{}/pace", "/games/{}/side-by-side/":
                    visitor.get(path.format(game["id"]))
    # Whether the racer's socket came before "go" depends on the machine.
    racing.frames = [frame for frame in racing.frames if "starts_in_ms" not in frame]
    recordings[0].listen(racing)
    recordings[1].listen(watching)
    return [steady(recording.text(game["id"], source["id"])) for recording in recordings]


def masked_clock(lines):
    return [re.sub(r'data-now-ms="\d+"', "_", line) for line in lines]


def test_nothing_that_a_racer_or_a_spectator_receives_depends_on_a_hidden_mine(on_twins):
    one, other = on_twins(race, name="same")

    assert masked_clock(one[0]) == masked_clock(other[0])
    assert masked_clock(one[1]) == masked_clock(other[1])
    assert all("steps_ms" in "".join(lines) and "game_running" in "".join(lines) for lines in one)


def test_the_recordings_do_differ_once_a_cell_that_differs_is_opened(on_twins):
    one, other = on_twins(race, name="telling", last_click=TELLING)

    assert masked_clock(one[0]) != masked_clock(other[0])


def test_the_opening_cannot_be_seen_or_played_before_go(server):
    bob = Visitor(server)
    game = ghosts.start(bob, win(Visitor(server), LAYOUT))
    server.sql(
        "UPDATE games_game SET opens_at = datetime('now', '+1 hour') WHERE code = ?", game["id"]
    )

    with bob.join(game) as socket:
        socket.connection.send('{"type": "lookahead"}')
        assert socket.move("reveal", *SAFE)["code"] == "not_started"

    assert set("".join(socket.board + bob.get(f"/api/games/{game['id']}").json()["board"])) == {"#"}
    assert '"ahead"' not in "".join(socket.frames)
    assert bob.get(game["url"]).text.count("#" * 16) == 16
