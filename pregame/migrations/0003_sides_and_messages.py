from django.apps.registry import Apps
from django.db import migrations, models

from core.text.messages import Message

CALLED_OFF = "The host called this game off: the invitation was for somebody else."


def code_called_off_games(apps: Apps, schema_editor: object) -> None:
    games = apps.get_model("play", "Game").objects.filter(kind="pregame")
    called_off = games.filter(closed_because=Message("engine.verbatim", text=CALLED_OFF))
    called_off.update(closed_because=Message("pregame.wrong-person"))


class Migration(migrations.Migration):
    dependencies = [("pregame", "0002_rematches_to_the_engine"), ("play", "0009_sides_and_messages")]

    operations = [
        migrations.RemoveConstraint("record", "one_record_a_seat"),
        migrations.RenameField("record", "seat", "side"),
        migrations.AddConstraint(
            "record", models.UniqueConstraint(fields=["game", "army_list", "side"], name="one_record_a_side")
        ),
        migrations.RunPython(code_called_off_games, migrations.RunPython.noop),
    ]
