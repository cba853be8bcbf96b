"""The sockets at one table, and what is sent to them."""

from games.clock import WALL_CLOCK, Clock
from games.core import wire
from games.core.movelog import LoggedMove
from games.core.shapes import Snapshot
from games.engine.state import Kind, Outcome, State
from games.live import watchers
from games.live.ledger import Ledger
from games.live.shapes import FromGame
from games.runtime.sockets import Client, frame


class Recipients:
    __slots__ = ("_clock", "game_id", "sockets")

    def __init__(self, game_id: int, clock: Clock = WALL_CLOCK) -> None:
        self.game_id, self._clock = game_id, clock
        self.sockets: dict[Client, bool] = {}
        """Whether each is a spectator."""

    def add(self, socket: Client, *, is_spectator: bool) -> None:
        self.sockets[socket] = is_spectator
        if is_spectator:
            watchers.adjust(self.game_id, +1)

    def discard(self, socket: Client) -> None:
        if self.sockets.pop(socket, False):
            watchers.adjust(self.game_id, -1)

    async def tell_all(self, message: FromGame) -> None:
        encoded = frame(message)
        for socket in list(self.sockets):
            await socket.deliver(encoded)

    async def show_move(self, ledger: Ledger, move: LoggedMove, outcome: Outcome) -> None:
        by = ledger.usernames[move.action.seat]
        diff = wire.diff(outcome, move.action, move.client_id, by, sealed=ledger.sealed)
        if outcome.state.ended:
            diff["result"] = ledger.result
        await self.tell_all(diff)
        # The board has been hidden since the pause.
        if move.action.kind is Kind.RESUME or (
            move.action.kind is Kind.ABANDON and outcome.state.was_paused
        ):
            await self.show_board_to_all(ledger, outcome.state)

    async def show_board_to_all(self, ledger: Ledger, state: State) -> None:
        for socket in list(self.sockets):
            await socket.tell(self.snapshot(ledger, state, socket))

    def snapshot(self, ledger: Ledger, state: State, socket: Client) -> Snapshot:
        return wire.snapshot(
            ledger.game,
            state,
            player_id=socket.player_id,
            username=socket.username,
            result=ledger.result if state.ended else None,
            watchers=watchers.count(self.game_id),
            at_ms=self._clock.now_ms(),
        )
