"""Gives each campaign a club of its players, with the battles fought so far and a finished one's winners."""

import json
from itertools import cycle
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from core.text.messages import Message

CRESTS = (
    *("sun", "moon", "fan", "coins", "mountain", "wheel", "tortoise", "waves", "star", "gate"),
    *("arrow", "eye", "plum", "nail", "bars", "drum", "chequer", "swirl", "pine", "cross"),
)


def found_clubs(apps: Apps, schema_editor: object) -> None:
    clubs = apps.get_model("club", "Club").objects
    campaigns = apps.get_model("campaigns", "Campaign").objects.filter(club=None)
    for campaign in campaigns.select_related("game").iterator():
        game = campaign.game
        board = json.loads(game.state)["board"]
        campaign.club = club = clubs.create(name=board["name"][:80], zone=board["times"]["zone"])
        campaign.save(update_fields=["club"])
        # The organiser comes first. If their seat is closed, the next player runs the club.
        seats = sorted(game.seats.all(), key=lambda seat: (seat.side != board["organiser"], seat.number))
        for seat, crest in zip([seat for seat in seats if seat.player], cycle(CRESTS)):
            member = {"name": _name(seat), "crest": crest, "is_organiser": not club.members.exists()}
            club.members.get_or_create(defaults=member, player=seat.player)
        club.members.update(joined=game.created)
        _award_titles(club, game, board)
        turns = [turn.content for turn in campaign.turns.all()]
        for turn in {each["serial"]: each for each in (board, *turns)}.values():
            _record_battles(club, game, board, turn)


def _record_battles(club: Any, game: Any, board: dict[str, Any], turn: dict[str, Any]) -> None:
    """A battle goes to a player's record only if their seat has never changed hands."""
    logged = game.log.filter(chapter__lte=turn["serial"]).order_by("id")
    played = logged.values_list("at", flat=True).last() or game.created
    seats = {
        seat.side: seat
        for seat in game.seats.filter(tenure=0).exclude(player=None)
        if turn["position"]["clans"][seat.side]["control"] == "player"
    }
    for battle in turn["battles"]:
        if not battle["outcome"] or not seats.keys() & battle["sides"]:
            continue
        code = "campaign.record.by-dice" if battle["by_dice"] else "campaign.record.battle"
        for index, side in enumerate(battle["sides"]):
            club.results.create(
                key=f"{game.pk}:{turn['serial']}:{battle['number']}",
                kind="campaign",
                occasion=Message(code, name=board["name"], city=battle["city"]),
                clan=board["map"]["houses"][side]["name"],
                side=index,
                outcome={side: "won", None: "drawn"}.get(battle["outcome"]["winner"], "lost"),
                player=seats[side].player if side in seats else None,
                name=_name(seats[side]) if side in seats else "",
                played=played,
            )


def _award_titles(club: Any, game: Any, board: dict[str, Any]) -> None:
    ended = game.log.order_by("id").values_list("at", flat=True).last() or game.created
    for kind in ("shogun", "spirit"):
        for seat in game.seats.filter(side__in=board[kind]).order_by("number"):
            club.titles.create(
                kind=kind,
                campaign_key=game.pk,
                campaign_name=board["name"],
                clan=board["map"]["houses"][seat.side]["name"],
                player=seat.player,
                name=_name(seat) if seat.player else "",
                by_computer=not seat.player and not seat.departed,
                won=ended,
            )


def _name(seat: Any) -> str:
    name = seat.name or seat.player.name
    return "" if name == f"Player {seat.number + 1}" else str(name)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_club"), ("play", "0011_state_as_text")]

    operations = [migrations.RunPython(found_clubs, migrations.RunPython.noop)]
