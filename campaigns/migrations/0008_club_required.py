from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_found_clubs")]

    operations = [
        migrations.AlterField(
            "campaign", "club", models.ForeignKey("club.Club", models.PROTECT, related_name="campaigns")
        )
    ]
