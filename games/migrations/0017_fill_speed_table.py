from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0016_speed_table")]

    operations = []
