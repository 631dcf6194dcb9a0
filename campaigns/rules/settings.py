"""What the organiser sets before the campaign begins."""

from dataclasses import dataclass
from typing import Literal

from campaigns.rules.map import Map
from core.engine.game import Refused
from core.text.messages import Message

HouseRule = Literal[
    "vassals",
    "disputed-succession",
    "rally",
    "raids",
    "contingents",
    "cheap-sieges",
    "strong-capitals",
    "one-skirmisher",
    "ninja-dies-alone",
]

# Each house rule, the ruling that gives it or that it sets aside, and what it does.
HOUSE_RULES: dict[HouseRule, tuple[str, Message]] = {
    "vassals": ("R100", Message("campaign.option.vassals")),
    "disputed-succession": ("R103", Message("campaign.option.disputed-succession")),
    "rally": ("R104", Message("campaign.option.rally")),
    "raids": ("R105", Message("campaign.option.raids")),
    "contingents": ("R106", Message("campaign.option.contingents")),
    "cheap-sieges": ("R57", Message("campaign.cheap-sieges")),
    "strong-capitals": ("R57", Message("campaign.strong-capitals")),
    "one-skirmisher": ("R45", Message("campaign.one-skirmisher")),
    "ninja-dies-alone": ("R63", Message("campaign.ninja-dies-alone")),
}
LONG_WAR: tuple[HouseRule, ...] = ("cheap-sieges", "strong-capitals")
CLUB_WAR: tuple[HouseRule, ...] = ("vassals", "disputed-succession", "rally", "raids", "contingents")
PRESETS: dict[str, tuple[HouseRule, ...]] = {"club-war": CLUB_WAR, "as-written": ()}


@dataclass(frozen=True)
class Settings:
    house_rules: tuple[HouseRule, ...] = ()
    years: int = 5
    # With Kyoto, this many cities make a Shogun. None means more than half.
    cities_to_win: int | None = None
    unplayed: Literal["computer", "neutral"] = "computer"
    table_feet: int = 2
    points_an_element: int = 50


def check_range(what: Message, value: int, least: int, most: int, part: str) -> None:
    if type(value) is not int or not least <= value <= most:
        raise Refused("campaign.out-of-range", part, what=what, least=least, most=most)


def check_settings(settings: Settings, map: Map) -> None:
    check_range(Message("campaign.years"), settings.years, 1, 100, "years")
    check_range(Message("campaign.table-length"), settings.table_feet, 1, 20, "table_feet")
    check_range(Message("campaign.element-points"), settings.points_an_element, 10, 200, "points_an_element")
    if (cities := settings.cities_to_win) is not None:
        check_range(Message("campaign.cities-to-win"), cities, 1, len(map.cities), "cities_to_win")
    if unknown := [rule for rule in settings.house_rules if rule not in HOUSE_RULES]:
        raise Refused("campaign.unknown-house-rule", "house_rules", rule=unknown[0])
