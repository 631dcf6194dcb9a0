"""Gives the old lines that the battle report reads, losses and undone actions, their fields."""

import re
from typing import Any

from django.db import migrations

from core.text.messages import Message

LOSS = re.compile(r"(.+) is (no longer )?destroyed\.")


def give_fields(apps: Any, schema_editor: Any) -> None:
    old = apps.get_model("play", "LogEntry").objects.filter(game__kind="battle").exclude(text="")
    for entry in old.filter(kind="mark").iterator():
        if found := LOSS.fullmatch(entry.text):
            code = "battle.mark.not-destroyed" if found[2] else "battle.mark.destroyed"
            old.filter(pk=entry.pk).update(message=Message(code, unit=found[1]))
    for entry in old.filter(kind="taken-back").iterator():
        earlier = old.filter(game=entry.game_id, side=entry.side, pk__lt=entry.pk).exclude(kind="taken-back")
        for text in earlier.order_by("-pk").values_list("text", flat=True):
            if entry.text.endswith(f": {text}" if entry.side is None else f": “{text.rstrip('.')}”."):
                undone = Message("engine.verbatim", text=text)
                old.filter(pk=entry.pk).update(message=Message("battle.taken-back", line=undone))
                break


class Migration(migrations.Migration):
    dependencies = [("battles", "0001_initial"), ("play", "0009_sides_and_messages")]
    operations = [migrations.RunPython(give_fields, migrations.RunPython.noop)]
