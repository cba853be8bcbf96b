from games.accounts import departures
from games.runtime import background
from games.runtime.chores import chore

DEPARTURES_SECONDS = 2

# A stint mostly rests, which it must not do on a thread that sockets wait for.
_thread = background.threads(1, "departures")


@chore(every=DEPARTURES_SECONDS)
async def finish_departures() -> None:
    """Those that were too long for their request, or that a crash cut short."""
    while await background.on_thread(_thread, departures.take_a_turn, keep_connection=False):
        pass
