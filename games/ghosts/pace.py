"""A player's own best on a kind of board, to keep pace with."""

from games.engine.difficulty import PRESETS
from games.engine.state import Status
from games.leaderboards.reading import Period
from games.models import Game, Standing
from games.models.modes import modes_with
from games.players.models import Player, Visibility


def best_like(game: Game, player: Player) -> Game | None:
    """Their fastest win on this game's kind of board that ranks, or would as a preset's."""
    if game.difficulty in PRESETS and not player.is_guest:
        kind = {"difficulty": game.difficulty, "no_guess": game.no_guess}
        bests = player.bests.filter(**kind, period=Period.ALL, flagless=False)
        return Game.objects.filter(pk__in=bests.values("game")).first()
    wins = player.games.filter(
        bbbv__isnull=False,  # The history's index then sifts them without reading a row.
        visibility__in=Visibility.values,
        mode__in=modes_with(ranks=True),
        status=Status.WON,
        rows=game.rows,
        cols=game.cols,
        mines=game.mines,
        no_guess=game.no_guess,
        was_paused=False,
        hinted=False,
        standing__in=[Standing.CLEAR, Standing.RELEASED],
    )
    return wins.order_by("time_ms", "pk").first()
