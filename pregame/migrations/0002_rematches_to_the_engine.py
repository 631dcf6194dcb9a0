from django.apps.registry import Apps
from django.db import migrations


def move_rematches(apps: Apps, schema_editor: object) -> None:
    old, new = apps.get_model("pregame", "Rematch"), apps.get_model("play", "Rematch")
    new.objects.bulk_create(new(**row) for row in old.objects.values())


class Migration(migrations.Migration):
    dependencies = [("pregame", "0001_initial"), ("play", "0009_sides_and_messages")]

    operations = [migrations.RunPython(move_rematches), migrations.DeleteModel("Rematch")]
