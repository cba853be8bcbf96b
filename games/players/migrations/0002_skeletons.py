from collections import Counter
from typing import Any

from django.db import migrations, models

from games.players import names


def derive_skeletons(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects
    accounts = list(players.filter(is_guest=False).order_by("pk").only("username"))
    holders: Counter[str] = Counter()
    for account in accounts:
        account.skeleton = names.skeleton_of(account.username)
        holders[account.skeleton] += 1
        account.skeleton_number = holders[account.skeleton]
    players.bulk_update(accounts, ["skeleton", "skeleton_number"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    # With nullable columns and a partial index, SQLite need not rebuild the table. A rebuilt one
    # would give out a deleted player's id again, which a session may still name.
    operations = [
        migrations.AddField(
            model_name="player",
            name="skeleton",
            field=models.TextField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="skeleton_number",
            field=models.PositiveIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="player",
            name="nickname",
            field=models.CharField(
                blank=True,
                help_text="What a guest is called.",
                max_length=20,
                validators=[names.validate_nickname],
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken."},
                help_text="Up to 30 letters, digits and . @ + - _",
                max_length=30,
                unique=True,
                validators=[names.validate_username],
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("skeleton__isnull", False)),
                fields=("skeleton", "skeleton_number"),
                name="one_look_alike",
            ),
        ),
        migrations.RunPython(derive_skeletons, migrations.RunPython.noop),
    ]
