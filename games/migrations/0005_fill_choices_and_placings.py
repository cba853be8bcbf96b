from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill(apps: Any, schema_editor: Any) -> None:
    game, seat, member = (apps.get_model("games", name) for name in ("Game", "Seat", "Member"))
    fill_guests_choices(game, apps.get_model("players", "Player"))
    # A board that waits may have copied its audience from before the player's choice.
    waiting = game.objects.filter(mode__in=["solo", "retry"], status="ready")
    for choice, wider in ("friends", ["public"]), ("private", ["public", "friends"]):
        too_wide = waiting.filter(visibility__in=wider, owner__default_visibility=choice)
        too_wide.update(visibility=choice)
    # Any other audience was asked for at the board, and goes on binding the games after it.
    for choice in "friends", "private":
        as_chosen = game.objects.filter(visibility=choice, owner__default_visibility=choice)
        as_chosen.update(default_visibility=choice)
    shy = seat.objects.filter(
        game__mode="coop", player__default_visibility__in=["friends", "private"]
    )
    shy.update(friends_only=True)
    member.objects.update(visited_at=Coalesce(F("heartbeat_at"), F("away_since")))
    member.objects.exclude(visited_at=None).update(has_page=True)
    fill_placings(game, apps.get_model("games", "Entry"))


def fill_guests_choices(game: Any, player: Any) -> None:
    """A guest could choose only at the board, where each game passed it on to the next."""
    latest = game.objects.filter(owner=OuterRef("pk"), mode="solo").order_by("-pk")
    guests = player.objects.filter(is_guest=True, default_visibility="public")
    for choice in "friends", "private":
        chose = guests.annotate(last=Subquery(latest.values("visibility")[:1])).filter(last=choice)
        player.objects.filter(pk__in=chose.values("pk")).update(default_visibility=choice)


def fill_placings(game: Any, entry: Any) -> None:
    placed = entry.objects.exclude(place=None).order_by("round")
    for _, group in groupby(list(placed), lambda each: each.round_id):
        racers = list(group)
        places = [racer.place for racer in racers]
        if len(racers) == 1:
            was_contested = racers[0].progress == 100
        else:
            was_contested = max(places) > 1 or any(racer.progress for racer in racers)
        for racer in racers if was_contested else []:
            is_shared = places.count(racer.place) > 1
            placing = {"place": racer.place, "of": len(racers), "is_shared": is_shared}
            game.objects.filter(pk=racer.game_id).update(placing=placing)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_choices_and_placings")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
