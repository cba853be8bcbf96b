"""What is sent ahead is what a naive reading of the rule proves: no more, and no less."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import rules
from games.engine.grid import cells_of, each, grid_of
from games.engine.layout import Layout
from games.engine.lookahead import NOTHING, look_ahead
from games.engine.state import Action, Kind, State
from tests.engine.naive import NaiveGame
from tests.secrecy.recording import LAYOUT, masked, twin_of
from tests.support.lookahead import ask, cells_in, sent_ahead
from tests.support.rooms import Party, at_go
from tests.support.visitor import Visitor, cells_marked


def proved_safe(board):
    """From the characters that a player sees, and nothing else. A flag is a hidden cell."""
    hidden, mines, safe = set(cells_marked(board, "#F")), set(cells_marked(board, "X")), set()
    while True:
        before = len(mines) + len(safe)
        for row, col in cells_marked(board, "012345678"):
            near = {(row + dr, col + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
            unknown = near & hidden - mines - safe
            wanted = int(board[row][col]) - len(near & mines)
            if wanted == len(unknown):
                mines |= unknown
            elif wanted == 0:
                safe |= unknown
        if len(mines) + len(safe) == before:
            return safe


def due(board, layout):
    """The number of each hidden cell that opening every proved one would show."""
    game = NaiveGame(len(layout), len(layout[0]), cells_marked(layout, "*"))
    game.opened = set(cells_marked(board, "012345678"))
    were_open = set(game.opened)
    for cell in proved_safe(board):
        game.reveal(cell)
    assert not game.hit
    return {cell: str(game.number(cell)) for cell in game.opened - were_open}


def any_move(random, layout):
    """Mostly safe reveals, so that a game goes far. Flags are right and wrong."""
    kind = random.choice(["reveal"] * 4 + ["flag", "flag", "unflag", "chord"])
    is_careful = kind == "reveal" and random.random() < 0.95
    return kind, *random.choice(cells_marked(layout, "." if is_careful else ".*"))


def any_layout(random, rows, cols):
    count = max(1, round(rows * cols * random.uniform(0.05, 0.35)))
    mines = cells_of(random.sample(range(rows * cols), count))
    return Layout(grid_of(rows, cols), mines)


@settings(max_examples=150, deadline=None)
@given(st.integers(), st.integers(5, 11), st.integers(5, 11), st.integers(1, 4))
def test_for_any_play_the_engine_finds_what_the_naive_rule_finds(seed, rows, cols, lives):
    random = Random(seed)
    layout = any_layout(random, rows, cols)
    lines, grid = layout.to_lines(), layout.grid
    naive = NaiveGame(rows, cols, cells_marked(lines, "*"), lives)
    state, known = State(grid, layout.mines.bit_count(), lives, layout), NOTHING

    for _ in range(50):
        kind, row, col = any_move(random, lines)
        getattr(naive, kind)((row, col))
        state = rules.play(state, Action(Kind(kind), grid.cell(row, col))).state
        if state.ended:
            break
        known = look_ahead(state, known)
        flagged_anyhow = state._replace(flags=random.getrandbits(grid.size) & ~state.opened)
        for found in known, look_ahead(state), look_ahead(flagged_anyhow):
            cells = set(map(grid.position, each(found.within_reach & ~state.opened)))
            assert cells == due(naive.picture(), lines).keys()


def check_every_move(random, layout, sockets):
    """Play at random on these sockets of one game. Returns how many numbers came ahead."""
    known = [{} for _ in sockets]
    for socket in sockets:
        ask(socket)
    for _ in range(40):
        for socket, numbers in zip(sockets, known, strict=True):
            news = [cell for message in sent_ahead(socket) for cell in cells_in(message).items()]
            if socket.status not in ("ready", "playing"):
                assert news == []
                return len(numbers)
            hidden = set(cells_marked(socket.board, "#F"))
            assert all(cell in hidden and cell not in numbers for cell, _ in news)
            numbers.update(news)
            assert {cell: numbers[cell] for cell in hidden & numbers.keys()} == due(
                socket.board, layout
            )
        random.choice(sockets).move(*any_move(random, layout))
    return len(known[0])


def test_for_any_play_a_socket_gets_each_proved_number_once_and_no_other(server):
    player, random, sent = Visitor(server), Random(1), 0
    for _ in range(25):
        layout = any_layout(random, 9, 12).to_lines()
        with player.join(player.game_on(*layout)) as socket:
            sent += check_every_move(random, layout, [socket])
            socket.move("new")

    assert sent > 200


def test_so_does_each_member_of_a_team_that_hits_mines(server):
    party = Party.of_guests(server, server, rows=16, cols=16, mines=40, lives=3)
    game = party.start()[0]
    server.plant(game["id"], LAYOUT)
    with party.people[0].join(game) as one, party.people[1].join(game) as other:
        one.move("reveal", 0, 0)
        other.until("diff")
        assert other.move("reveal", 1, 4)["cells"] == [[1, 4, "X"]]
        one.until("diff")

        assert check_every_move(Random(2), LAYOUT, [one, other]) > 20


def test_flags_change_nothing_that_is_sent_ahead(server):
    player = Visitor(server)

    def sent_with(flags):
        with player.join(player.game_on(*LAYOUT)) as socket:
            socket.move("reveal", 0, 0)
            for cell in flags(socket.board):
                socket.move("flag", *cell)
            ask(socket)
            return [message["cells"] for message in sent_ahead(socket)]

    unflagged = sent_with(lambda board: [])

    assert unflagged
    assert sent_with(lambda board: cells_marked(LAYOUT, "*")) == unflagged
    assert sent_with(lambda board: cells_marked(board, "#")[:80]) == unflagged


def test_what_is_sent_ahead_says_nothing_of_any_further_mine(server):
    player = Visitor(server)
    player.new_game()

    def recorded(layout):
        game = player.game_on(*layout)
        with player.join(game) as socket:
            ask(socket)
            socket.move("reveal", 0, 0, id="first")
            [message] = sent_ahead(socket)
            known = [list(line) for line in socket.board]
        for (row, col), number in cells_in(message).items():
            known[row][col] = number
        return masked("\n".join(socket.frames[:-1]), game["id"]), known

    text, known = recorded(LAYOUT)

    assert recorded(twin_of(LAYOUT, known))[0] == text


@pytest.mark.parametrize("head_start_s", [0, 2])
def test_a_racer_gets_none_before_their_own_go(server, head_start_s):
    party = Party.of_guests(server, server, mode="race", difficulty="intermediate")
    party.do("PATCH", party.path_of(party.host), head_start_s=head_start_s)
    game = party.start()[1]
    server.sql(
        "UPDATE games_sharedlayout SET mines = ?, opening = 0"
        " WHERE id = (SELECT shared_layout_id FROM games_game WHERE code = ?)",
        Layout.from_lines(LAYOUT).to_bytes(),
        game["id"],
    )
    with party.people[1].join(game) as socket:
        assert socket.snapshot["starts_in_ms"] > head_start_s * 1000
        ask(socket)
        socket.send("sync")
        socket.send("reveal", 0, 4)
        at_go(socket)
        before_go = [json.loads(frame)["type"] for frame in socket.frames]

        assert before_go == ["snapshot", "snapshot", "error", "snapshot"]
        assert [cells_in(each) for each in sent_ahead(socket)] == [due(socket.board, LAYOUT)]
