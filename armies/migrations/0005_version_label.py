from typing import Any

from django.db import migrations, models
from django.db.models import Func


def keep_text(apps: Any, schema_editor: Any) -> None:
    as_json = Func("change", function="to_jsonb", output_field=models.JSONField())
    apps.get_model("armies", "Version").objects.update(label=as_json)
    # PostgreSQL alters no table while deferred checks on it wait, as they do in a restore.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("armies", "0004_list_for_game")]

    operations = [
        migrations.AddField("version", "label", models.JSONField(default=str)),
        migrations.RunPython(keep_text),
        migrations.RemoveField("version", "change"),
    ]
