from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0010_action_names")]

    operations = [migrations.AlterField("game", "state", models.TextField())]
