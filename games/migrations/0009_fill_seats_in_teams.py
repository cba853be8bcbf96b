from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Seat").objects.filter(game__mode="coop").update(in_a_team=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_departures_and_tallies")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
