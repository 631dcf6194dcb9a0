from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Cast

SETTLED = "The campaign has settled this battle, so this game is closed."
UNSEATED = "One of the players has left their clan in the campaign, so this game is closed."
CLOSING = ["abandoned_by", "closed_because", "roll_awaited_from", "seed_revealed"]


def close_left_pregames(apps: Apps, schema_editor: object) -> None:
    """The first release let a pregame play on when its result could no longer count."""
    unfinished = apps.get_model("play", "Game").objects.filter(abandoned_by=None)
    unfinished = unfinished.alias(json=Cast("state", models.JSONField())).exclude(json__board__step="over")
    for fight in apps.get_model("campaigns", "Fight").objects.filter(pregame__in=unfinished):
        if why := _why_closed(fight):
            for game in fight.pregame, *unfinished.filter(sequel_of__pregame=fight.pregame_id):
                game.abandoned_by, game.closed_because, game.roll_awaited_from = 0, why, None
                game.seed_revealed = bool(game.seed)
                game.save(update_fields=CLOSING)
                apps.get_model("play", "WaitingRoll").objects.filter(game=game).delete()
                chapter = max(game.log.values_list("chapter", flat=True), default=0)
                game.log.create(chapter=chapter, kind="abandoned", text=why)


def _why_closed(fight: Any) -> str | None:
    campaign = fight.campaign.game
    board = campaign.state["board"]
    battles = board["battles"] if board["serial"] == fight.serial else ()
    battle = next((each for each in battles if each["number"] == fight.number), None)
    if battle is None or battle["outcome"]:
        return SETTLED
    holders = [campaign.seats.get(number=side).player_id for side in battle["sides"]]
    return None if holders == [seat.player_id for seat in fight.pregame.seats.all()] else UNSEATED


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_date_deadlines"),
        ("battles", "0001_initial"),
        ("play", "0007_invited_seats"),
    ]
    run_before = [("play", "0008_log_messages")]

    operations = [migrations.RunPython(close_left_pregames, migrations.RunPython.noop)]
