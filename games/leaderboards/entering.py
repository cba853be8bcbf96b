"""Writes a player's lines, under the lock on that player.

In SQL, because every win comes through here while other games' clicks wait, and because the ORM
cannot replace a row only if the new one is better. That saves reading the old one.
"""

from collections.abc import Sequence

from django.db import connection

from games.leaderboards.reading import Period
from games.models import Best, BestSpeed, BestSum
from games.models.best import CLASSIC

_TIMES = [f"{key}_ms" for key in CLASSIC]
_SUMMED = [*_TIMES, "missing", "time_ms", "won_at"]


def _taking_the_new(columns: Sequence[str]) -> str:
    return ", ".join(f"{column} = excluded.{column}" for column in columns)


_ADD_UP = f"""
    INSERT INTO {BestSum._meta.db_table} (player_id, no_guess, flagless, {", ".join(_SUMMED)})
    SELECT player_id, no_guess, flagless,
        {"MAX(CASE difficulty WHEN %s THEN time_ms END), " * len(CLASSIC)}
        {len(CLASSIC)} - COUNT(*), SUM(time_ms), MAX(won_at)
    FROM {Best._meta.db_table}
    WHERE difficulty IN ({", ".join(["%s"] * len(CLASSIC))}) AND period = %s AND player_id = %s
    GROUP BY player_id, no_guess, flagless
    ON CONFLICT (player_id, no_guess, flagless) DO UPDATE SET {_taking_the_new(_SUMMED)}
"""


def enter_times(bests: Sequence[Best]) -> bool:
    """Store those that are faster than the player's line. Returns whether any was."""
    key = "player_id", "difficulty", "period", "no_guess", "flagless"
    return _enter(bests, key, "time_ms", better="<")


def enter_speeds(bests: Sequence[BestSpeed]) -> bool:
    """Store those that have more 3BV/s than the player's line. Returns whether any had."""
    key = "player_id", "difficulty", "no_guess", "flagless"
    return _enter(bests, key, "speed", better=">")


def add_up(player_id: int) -> None:
    """Bring the player's sums up to their stored times. It removes none."""
    with connection.cursor() as cursor:
        cursor.execute(_ADD_UP, [*CLASSIC, *CLASSIC, Period.ALL.value, player_id])


def _enter(
    bests: Sequence[Best | BestSpeed], key: Sequence[str], figure: str, *, better: str
) -> bool:
    if not bests:
        return False
    table, replaced = bests[0]._meta.db_table, [figure, "game_id", "won_at"]
    plain = [*key, figure, "game_id"]
    adapted = connection.ops.adapt_datetimefield_value
    rows = [[*(getattr(best, column) for column in plain), adapted(best.won_at)] for best in bests]
    marks = f"({', '.join(['%s'] * len(rows[0]))})"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join([*key, *replaced])})"
            f" VALUES {', '.join([marks] * len(rows))}"
            f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {_taking_the_new(replaced)}"
            f" WHERE excluded.{figure} {better} {table}.{figure}",
            [value for row in rows for value in row],
        )
        return bool(cursor.rowcount)
