from django.db import migrations, models

from core.fields import MessageField


class Migration(migrations.Migration):
    dependencies = [("play", "0008_log_messages")]

    operations = [
        migrations.AlterField("seat", "side", models.PositiveSmallIntegerField()),
        migrations.AlterField("game", "closed_because", MessageField(null=True, blank=True)),
        migrations.RenameField("logentry", "seat", "side"),
        migrations.AddField("logentry", "audience", models.PositiveSmallIntegerField(null=True)),
        migrations.AlterField("logentry", "text", models.TextField(default="")),
        migrations.RenameField("roll", "seat", "roller"),
        migrations.AlterField("roll", "purpose", MessageField()),
        migrations.RenameField("waitingroll", "seat", "side"),
        migrations.RenameField("waitingroll", "action_type", "action_name"),
        migrations.AlterField("waitingroll", "purpose", MessageField()),
        migrations.CreateModel(
            "Rematch",
            [
                (
                    "earlier",
                    models.OneToOneField(
                        "play.game", models.CASCADE, primary_key=True, related_name="+", serialize=False
                    ),
                ),
                ("game", models.OneToOneField("play.game", models.CASCADE, related_name="+")),
                ("asked_by", models.PositiveSmallIntegerField()),
            ],
        ),
    ]
