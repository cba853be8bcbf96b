"""Playing the board of an MBF file."""

from games.core import lifecycle
from games.engine.state import Status
from games.imports.storing import Stored, board_of, refusal_of
from games.models import Mode
from games.models.modes import modes_with
from games.players.models import Player, Visibility
from games.replays import formats
from games.replays.formats.recording import Unreadable


def open_for(player: Player, data: bytes) -> Stored:
    """A game that waits for its first click. Sent again meanwhile, it is the same game."""
    try:
        layout = formats.read_layout(data)
    except Unreadable as unreadable:
        raise refusal_of(unreadable) from None
    board = board_of(layout.grid, layout.mines.bit_count())
    # Only boards from files are looked at, or a guess could be compared with a hidden layout.
    untouched = player.games.open().filter(
        status=Status.READY,
        replaced_at=None,
        mode__in=modes_with(
            restarts=True, is_copy=False, comes_unasked=False, begins_when_made=False
        ),
    )
    fields = {"layout": layout.to_bytes(), "rows": board.rows, "cols": board.cols}
    if waiting := untouched.filter(**fields).first():
        return Stored(waiting, is_new=False)
    # Private, like any import: the file may hold a board that others have yet to play.
    game = lifecycle.start(
        player, board, mode=Mode.LAYOUT, at_most=Visibility.PRIVATE, layout=layout.to_bytes()
    )
    return Stored(game, is_new=True)
