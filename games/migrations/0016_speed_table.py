from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0015_fill_further_figures")]

    operations = []
