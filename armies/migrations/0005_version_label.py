from django.db import migrations, models
from django.db.models import Func


def keep_text(apps, schema_editor):
    as_json = Func("change", function="to_jsonb", output_field=models.JSONField())
    apps.get_model("armies", "Version").objects.update(label=as_json)


class Migration(migrations.Migration):
    dependencies = [("armies", "0004_list_for_game")]

    operations = [
        migrations.AddField("version", "label", models.JSONField(default=str)),
        migrations.RunPython(keep_text),
        migrations.RemoveField("version", "change"),
    ]
