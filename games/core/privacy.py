"""Whom a game is shown to: the player's one choice, and its hold on each of their games.

`lifecycle.create` gives a game its audience, this module changes it, and `access` reads it.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F

from games import access
from games.engine.state import Status
from games.models import Game, Seat
from games.models.game import GameQuerySet
from games.models.modes import modes_with
from games.pacing import give_way
from games.players.models import Player, Visibility

GAMES_PER_CHOICE = 50


def locked_choices(players: Collection[Player]) -> dict[int, str]:
    """What each allows, by id. Until this transaction ends, `choose` waits for its games."""
    return locked_choices_of([player.pk for player in players])


def locked_choices_of(player_ids: Collection[int]) -> dict[int, str]:
    rows = Player.objects.filter(pk__in=player_ids).order_by("pk")
    return dict(rows.select_for_update(no_key=True).values_list("pk", "default_visibility"))


def choose(player: Player, visibility: str, *, beside: Game | None = None) -> None:
    """Store the choice. It narrows every unfinished game, and widens none that has begun.

    `beside` is the game at whose board it was made, which then binds no game after it.
    """
    # Committed first, and apart: games are locked before players.
    Player.objects.filter(pk=player.pk).update(default_visibility=visibility)
    player.default_visibility = visibility
    # Any game that is made from here on has seen the choice, so the list needs no lock.
    teams = modes_with(is_team=True)
    in_a_team = player.seats.filter(is_alone=False, game__mode__in=teams, game__ended_at=None)
    own = player.games.open().exclude(mode__in=teams).order_by("-pk").values_list("pk", "status")
    # The untouched come last: a great many may have been replaced.
    in_order = sorted(own, key=lambda row: row[1] == Status.READY)
    theirs = [*in_a_team.values_list("game", flat=True), *(pk for pk, _ in in_order)]
    _apply_choice(player, theirs[:GAMES_PER_CHOICE], beside)
    for start in range(GAMES_PER_CHOICE, len(theirs), GAMES_PER_CHOICE):
        give_way()
        _apply_choice(player, theirs[start : start + GAMES_PER_CHOICE])


@transaction.atomic
def _apply_choice(player: Player, game_ids: list[int], beside: Game | None = None) -> None:
    games = Game.objects.filter(pk__in=[*game_ids, *([beside.pk] if beside else [])]).locked()
    if beside:
        games.filter(pk=beside.pk).update(default_visibility=F("visibility"))
    # Of two choices made at once, the one that was stored last holds.
    chosen = locked_choices([player])[player.pk]
    hold_to(games.open(), player.pk, chosen)
    waiting = games.filter(
        mode__in=modes_with(comes_unasked=True),
        status=Status.READY,
        visibility=F("default_visibility"),
    )
    waiting.exclude(visibility=chosen).revise(visibility=chosen, default_visibility=chosen)


def hold_to(games: GameQuerySet, player_id: int, choice: str, *, announce: bool = True) -> None:
    """Show none of these locked games more widely than one of their players allows."""
    if choice == Visibility.PUBLIC:
        return
    change = GameQuerySet.revise if announce else GameQuerySet.amend
    of_teams = games.filter(mode__in=modes_with(is_team=True))
    seats = Seat.objects.filter(game__in=of_teams, player=player_id)
    if seats.filter(friends_only=False).update(friends_only=True):
        change(of_teams)
    wider = games.filter(visibility__in=Visibility.values[: Visibility.values.index(choice)])
    change(wider, visibility=choice, default_visibility=choice)


@transaction.atomic
def show(game: Game, player: Player | None, visibility: Visibility, *, lasting: bool) -> None:
    """Change one game. If `lasting`, the games that follow from it are no wider."""
    stored = Game.objects.filter(pk=game.pk).locked()
    access.require_may_show(player, stored.first() or game, visibility)
    stored.revise(visibility=visibility, default_visibility="" if lasting else visibility)
