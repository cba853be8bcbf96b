"""Reviews won and lost games after the fact, at a pace that play cannot feel."""

import asyncio
from contextlib import suppress
from functools import partial

from games import solver
from games.leaderboards import fair_play
from games.live.table import tables
from games.models.shapes import Review
from games.news.events import GameDecided, ReviewWanted
from games.replays import backlog
from games.runtime import background, pool
from games.runtime.chores import chore
from games.runtime.drain import Drain
from games.runtime.shares import Busy, Caller

SOLVER_SECONDS = 10
# The two together stay within a claim's lease.
WAIT_SECONDS = 15
# A review that takes longer goes on beside the next, so that one player's games delay no other's.
PATIENCE_SECONDS = 0.15
POLL_SECONDS = 5
# These cap the serving process's share of the work, however fast games end.
SCREENING_REST_SECONDS = 0.1
REST_SECONDS = 0.05
EXTRA_REST_IF_NOBODY_WAITS = 0.2

# Only an order of work. The database knows what is due, and `find_unreviewed` asks it.
_unscreened: set[int] = set()
_maybe_on_show: set[int] = set()
_asked_for: set[int] = set()
_contenders: set[int] = set()


class _Screening(Drain):
    """Apart from the reviews, so that no backlog keeps a bot on a leaderboard."""

    rest_seconds = SCREENING_REST_SECONDS

    async def step(self) -> bool:
        game_ids = list(_unscreened)
        _unscreened.clear()
        _contenders.update(await background.database(fair_play.screen, game_ids))
        _reviewing.wake()
        return False


class _Reviewing(Drain):
    rest_seconds = REST_SECONDS

    async def step(self) -> bool:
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


_screening, _reviewing = _Screening(), _Reviewing()


def hear_of_ending(event: GameDecided) -> None:
    game_id = event.game_id
    _unscreened.add(game_id)
    _screening.wake()
    if game_id in tables:
        _maybe_on_show.add(game_id)
        _reviewing.wake()


def hear_of_reader(event: ReviewWanted) -> None:
    _asked_for.add(event.game_id)
    _reviewing.wake()


@chore(every=POLL_SECONDS)
async def find_unreviewed() -> None:
    """Pick up what a crash or lost news has left."""
    _contenders.update(await background.database(fair_play.screen))
    for game_id, table in tables.items():
        ledger = getattr(table, "ledger", None)
        if ledger and ledger.game.review_due_at:
            _maybe_on_show.add(game_id)
    _reviewing.wake()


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
    await asyncio.wait([background.spawn(_settle(claim))], timeout=PATIENCE_SECONDS)


async def _settle(claim: backlog.Claim) -> None:
    with suppress(Busy):  # It falls due again when its lease ends.
        await background.database(backlog.settle, claim.game, await findings(claim))


async def findings(claim: backlog.Claim, seconds: float = SOLVER_SECONDS) -> Review:
    """What `Game.review` is to hold. Raises `Busy` if other reviews are in the way."""
    # A game keeps no address, so all reviews share one.
    caller = Caller(claim.game.owner_id, "reviews")
    try:
        call = partial(solver.look_back, claim.game.initial_state(), claim.actions, seconds=seconds)
        review = await pool.run_aside_for(caller, call, seconds=seconds + WAIT_SECONDS)
    except Busy:
        raise
    except (solver.OutOfTime, TimeoutError):
        return {"review": "out_of_time", "verdict": None, "luck": None}
    except Exception as error:  # Left due, this game would fail again for ever.
        background.log_failure(f"The review of game {claim.game.pk}", error)
        return backlog.FAILED
    return {"review": "done", **review}
