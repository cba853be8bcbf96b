"""Every cause for which a file is refused, and the limits behind them."""

from games.engine import difficulty
from games.replays.formats.recording import Unreadable

# Reading takes some hundreds of bytes of memory for each byte of a binary file.
MAX_BYTES = 8_000_000
MAX_MOVES = 50_000
MAX_TIME_MS = 2**31 - 1  # what a database's integer holds: 24 days

_SENTENCES = {
    "empty": "The file is empty.",
    "too_large": f"The file is over {MAX_BYTES:,} bytes, too much for one game.",
    "not_a_replay": "This is not a replay in AVF, RMV, EVF, MVF or RAWVF.",
    "layout_only": "This is an MBF layout, which can be played but holds no game to import.",
    "newer_version": "This is {}, which is newer than we can read: save the game as RAWVF.",
    "old_clone": (
        "This replay is from a version of Minesweeper Clone other than 0.97, the only one that"
        " we read: convert it to RAWVF."
    ),
    "cut_off": "The file is cut off before the end of the game: send a whole copy.",
    "damaged": "The file is cut off or damaged: {}.",
    "other_mode": "The game was played in another mode ({}), whose rules are not ours.",
    "question_marks": (
        "The game uses question marks, which our rules lack, and cannot be replayed without"
        " them: {}."
    ),
    "board_limits": "The board is past our limits: {}",
    "too_many_moves": f"The game has more than {MAX_MOVES:,} moves, the most that we replay.",
    "nothing_opened": "No cell is ever opened in this file, so it holds no game.",
    "does_not_replay": "By our rules the moves do not give the game that the file describes: {}.",
    "too_slow": "The file took too long to read.",
    "too_much_memory": "The file took too much memory to read.",
    "reader_unavailable": (
        "The server could not run its reader of replay files, through no fault of this one: try"
        " again later."
    ),
}


def refusal(code: str, detail: str = "") -> Unreadable:
    return Unreadable(code, _SENTENCES[code].format(detail))


def check_board(rows: int, cols: int, mines: int) -> None:
    try:
        difficulty.custom(rows, cols, mines)
    except difficulty.InvalidBoard as error:
        sentence = str(error)
        raise refusal("board_limits", sentence[0].lower() + sentence[1:]) from None
