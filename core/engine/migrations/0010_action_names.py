"""A waiting roll held its action's import path. Each game named those actions after their classes."""

import re

from django.apps.registry import Apps
from django.db import migrations


def name_actions(apps: Apps, schema_editor: object) -> None:
    """Turns "pregame.rules.allocation:SealBids" into "seal-bids"."""
    for roll in apps.get_model("play", "WaitingRoll").objects.filter(action_name__contains=":"):
        roll.action_name = re.sub(r"(?<=.)([A-Z])", r"-\1", roll.action_name.partition(":")[2]).lower()
        roll.save(update_fields=["action_name"])


class Migration(migrations.Migration):
    dependencies = [("play", "0009_sides_and_messages")]

    operations = [migrations.RunPython(name_actions)]
