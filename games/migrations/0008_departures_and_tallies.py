import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_room_tallies"),
        ("players", "0004_deleted"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="departure",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "claimed_until",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="Until then, other processes leave it alone.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="History",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="history",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Changes to settled games."),
                ),
                (
                    "rebuilds",
                    models.PositiveIntegerField(default=0, help_text="Of the player's bests."),
                ),
                ("sifted_before", models.DateTimeField(blank=True, null=True)),
                (
                    "contenders",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="The wins before then that the last rebuild kept.",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "histories",
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("public", "Anyone"),
                            ("friends", "Friends"),
                            ("private", "Only me"),
                        ],
                        help_text="The narrowest whose games are counted.",
                        max_length=7,
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        help_text="That of the history, or else it is void."
                    ),
                ),
                ("last_ended_at", models.DateTimeField()),
                ("last_game_id", models.BigIntegerField()),
                ("figures", models.JSONField()),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.AddField(
            model_name="seat",
            name="is_alone",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text=(
                    "Its player is known to own the game, with no team. It only spares a search."
                ),
            ),
        ),
        # Nullable, so that SQLite need not rebuild the table.
        migrations.AddField(
            model_name="game",
            name="replaced_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When it was left untouched for another, and stayed open.",
                null=True,
            ),
        ),
        migrations.RemoveIndex(model_name="game", name="open_games"),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None)),
                fields=["owner", "status", "replaced_at"],
                name="open_games",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bbbv__isnull", False)),
                fields=["owner", "visibility", "-id"],
                name="games_on_a_profile",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("is_alone", False)),
                fields=["player", "-game"],
                name="seats_with_others",
            ),
        ),
        migrations.AddField(
            model_name="departure",
            name="heir",
            field=models.ForeignKey(
                blank=True,
                help_text="The account that a guest is merged into. A deleted player has none.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="arrivals",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tally",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tallies",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("player", "audience"), name="one_tally"),
        ),
    ]
