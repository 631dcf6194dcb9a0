from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_log_fields"), ("club", "0001_initial")]

    operations = [
        migrations.AddField(
            "campaign",
            "club",
            models.ForeignKey("club.Club", models.PROTECT, null=True, related_name="campaigns"),
        ),
        migrations.CreateModel(
            "Replaced",
            [
                ("id", models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="replaced"),
                ),
                ("member", models.ForeignKey("club.Member", models.CASCADE, related_name="+")),
            ],
        ),
    ]
