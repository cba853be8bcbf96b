"""A cursor shows where a player looks, so nobody who has that layout still to play gets one."""

import json

from tests.support import daily
from tests.support.cursors import ask, kinds, next_point, point, settle
from tests.support.rooms import Party, at_go
from tests.support.visitor import Visitor


def is_turned_away(visitor, game):
    with visitor.connect(game["socket"]) as connection:
        return json.loads(connection.recv(30)).get("code") == "not_found"


def assert_only_the_watcher_sees(game, player, watcher, rival, rivals_game):
    with (
        player.join(game) as playing,
        watcher.join(game) as watching,
        rival.join(rivals_game) as racing,
    ):
        ask(watching)
        ask(racing)
        point(at_go(playing), 1.5, 2.5)

        assert next_point(watching) == (1.5, 2.5)
        settle(racing)
        assert "cursor" not in kinds(racing)
        assert is_turned_away(rival, game)


def test_on_open_boards_a_racers_cursor_reaches_a_watcher_and_no_rival(server):
    racer, rival, watcher = (Visitor(server) for _ in range(3))
    party = Party(racer, rival, mode="race", open_boards=True)
    party.admit(watcher, watch=True)
    game, rivals_game = party.start()[:2]

    assert_only_the_watcher_sees(game, racer, watcher, rival, rivals_game)


def test_on_the_daily_board_it_reaches_only_those_who_have_finished(server):
    player, midway, finisher, yet_to_play = (Visitor(server).sign_up() for _ in range(4))
    daily.lose(finisher)
    game = daily.begin(player)

    assert_only_the_watcher_sees(game, player, finisher, midway, daily.begin(midway))
    assert is_turned_away(yet_to_play, game)
