"""The slow parts of a move, which run off the event loop: dealing, and finding a hint."""

import asyncio

from games import solver
from games.core import wire
from games.core.shapes import Error
from games.engine import dealing
from games.engine.difficulty import Difficulty
from games.engine.grid import Cell
from games.engine.layout import Layout
from games.engine.picture import picture
from games.engine.state import State, Status
from games.live.shapes import Hint
from games.live.turn import Request
from games.models import Game
from games.runtime import pool

DEAL_SECONDS = 5
HINT_SECONDS = 3
NO_BOARD_FOUND = f"No guess-free board was found in {DEAL_SECONDS} seconds."


async def prepare(game: Game, state: State, request: Request) -> Layout | Hint | Error:
    if request.cell is None:
        return await _hint(state, request.move_id)
    return await _deal(game, request.cell, request.move_id)


async def deal_no_guess(board: Difficulty, first_click: Cell) -> Layout:
    """Raises `solver.CannotDeal` at the deadline, which covers the wait for the pool too."""
    try:
        async with asyncio.timeout(DEAL_SECONDS):
            return await pool.run(solver.deal_no_guess, board, first_click, seconds=DEAL_SECONDS)
    except TimeoutError:
        raise solver.CannotDeal(NO_BOARD_FOUND) from None


async def _deal(game: Game, first_click: Cell, move_id: str) -> Layout | Error:
    if not game.no_guess:
        return await asyncio.to_thread(dealing.deal, game.board, first_click)
    try:
        return await deal_no_guess(game.board, first_click)
    except solver.CannotDeal:
        message = f"{NO_BOARD_FOUND} Click again, or choose a board with fewer mines."
        return wire.error("cannot_deal", message, move_id)


async def _hint(state: State, move_id: str) -> Hint | Error:
    if state.status is Status.READY:
        return wire.error("not_started", "Open any cell: the first is always safe.", move_id)
    try:
        async with asyncio.timeout(HINT_SECONDS):
            hint = await pool.run(solver.hint, picture(state), state.mines, seconds=HINT_SECONDS)
    except (solver.OutOfTime, TimeoutError):
        message = "This position took too long to work out. No hint was counted."
        return wire.error("out_of_time", message, move_id)
    return {"type": "hint", "id": move_id, **hint.as_message()}
