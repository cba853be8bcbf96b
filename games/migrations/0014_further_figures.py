from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_imports_and_ghosts")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="zini",
            field=models.SmallIntegerField(blank=True, null=True, verbose_name="greedy ZiNi"),
        ),
        migrations.AddField(
            model_name="game",
            name="openings",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="islands",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="opens",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="flags",
            field=models.IntegerField(blank=True, help_text="Placed or taken back.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="chords",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.RemoveIndex(model_name="game", name="games_on_a_profile"),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bbbv__isnull", False)),
                fields=[
                    *("owner", "visibility", "-ended_at", "-id", "mode", "status", "shared_layout"),
                    *("difficulty", "rows", "cols", "mines", "no_guess"),
                    *("time_ms", "bbbv", "solved_bbbv", "clicks"),
                    *("zini", "openings", "islands", "opens", "flags", "chords"),
                ],
                name="games_in_a_history",
            ),
        ),
    ]
