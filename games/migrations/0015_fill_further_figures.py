from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0014_further_figures")]

    operations = []
