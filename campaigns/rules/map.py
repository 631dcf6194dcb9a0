"""The map. A clan's place in it is its side."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

ARTICLE_SPELLINGS = {"Kumanoto": "Kumamoto", "Odawawa": "Odawara"}
SIZES = (4, 6, 8, 10, 12)  # The numbers of clans for which a map is shipped.


@dataclass(frozen=True)
class City:
    name: str
    latitude: float
    longitude: float


@dataclass(frozen=True)
class House:
    """A clan as the map gives it: its name and where it starts."""

    name: str
    capital: str
    cities: tuple[str, ...]


@dataclass(frozen=True)
class Map:
    name: str
    kyoto: str  # The imperial capital, whatever a club's own map calls it.
    houses: tuple[House, ...]
    cities: tuple[City, ...]
    roads: tuple[tuple[str, str], ...]
    sea_lanes: tuple[tuple[str, str], ...] = ()

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        """Each city's neighbours, in the map's order. R43: a sea lane counts as a road."""
        found: dict[str, set[str]] = {city.name: set() for city in self.cities}
        for one, other in (*self.roads, *self.sea_lanes):
            found[one].add(other)
            found[other].add(one)
        place = {name: index for index, name in enumerate(found)}
        return {name: tuple(sorted(near, key=place.__getitem__)) for name, near in found.items()}

    def spelled(self, city: str) -> str:
        """R43: the map's name for a city that may be spelled as the article has it."""
        modern = ARTICLE_SPELLINGS.get(city, city)
        return modern if modern in self.neighbours and city not in self.neighbours else city

    def marches_from(self, start: str) -> dict[str, int]:
        """How many marches away each city is, nearest first."""
        found, frontier = {start: 0}, [start]
        for city in frontier:
            for near in self.neighbours[city]:
                if near not in found:
                    found[near] = found[city] + 1
                    frontier.append(near)
        return found


def japan() -> Map:
    """The published map, for the rules as written."""
    return _shipped("japan.json")


def japan_for(clans: int) -> Map:
    """The smallest of our own maps that has this many clans, or else the largest."""
    return _shipped(f"maps/japan-{next((size for size in SIZES if size >= clans), SIZES[-1])}.json")


@cache
def _shipped(file: str) -> Map:
    """The file is known to be sound, so it needs none of the checks that a club's gets."""
    content = json.loads(resources.files(__package__).joinpath(file).read_bytes())
    houses = tuple(House(name, at["capital"], tuple(at["cities"])) for name, at in content["clans"].items())
    cities = tuple(City(name, *place) for name, place in content["cities"].items())
    roads, sea_lanes = (tuple(map(tuple, content[key])) for key in ("roads", "sea_lanes"))
    return Map(content["name"], content["imperial_capital"], houses, cities, roads, sea_lanes)
