from typing import Any

from django.db import migrations
from django.utils.crypto import get_random_string


def fill(apps: Any, schema_editor: Any) -> None:
    """Who opened a room was not stored, so these rooms get no owner."""
    rooms = apps.get_model("games", "Room").objects
    ids = list(rooms.filter(is_duel=False, join_code=None).values_list("pk", flat=True))
    taken = set(rooms.values_list("join_code", flat=True))
    for pk in ids:
        while (code := get_random_string(6, "ACFHJKLMQRUWXY234679")) in taken:
            pass
        taken.add(code)
        rooms.filter(pk=pk).update(join_code=code, screen_key=get_random_string(16))


class Migration(migrations.Migration):
    dependencies = [("games", "0010_lasting_rooms_and_events")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
