from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.exceptions import IrreversibleError


def refuse_to_lose_moves(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("games", "PackedLog").objects.exists():
        raise IrreversibleError("Packed moves would be lost. Restore a backup instead.")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_fill_choices_and_placings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("length", models.PositiveIntegerField()),
                ("state", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="PackedLog",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="packed_log",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("length", models.PositiveIntegerField()),
                ("value", models.BinaryField()),
            ],
        ),
        migrations.RunPython(migrations.RunPython.noop, refuse_to_lose_moves),
    ]
