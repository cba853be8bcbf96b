"""One game as the lobby shows it: folded as its log grows, and encoded once for all viewers."""

import math
from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from functools import reduce
from operator import or_

from django.db.models import Q
from django.utils import timezone

from games import clock
from games.core import movelog, wire
from games.engine import rules
from games.engine.picture import picture
from games.engine.state import Action, Status
from games.live import watchers
from games.lobby import shapes
from games.lobby.finder import IDLE
from games.models import Game, Move
from games.runtime.sockets import frame

# An Expert board. A larger one shows the part in which it is being played.
MAX_ROWS, MAX_COLS = 16, 30
MOVES_PER_POLL = 2000
LINGER = timedelta(seconds=4)
STALLED = timedelta(seconds=15)


def is_on_show(game: Game) -> bool:
    """Whether it is being played, or has ended so lately that its end is still worth seeing."""
    if not (game.owner and game.owner.is_active) or wire.ms_until_go(game, clock.now_ms()):
        return False
    since_last_move = timezone.now() - game.last_move_at
    if game.status in (Status.WON, Status.LOST):
        return since_last_move < LINGER
    return game.status == Status.PLAYING and since_last_move < IDLE


class Miniature:
    message: shapes.Miniature
    """It has one from the first `advance`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.state = game.initial_state()
        self.folded = 0
        self.encoded: dict[str, str] = {}
        self.appeal = 0.0
        self._top = self._left = 0

    @property
    def is_current(self) -> bool:
        return self.folded == self.game.length

    def advance(self, actions: list[Action]) -> None:
        self.state = rules.fold(self.state, actions)
        self.folded += len(actions)
        for action in actions:
            if action.cell is not None:
                row, col = self.state.grid.position(action.cell)
                self._top = _slid(self._top, row, MAX_ROWS, self.game.rows)
                self._left = _slid(self._left, col, MAX_COLS, self.game.cols)
        message = self._describe()
        if not self.encoded or message != self.message:
            self.message, self.encoded = message, frame(message)
        self.appeal = self._appeal()

    @property
    def _progress(self) -> float:
        return self.state.opened.bit_count() / (self.state.grid.size - self.game.mines)

    def _describe(self) -> shapes.Miniature:
        game = self.game
        lines = picture(self.state, sealed=game.is_sealed)[self._top :][:MAX_ROWS]
        return {
            "type": "miniature",
            **wire.link(game),
            "names": [seat.name for seat in game.roster],
            "mode": game.mode,
            "label": game.board.label,
            "rows": game.rows,
            "cols": game.cols,
            "status": self.state.status.value,
            "percent": int(100 * self._progress),
            "clock_zero_ms": game.clock_zero_ms,
            "time_ms": game.time_ms,
            "watchers": watchers.count(game.pk),
            "origin": [self._top, self._left],
            "board": [line[self._left :][:MAX_COLS] for line in lines],
        }

    def _appeal(self) -> float:
        """From what any spectator can see, or the order of games would tell about layouts."""
        if self.state.ended:
            return 0
        pace = min(4, 1000 * self.state.seq / max(5000, self.state.elapsed_ms))
        crowd = 1 + math.log1p(self.message["watchers"]) / 2
        appeal = math.sqrt(self.game.mines) * (0.5 + self._progress) * (1 + pace) * crowd
        return appeal / 10 if timezone.now() - self.game.last_move_at > STALLED else appeal


def advance_all(miniatures: Collection[Miniature]) -> None:
    """Fold in the moves made since the last poll, at one query for all games."""
    unread = [
        Q(game=each.game.pk, position__gte=each.folded)
        & Q(position__lt=min(each.game.length, each.folded + MOVES_PER_POLL))
        for each in miniatures
        if not each.is_current
    ]
    actions = defaultdict(list)
    if unread:
        moves = Move.objects.filter(reduce(or_, unread)).order_by("game_id", "position")
        for game_id, *row in moves.values_list("game", "client_id", *Action._fields):
            actions[game_id].append(movelog.decode(row).action)
    for miniature in miniatures:
        miniature.advance(actions[miniature.game.pk])


def _slid(start: int, index: int, window: int, length: int) -> int:
    """Where a window starts that holds `index`. It moves only when it must."""
    if start <= index < start + window:
        return start
    return max(0, min(index - window // 2, length - window))
