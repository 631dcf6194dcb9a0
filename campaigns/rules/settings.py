"""What the organiser sets before the campaign begins."""

from dataclasses import dataclass
from typing import Literal

from campaigns.rules.map import Map
from core.engine.game import Refused

HouseRule = Literal["cheap-sieges", "strong-capitals", "one-skirmisher", "ninja-dies-alone"]

# Each house rule, the ruling that it sets aside, and what it does instead.
HOUSE_RULES: dict[HouseRule, tuple[str, str]] = {
    "cheap-sieges": ("R57", "A failed siege roll costs an element only on a 1"),
    "strong-capitals": (
        "R57",
        "A capital never falls by battle alone. Its siege has no roll in the first turn, then needs a 6, "
        "and is 1 easier each turn",
    ),
    "one-skirmisher": ("R45", "Every army starts with exactly one element of musket skirmishers"),
    "ninja-dies-alone": ("R63", "A ninja who loses the roll dies alone, and his lord is safe"),
}
LONG_WAR: tuple[HouseRule, ...] = ("cheap-sieges", "strong-capitals")


@dataclass(frozen=True)
class Settings:
    house_rules: tuple[HouseRule, ...] = ()
    years: int = 5
    # With Kyoto, this many cities make a Shogun. None means more than half.
    cities_to_win: int | None = None
    unplayed: Literal["computer", "neutral"] = "computer"
    table_feet: int = 2
    points_an_element: int = 50


def cities_to_win(settings: Settings, map: Map) -> int:
    return settings.cities_to_win or len(map.cities) // 2 + 1


def check_range(what: str, value: int, least: int, most: int, part: str) -> None:
    if type(value) is not int or not least <= value <= most:
        raise Refused(f"{what} must be from {least} to {most}.", part)


def check_settings(settings: Settings, map: Map) -> None:
    check_range("The number of years", settings.years, 1, 100, "years")
    check_range("The table's length", settings.table_feet, 1, 20, "table_feet")
    check_range("The points for an element", settings.points_an_element, 10, 200, "points_an_element")
    if settings.cities_to_win is not None:
        check_range("The number of cities", settings.cities_to_win, 1, len(map.cities), "cities_to_win")
    if unknown := [rule for rule in settings.house_rules if rule not in HOUSE_RULES]:
        raise Refused(f"There is no house rule called {unknown[0]}.", "house_rules")
