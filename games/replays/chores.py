"""Reviews won and lost games after the fact, one at a time, at a pace that play cannot feel."""

import asyncio
from collections.abc import Awaitable, Callable

from games import news, solver
from games.core import movelog, wire
from games.leaderboards import fair_play
from games.live.table import tables
from games.replays import backlog
from games.runtime import background, pool

SOLVER_SECONDS = 10
SWEEP_SECONDS = 5
# These cap the serving process's share of the work, however fast games end.
SCREENING_REST_SECONDS = 0.1
REST_SECONDS = 0.05
EXTRA_REST_IF_NOBODY_WAITS = 0.2

# Only an order of work. The database knows what is due, and the sweep asks it.
_unscreened: set[int] = set()
_maybe_on_show: set[int] = set()
_asked_for: set[int] = set()
_contenders: set[int] = set()


class _Shift:
    """Repeats a step, resting before each, until one finds nothing to do."""

    def __init__(self, step: Callable[[], Awaitable[bool]], rest_seconds: float) -> None:
        self._step, self._rest_seconds = step, rest_seconds
        self._running = self._woken = False

    def wake(self) -> None:
        self._woken = True
        if not self._running:
            self._running = True
            background.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._woken:
                await asyncio.sleep(self._rest_seconds)
                self._woken = False
                if await self._step():
                    self._woken = True
        finally:
            self._running = False


@news.listener(movelog.GAME_DECIDED)
def _hear_of_ending(game_id: int) -> None:
    _unscreened.add(game_id)
    _screening.wake()
    if game_id in tables:
        _maybe_on_show.add(game_id)
        _reviewing.wake()


@news.listener(backlog.REVIEW_WANTED)
def _hear_of_reader(game_id: int) -> None:
    _asked_for.add(game_id)
    _reviewing.wake()


@background.every(SWEEP_SECONDS)
async def _sweep() -> None:
    """Pick up what a crash or lost news has left."""
    _contenders.update(await background.database(fair_play.screen))
    for game_id, table in tables.items():
        ledger = getattr(table, "ledger", None)
        if ledger and ledger.game.review_due_at:
            _maybe_on_show.add(game_id)
    _reviewing.wake()


async def _screen_new_wins() -> bool:
    """Apart from the reviews, so that no backlog keeps a bot on a leaderboard."""
    game_ids = list(_unscreened)
    _unscreened.clear()
    _contenders.update(await background.database(fair_play.screen, game_ids))
    _reviewing.wake()
    return False


async def _review_one() -> bool:
    if claim := await _claim_an_urgent_one():
        await _review(claim)
        return True
    game_id = await background.database(backlog.oldest)
    if game_id is None:
        return False
    if claim := await background.database(backlog.claim, game_id):
        await _review(claim)
        await asyncio.sleep(EXTRA_REST_IF_NOBODY_WAITS)
    return True


async def _claim_an_urgent_one() -> backlog.Claim | None:
    # Most players have left for their next game within the rest.
    _maybe_on_show.difference_update([pk for pk in _maybe_on_show if pk not in tables])
    while waiting := _asked_for or _maybe_on_show or _contenders:
        game_id = min(waiting)
        for ids in _asked_for, _maybe_on_show, _contenders:
            ids.discard(game_id)
        if claim := await background.database(backlog.claim, game_id):
            return claim
    return None


async def _review(claim: backlog.Claim) -> None:
    await background.database(backlog.settle, claim.game, await findings(claim))


async def findings(claim: backlog.Claim, seconds: float = SOLVER_SECONDS) -> wire.Message:
    """What `Game.review` is to hold."""
    try:
        review = await pool.run_aside(
            solver.review, claim.game.initial_state(), claim.actions, seconds=seconds
        )
    except solver.OutOfTime:
        return {"review": "out_of_time", **solver.Review().as_message()}
    except Exception as error:  # Left due, this game would fail again for ever.
        background.log_failure(f"The review of game {claim.game.pk}", error)
        return {"review": "failed", **solver.Review().as_message()}
    return {"review": "done", **review.as_message()}


_screening = _Shift(_screen_new_wins, SCREENING_REST_SECONDS)
_reviewing = _Shift(_review_one, REST_SECONDS)
