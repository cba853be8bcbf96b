from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_friendship_indexes"),
    ]

    # Nullable, so that SQLite need not rebuild the table and forget the last id that it gave out.
    operations = [
        migrations.AddField(
            model_name="player",
            name="deleted_at",
            field=models.DateTimeField(
                blank=True,
                editable=False,
                help_text="Nameless and inactive since. The row stays while anything points at it.",
                null=True,
            ),
        ),
    ]
