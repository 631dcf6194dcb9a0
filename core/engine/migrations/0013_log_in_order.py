from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0012_teams")]

    operations = [migrations.AddIndex("logentry", models.Index(fields=["game", "id"], name="log_in_order"))]
