from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    games, seats = (apps.get_model("games", name).objects for name in ("Game", "Seat"))
    seats.filter(game__owner=F("player")).exclude(game__mode="coop").update(is_alone=True)
    successors = games.filter(previous=OuterRef("pk")).order_by("pk").values("created_at")
    untouched = games.filter(Exists(successors), ended_at=None, status="ready")
    untouched.update(replaced_at=Subquery(successors[:1]))


class Migration(migrations.Migration):
    dependencies = [("games", "0008_departures_and_tallies")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
