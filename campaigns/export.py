"""A campaign as JSON, as one viewer may see it. docs/players/maps.md describes the format."""

import json
import re
from typing import Any

from django.utils import translation
from pydantic import TypeAdapter

from campaigns.models import RECORD, Turn
from campaigns.rules.map import Map
from campaigns.rules.state import Board, Secrets, View
from campaigns.rules.times import turn_name
from core.engine.log import Line, read_log
from core.engine.models import Game

FORMAT = "sengoku-campaign/1"
# Named one by one, so that the format does not change when the board does.
NOW = {"step", "serial", "ready", "due", "marches", "battles", "offers", "next_alliances"}
NOW |= {"raids", "raid_offers"}
PRIZES = {"shogun", "spirit", "ballots"}

_BOARD, _SECRETS = TypeAdapter(Board), TypeAdapter(Secrets)


@translation.override("en")
def write_campaign(game: Game, seen: View) -> str:
    clans = [house.name for house in seen.board.map.houses]
    records = (RECORD.dump_python(turn.record, mode="json") for turn in Turn.objects.filter(campaign=game.pk))
    board = _BOARD.dump_python(seen.board, mode="json", exclude={"map", "records"})
    document = {
        "format": FORMAT,
        "name": board["name"],
        "map": map_content(seen.board.map),
        "clans": clans,
        "organiser": board["organiser"],
        "settings": board["settings"],
        "times": board["times"],
        "now": {key: value for key, value in board.items() if key in NOW},
        "position": board["position"],
        "prizes": {key: value for key, value in board.items() if key in PRIZES},
        "viewer": seen.viewer,
        "secrets": None if seen.viewer is None else _SECRETS.dump_python(seen.secrets, mode="json"),
        "turns": [{"name": str(turn_name(record["serial"]))} | record for record in records],
        "log": [_entry(line) for line in read_log(game, clans, seen.viewer)],
    }
    return json.dumps(document, ensure_ascii=False) + "\n"


def _entry(line: Line) -> dict[str, Any]:
    dice = [vars(die) for die in line.dice]
    return {"serial": line.chapter, "kind": line.kind, "clan": line.side, "text": line.text, "dice": dice}


def map_content(map: Map) -> dict[str, Any]:
    """The map in the format of a map file, so that it can start another campaign."""
    return {
        "name": map.name,
        "imperial_capital": map.kyoto,
        "clans": {house.name: {"capital": house.capital, "cities": house.cities} for house in map.houses},
        "cities": {city.name: (city.latitude, city.longitude) for city in map.cities},
        "roads": map.roads,
        "sea_lanes": map.sea_lanes,
    }


def file_name(board: Board) -> str:
    # Only letters and digits of the name, after a prefix that keeps it from being one that Windows reserves.
    return "-".join(["sengoku", *re.findall(r"[^\W_]+", board.name[:60].lower())]) + ".json"
