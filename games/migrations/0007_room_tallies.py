from typing import Any

from django.db import migrations, models
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill(apps: Any, schema_editor: Any) -> None:
    room, round_ = (apps.get_model("games", name) for name in ("Room", "Round"))
    played = round_.objects.filter(room=OuterRef("pk"), mode="coop", closed_at__isnull=False)

    def count(rounds: Any) -> Coalesce:
        counted = rounds.order_by().values("room").annotate(count=Count("pk"))
        return Coalesce(Subquery(counted.values("count")), 0)

    room.objects.update(
        rounds_played=count(played),
        rounds_cleared=count(played.filter(entries__game__status="won")),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_checkpoints_and_packed_logs"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="rounds_cleared",
            field=models.PositiveIntegerField(db_default=0, default=0, help_text="In co-op."),
        ),
        migrations.AddField(
            model_name="room",
            name="rounds_played",
            field=models.PositiveIntegerField(db_default=0, default=0, help_text="In co-op."),
        ),
        migrations.AddIndex(
            model_name="member",
            index=models.Index(
                condition=models.Q(("is_removed", False)), fields=["room"], name="admitted_members"
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
