from typing import Any

from django.db import migrations, models


def split_opponents(apps: Any, schema_editor: Any) -> None:
    """An opponent was stored as "Name (Faction)". A name may hold a bracket too."""
    for record in apps.get_model("pregame", "Record").objects.filter(
        opponent__contains=" (", opponent__endswith=")"
    ):
        record.opponent, _, record.faction = record.opponent[:-1].rpartition(" (")
        record.save()


class Migration(migrations.Migration):
    dependencies = [("pregame", "0003_sides_and_messages")]
    operations = [
        migrations.AddField("record", "faction", models.TextField(blank=True, default="")),
        migrations.RunPython(split_opponents),
    ]
