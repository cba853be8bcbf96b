import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0013_imports_and_ghosts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="GhostRace",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ghost_race",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        help_text="The source's player. It spares a merge or a deletion a search of their games.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="races_against",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tries", models.PositiveIntegerField(default=1)),
                ("raced_at", models.DateTimeField()),
                (
                    "announced_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When it popped up. Dismissing it empties this.",
                        null=True,
                    ),
                ),
                (
                    "fastest",
                    models.ForeignKey(
                        blank=True,
                        help_text="Of the tries before the latest that cleared the board.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "latest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "racer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "receiver",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["receiver", "-raced_at"], name="ghost_notices_of_a_player"
                    ),
                    models.Index(
                        condition=models.Q(("announced_at__isnull", False)),
                        fields=["announced_at"],
                        name="ghost_notices_announced",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("source", "racer"), name="one_ghost_notice")
                ],
            },
        ),
    ]
