"""A result to paste into a chat where others have yet to play."""

from games.daily.leaderboard import DailyLeaderboard
from games.daily.models import Attempt
from games.daily.streaks import streak_of
from games.engine.state import Status


def share_text(attempt: Attempt, url: str) -> str | None:
    """None until the try has ended. Even how far a loser got would tell about the layout."""
    game, day = attempt.game, attempt.day_id
    if game is None or game.time_ms is None:
        return None
    seconds = f"{game.time_ms / 1000:.3f} s"
    outcomes = {Status.WON: f"✅ Cleared in {seconds}", Status.LOST: f"💥 Hit a mine at {seconds}"}
    lines = [f"Minesweeper Live daily, {day}", outcomes.get(attempt.status, "⌛ Ran out of time")]
    leaderboard = DailyLeaderboard(day)
    if line := leaderboard.line_of(attempt.player):
        lines.append(f"🏆 Rank {line.rank} of {leaderboard.played()}")
    if (streak := streak_of(attempt.player, day).current) > 1:
        lines.append(f"🔥 {streak} days in a row")
    return "\n".join([*lines, url])
