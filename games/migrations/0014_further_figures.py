from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0013_imports_and_ghosts")]

    operations = []
