"""When the lookahead is sent. tests/secrecy/ has what is in it."""

import json

import pytest

from tests.support.lookahead import ask, sent_ahead
from tests.support.server import Server
from tests.support.visitor import Visitor

# Opening (4, 4) leaves the top row and two cells under it. The rule then finds every safe one.
LAYOUT = (
    "*...*",
    ".*...",
    ".....",
    ".....",
    ".....",
)
PROVED = [[0, 1, "211"], [1, 0, "2"]]


@pytest.fixture
def game(guest):
    return guest.game_on(*LAYOUT)


def types_of(frames):
    return [json.loads(frame)["type"] for frame in frames]


def test_the_whole_set_follows_the_request_and_each_snapshot(socket, game):
    socket.move("reveal", 4, 4)
    whole = {"type": "ahead", "game": game["id"], "seq": 1, "cells": PROVED}

    ask(socket)
    assert sent_ahead(socket) == [whole]
    socket.send("sync")
    assert sent_ahead(socket) == [whole]
    assert types_of(socket.frames[-3:]) == ["snapshot", "ahead", "error"]


def test_it_comes_before_the_answer_to_any_later_move(socket):
    ask(socket)
    socket.send("reveal", 4, 4)
    socket.move("flag", 0, 0)

    assert types_of(socket.frames) == ["snapshot", "diff", "ahead", "diff"]


def test_a_socket_that_did_not_ask_gets_none(guest, game, socket):
    with guest.join(game) as other_tab:
        ask(other_tab)
        other_tab.move("reveal", 4, 4)

        assert sent_ahead(other_tab)
        assert sent_ahead(socket) == []


def test_a_spectator_gets_none_and_no_error(server, game, socket):
    with Visitor(server).join(game) as spectator:
        ask(spectator)
        socket.move("reveal", 4, 4)
        spectator.until("diff")
        ask(spectator)

        assert sent_ahead(spectator) == []
        assert types_of(spectator.frames).count("error") == 1


def test_none_comes_while_paused_and_all_after_the_resume(socket):
    socket.move("reveal", 4, 4)
    socket.move("pause")
    ask(socket)
    assert sent_ahead(socket) == []

    socket.move("resume")

    assert [message["cells"] for message in sent_ahead(socket)] == [PROVED]
    assert types_of(socket.frames[-4:]) == ["diff", "snapshot", "ahead", "error"]


def test_none_comes_after_the_end(socket):
    socket.move("reveal", 4, 4)
    socket.move("reveal", 0, 0)
    ask(socket)

    assert sent_ahead(socket) == []


def test_none_comes_past_the_time_limit(server, guest, game):
    with guest.join(game) as socket:
        socket.move("reveal", 4, 4)
        closed = "closes_at = datetime('now', '-1 second'), revision = revision + 1"
        server.sql(f"UPDATE games_game SET {closed} WHERE code = ?", game["id"])
        ask(socket)

        assert sent_ahead(socket) == []
        assert socket.move("reveal", 1, 0)["code"] == "game_over"


def test_it_goes_on_through_new(guest):
    with guest.join(guest.new_game(difficulty="expert", no_guess=True)) as socket:
        ask(socket)
        games_with_some = set()
        while len(games_with_some) < 2:  # Now and then an opening proves nothing by this rule.
            game = socket.move("new")["game"]
            socket.move("reveal", 8, 15)
            for message in sent_ahead(socket):
                assert message["game"] == game
                games_with_some.add(game)


def test_a_host_can_refuse_it(tmp_path):
    with Server(tmp_path, LOOKAHEAD="off") as server:
        guest = Visitor(server)
        with guest.join(guest.game_on(*LAYOUT)) as socket:
            ask(socket)
            socket.move("reveal", 4, 4)
            socket.move("flag", 0, 0)

            assert types_of(socket.frames) == ["snapshot", "diff", "diff"]
