from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0006_covers"),
    ]

    operations = [
        migrations.AddField("collection", "painted", models.JSONField(db_default={}, default=dict)),
        migrations.AddField("collection", "sizes", models.JSONField(db_default={}, default=dict)),
        migrations.AddField("collection", "boxes", models.PositiveSmallIntegerField(db_default=0, default=0)),
    ]
