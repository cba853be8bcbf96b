"""Whole Expert games, played by mouse from far away."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from playwright.sync_api import Browser

from benchmarks.page import PING_SECONDS, PROBES, Measurement
from games import solver
from games.engine import rules
from games.engine.difficulty import PRESETS
from games.engine.grid import each
from games.engine.layout import Layout
from games.engine.picture import picture
from games.engine.state import Action, Kind, State
from tests.browser.pages import DESKTOP, BoardPage, sign_in_as
from tests.support.server import Server
from tests.support.slow_proxy import SlowProxy
from tests.support.visitor import Visitor

EXPERT = PRESETS["expert"]
FRAMES = 2
SHARE_TARGET = 0.85
SIMULATED_GAP_MS = 100, 400
BUTTONS = {"reveal": "left", "chord": "middle", "flag": "right", "unflag": "right"}


class Game(NamedTuple):
    layout: Layout
    moves: list[tuple[str, int, int, int]]
    """The kind, the row, the column and the milliseconds since the start."""


def recorded(path: Path) -> list[Game]:
    """The Expert wins in a JSON list of games, each with `layout`, `won` and `moves`."""
    games = [
        Game(Layout.from_lines(game["layout"]), [tuple(move) for move in game["moves"]])
        for game in json.loads(path.read_text())
        if game["won"]
    ]
    return [
        game
        for game in games
        if game.layout.grid == EXPERT.grid and game.layout.mines.bit_count() == EXPERT.mines
    ]


def simulated(seed: int) -> Game:
    """A no-guess board, cleared without flags by opening each cell that a hint names."""
    random, target, elapsed_ms = Random(seed), (8, 15), 0
    layout = solver.deal_no_guess(EXPERT, EXPERT.grid.cell(*target))
    state, moves = State(EXPERT.grid, EXPERT.mines, layout=layout), []
    while True:
        moves.append(("reveal", *target, elapsed_ms))
        state = rules.reveal(state, EXPERT.grid.cell(*target))
        elapsed_ms += random.randint(*SIMULATED_GAP_MS)
        if state.ended:
            return Game(layout, moves)
        target = solver.hint(picture(state), EXPERT.mines, seconds=10).safe


def measure(browser: Browser, server: Server, games: list[Game], source: str) -> list[Measurement]:
    frames: list[float] = []
    contradicted = 0
    with SlowProxy(server.port, round_trip=PING_SECONDS) as proxy:
        for game in games:
            seen = _play(browser, Visitor(server), proxy.url, game)
            frames += _frames_to_paint(game, seen)
            contradicted += _count_contradicted(game, seen)
    share = sum(count <= FRAMES for count in frames) / len(frames)
    return [
        Measurement(
            f"Opening clicks painted within {FRAMES} frames, in {len(games)} {source} Expert wins",
            f"{share:.1%} of {len(frames)}",
            f"{SHARE_TARGET:.0%} of recorded ones",
            share >= SHARE_TARGET if source == "recorded" else None,
        ),
        Measurement(
            "Numbers shown and then contradicted", str(contradicted), "0", not contradicted
        ),
    ]


def _play(browser: Browser, visitor: Visitor, url: str, game: Game) -> dict:
    """Each click comes at its own time, whatever the page shows. Returns what the probes saw."""
    link = visitor.new_game(difficulty="expert")
    visitor.server.plant(link["id"], game.layout.to_lines())
    visitor.send("PATCH", "/api/preferences", json={"clickChords": False}).raise_for_status()
    with browser.new_context(base_url=url, **DESKTOP) as context:
        sign_in_as(context, visitor)
        context.add_init_script(path=PROBES)
        page = context.new_page()
        board = BoardPage(page).visit(link["url"])
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        frame_ms = page.evaluate("probes.frameMs()")
        box = board.grid.bounding_box()
        side = box["width"] / EXPERT.cols
        page.evaluate("probes.watchGame()")
        zero = time.monotonic() - game.moves[0][3] / 1000
        for kind, row, col, at_ms in game.moves:
            time.sleep(max(0, zero + at_ms / 1000 - time.monotonic()))
            x, y = box["x"] + (col + 0.5) * side, box["y"] + (row + 0.5) * side
            page.mouse.click(x, y, button=BUTTONS[kind])
        board.expect_status("won")
        assert board.lines == visitor.get(f"/api/games/{link['id']}").json()["board"]
        return {**page.evaluate("probes.result"), "frameMs": frame_ms}


def _frames_to_paint(game: Game, seen: dict) -> Iterator[float]:
    """For each click that opens anything, until the last of its cells is on the screen."""
    painted_at = {
        (row, col): ms for row, col, character, ms in seen["paints"] if character.isdigit()
    }
    state = State(EXPERT.grid, EXPERT.mines, layout=game.layout)
    for (kind, row, col, _), released_at in zip(game.moves, seen["releases"], strict=True):
        if state.ended:
            return
        before, state = (
            state,
            rules.play(state, Action(Kind(kind), state.grid.cell(row, col))).state,
        )
        if opened := [state.grid.position(cell) for cell in each(state.opened ^ before.opened)]:
            yield (max(map(painted_at.__getitem__, opened)) - released_at) / seen["frameMs"]


def _count_contradicted(game: Game, seen: dict) -> int:
    """A wrong number, or any change to a cell that has shown one."""
    shown, count = set(), 0
    for row, col, character, _ in seen["paints"]:
        cell = EXPERT.grid.cell(row, col)
        is_wrong = game.layout.mines >> cell & 1 or character != game.layout.numbers[cell]
        count += bool(cell in shown or (character.isdigit() and is_wrong))
        if character.isdigit():
            shown.add(cell)
    return count
