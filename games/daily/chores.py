from games.daily import attempts
from games.runtime import background
from games.runtime.chores import chore

CLOSE_SECONDS = 5


@chore(every=CLOSE_SECONDS)
async def close_the_day() -> None:
    await background.database(attempts.abandon_overdue)
