import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_further_figures")]

    operations = [
        migrations.CreateModel(
            name="BestSpeed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("difficulty", models.CharField(max_length=24)),
                ("no_guess", models.BooleanField()),
                (
                    "flagless",
                    models.BooleanField(help_text="Whether this is the table of no-flag wins."),
                ),
                ("speed", models.FloatField(verbose_name="3BV/s")),
                ("won_at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="best_speeds",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["difficulty", "no_guess", "flagless", "-speed", "won_at", "game"],
                        name="best_speeds_in_order",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "difficulty", "no_guess", "flagless"),
                        name="one_best_speed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="BestSum",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("no_guess", models.BooleanField()),
                (
                    "flagless",
                    models.BooleanField(help_text="Whether this is the table of no-flag wins."),
                ),
                ("beginner_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("intermediate_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("expert_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "missing",
                    models.PositiveSmallIntegerField(
                        help_text="How many of the three have no time."
                    ),
                ),
                (
                    "time_ms",
                    models.PositiveBigIntegerField(help_text="The sum of those that have one."),
                ),
                ("won_at", models.DateTimeField(help_text="That of the latest of them.")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="best_sums",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["no_guess", "flagless", "missing", "time_ms", "won_at", "player"],
                        name="best_sums_in_order",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "no_guess", "flagless"), name="one_best_sum"
                    )
                ],
            },
        ),
    ]
