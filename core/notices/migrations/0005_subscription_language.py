from django.db import migrations, models
from django.utils.translation import get_language


class Migration(migrations.Migration):
    dependencies = [("notices", "0004_reminder_posts")]

    operations = [
        migrations.AddField("subscription", "language", models.CharField(default="en", max_length=16)),
        migrations.AlterField(
            "subscription", "language", models.CharField(default=get_language, max_length=16)
        ),
    ]
