"""Rewrites the stored English as messages. The next migration changes the columns' types."""

import json
import re

from django.apps.registry import Apps
from django.db import migrations, models

from core.fields import MessageField

AGREED = "Both players agreed to abandon this game."


def purpose(text: str) -> dict[str, object]:
    return {
        "code": "engine.old-purpose",
        "params": {"text": text, "theirs": re.sub(r"\byour\b", "their", text)},
    }


def store_messages(apps: Apps, schema_editor: object) -> None:
    game, seat, roll, waiting = (
        apps.get_model("play", name) for name in ("Game", "Seat", "Roll", "WaitingRoll")
    )
    seat.objects.update(side=models.F("number"))
    game.objects.filter(closed_because="").update(closed_because=None)
    for pk, text in list(game.objects.exclude(closed_because=None).values_list("pk", "closed_because")):
        code, params = ("engine.agreed", {}) if text == AGREED else ("engine.verbatim", {"text": text})
        game.objects.filter(pk=pk).update(closed_because=json.dumps({"code": code, "params": params}))
    by_purpose: dict[str, list[int]] = {}
    for pk, text in roll.objects.values_list("pk", "purpose").iterator():
        by_purpose.setdefault(text, []).append(pk)
    for text, pks in by_purpose.items():
        roll.objects.filter(pk__in=pks).update(purpose=json.dumps(purpose(text)))
    for row in waiting.objects.all():
        row.purpose = json.dumps(purpose(row.purpose))
        row.so_far = [
            {
                "roller": each["seat"],
                "purpose": purpose(each["purpose"]),
                "die": {"face": each["face"], "sides": each["sides"]},
            }
            for each in row.so_far
        ]
        row.save()


class Migration(migrations.Migration):
    dependencies = [("play", "0007_invited_seats")]

    operations = [
        migrations.AddField("logentry", "message", MessageField(null=True)),
        migrations.AddField("seat", "side", models.PositiveSmallIntegerField(null=True)),
        migrations.AlterField("game", "closed_because", models.TextField(null=True)),
        migrations.RunPython(store_messages),
    ]
