"""No-guess boards for a device to keep. It runs in the solver's pool, without Django.

Whoever asks is given their mines. So they are dealt for this alone, and no game is made of one.
"""

import time
from base64 import b64encode

from games import solver
from games.engine.dealing import SYSTEM_RANDOM
from games.engine.difficulty import PRESETS, Difficulty
from games.practice.shapes import Shelf, Stock, StockBoard

# A larger board takes longer to play, to deal and to send.
CELLS_ON_A_SHELF = 10_000
FEWEST_BOARDS, MOST_BOARDS = 4, 40
# After this long, a shelf is handed out with the boards that it has.
ENOUGH_SECONDS = 0.5


def stock(*, seconds: float) -> Stock:
    return {"shelves": [shelf(board, seconds=seconds) for board in PRESETS.values()]}


def shelf(board: Difficulty, *, seconds: float) -> Shelf:
    """Raises `solver.CannotDeal` if not even one board is found in `seconds`."""
    wanted = min(MOST_BOARDS, max(FEWEST_BOARDS, CELLS_ON_A_SHELF // board.grid.size))
    enough_at = time.monotonic() + ENOUGH_SECONDS
    boards = [_deal(board, seconds)]
    try:
        while len(boards) < wanted and (left := enough_at - time.monotonic()) > 0:
            boards.append(_deal(board, left))
    except solver.CannotDeal:
        pass
    rows, cols, mines = board.rows, board.cols, board.mines
    return {"difficulty": board.key, "rows": rows, "cols": cols, "mines": mines, "boards": boards}


def _deal(board: Difficulty, seconds: float) -> StockBoard:
    # Away from the edge, where an opening is larger.
    row, col = (SYSTEM_RANDOM.randrange(1, side - 1) for side in (board.rows, board.cols))
    layout = solver.deal_no_guess(board, board.grid.cell(row, col), seconds=seconds)
    return {"layout": b64encode(layout.to_bytes()).decode(), "start": (row, col)}
