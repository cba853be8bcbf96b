from games.daily import attempts
from games.runtime import background

CLOSE_SECONDS = 5


@background.every(CLOSE_SECONDS)
async def close_the_day() -> None:
    await background.database(attempts.abandon_overdue)
