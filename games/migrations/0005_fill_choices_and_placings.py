from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import F
from django.db.models.functions import Coalesce


def fill(apps: Any, schema_editor: Any) -> None:
    game, seat, member = (apps.get_model("games", name) for name in ("Game", "Seat", "Member"))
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
    fill_placings(game, apps.get_model("games", "Entry"))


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
