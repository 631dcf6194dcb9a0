"""Gives fields to the old lines and endings that pages used to recognise by their English."""

import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from core.text.messages import Message

AWARD = re.compile(r"(gains|loses) (\d+) honour from the organiser, (.*?): (.*)", re.DOTALL)
SETTLED = re.compile(r"(The campaign has settled this battle.*), so this game is closed\.", re.DOTALL)


def add_fields(apps: Apps, schema_editor: object) -> None:
    games = apps.get_model("play", "Game").objects
    for game in games.filter(kind="campaign").iterator():
        rounds = _round_pattern(game.state["board"]["map"])
        entries = list(game.log.filter(kind__in=("round", "honour"), message__isnull=True))
        for entry in entries:
            entry.message = _round(rounds, entry.text) if entry.kind == "round" else _award(entry.text)
        game.log.bulk_update([entry for entry in entries if entry.message], ["message"], batch_size=500)
    for game in games.filter(closed_because__isnull=False).only("closed_because"):
        if found := SETTLED.fullmatch(game.closed_because.params.get("text", "")):
            verdict = Message("engine.verbatim", text=found[1])
            game.closed_because = Message("campaign.closed-as-settled", verdict=verdict)
            game.save(update_fields=["closed_because"])


def _round_pattern(map: dict[str, Any]) -> re.Pattern[str]:
    """A club's names may hold commas and digits, so the pattern lists them."""
    city, clan = ("|".join(re.escape(each["name"]) for each in map[key]) for key in ("cities", "houses"))
    return re.compile(
        rf"At (?P<city>{city}): (?P<first>{clan}) (?P<first_total>\d+), (?P<second>{clan}) "
        rf"(?P<second_total>\d+)\. (?:Nobody gives way|(?P<clan>{clan}) loses 1 (?P<type>\w+))\."
    )


def _round(pattern: re.Pattern[str], text: str) -> Message | None:
    if not (found := pattern.fullmatch(text)):
        return None
    fields: dict[str, Any] = {key: value for key, value in found.groupdict().items() if value}
    fields |= {key: int(fields[key]) for key in ("first_total", "second_total")}
    return Message("campaign.round.loss" if found["clan"] else "campaign.round.tie", **fields)


def _award(text: str) -> Message | None:
    if not (found := AWARD.fullmatch(text)):
        return None
    code = "campaign.honour.awarded" if found[1] == "gains" else "campaign.honour.taken"
    return Message(code, points=int(found[2]), organiser=found[3], reason=found[4])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_close_left_pregames"), ("play", "0009_sides_and_messages")]
    run_before = [("play", "0011_state_as_text")]

    operations = [migrations.RunPython(add_fields, migrations.RunPython.noop)]
