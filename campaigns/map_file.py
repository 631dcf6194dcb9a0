"""Reads a club's own map, in the format of japan.json, and names everything that is wrong with it."""

import json
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from armies.formats import json_syntax
from armies.formats.decoding import decode
from armies.formats.list_file import Unreadable, quoted
from campaigns.rules.map import City, House, Map
from core.text.words import listed

MOST_CITIES, MOST_CLANS, LONGEST_NAME, MOST_ROADS = 200, 20, 120, 2000
MOST_FAULTS = 40
KEYS = ("name", "imperial_capital", "clans", "cities", "roads", "sea_lanes", "notes")
SPELLINGS = {"kumanoto": "Kumamoto", "odawawa": "Odawara"}  # R43

Road = tuple[str, str]


class BadMap(ValueError):
    """Each of its faults is a sentence for the organiser."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(" ".join(faults))
        self.faults = faults


def read_map(data: bytes) -> Map:
    reader = _Reader()
    map = reader.map(reader.document(data))
    if faults := reader.faults:
        more = len(faults) - MOST_FAULTS
        raise BadMap([*faults[:MOST_FAULTS], f"And {more} more."] if more > 0 else faults)
    return map


class _Reader:
    """Goes on past each fault, with whatever was sound."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.known: dict[str, str] = {}  # Each city's name, by its folded spelling.

    def document(self, data: bytes) -> dict[str, Any]:
        try:
            text = decode(data)
        except Unreadable as fault:
            raise BadMap([_of_a_map(fault)]) from None
        try:
            document = json_syntax.parse(text)
        except Unreadable as fault:
            self.faults.append(_of_a_map(fault))
            # A repeated key or a forbidden character leaves the rest readable.
            try:
                document = json.loads(text, parse_int=float)
            except (ValueError, RecursionError):
                raise BadMap(self.faults) from None
        if not isinstance(document, dict) or not document.keys() & {"cities", "clans", "roads"}:
            raise BadMap([*self.faults, "This is not a map. A map has “cities”, “clans” and “roads”."])
        return document

    def map(self, document: dict[str, Any]) -> Map:
        self.check_keys(document, KEYS, "The map")
        name = self.name(document.get("name"), "The map’s “name”")
        cities = self.cities(document.get("cities"))
        kyoto = self.city(document.get("imperial_capital"), "The “imperial_capital”")
        houses = self.houses(document.get("clans"))
        joined: set[frozenset[str]] = set()
        roads = self.roads(document.get("roads"), "road", joined)
        lanes = self.roads(document.get("sea_lanes") or [], "sea lane", joined)
        map = Map(name or "", kyoto or "", houses, cities, roads, lanes)
        self.check_islands(map)
        return map

    def check_keys(self, given: Iterable[str], keys: tuple[str, ...], whose: str) -> None:
        for key in given:
            if key not in keys:
                self.faults.append(f"{whose} has an unknown key, {quoted(key)}.{self.nearest(key, keys)}")

    def nearest(self, text: str, known: Iterable[str]) -> str:
        # Comparing is slow, and a fault beyond the last is never shown.
        found = len(self.faults) < MOST_FAULTS and get_close_matches(text[:LONGEST_NAME], known, 1, 0)
        return f" The nearest is {quoted(found[0])}." if found else ""

    def name(self, value: object, what: str) -> str | None:
        if not isinstance(value, str) or not (name := _tidy(value)):
            self.faults.append(f"{what} is missing, or is not text.")
            return None
        if len(name) > LONGEST_NAME:
            self.faults.append(f"{what}, {quoted(name)}, is longer than {LONGEST_NAME} characters.")
        elif any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            self.faults.append(f"{what}, {quoted(name)}, has a control character in it.")
        return name

    def cities(self, value: object) -> tuple[City, ...]:
        if not isinstance(value, dict) or not value:
            raise BadMap([*self.faults, 'The map needs “cities”, such as {"Kyoto": [35.02, 135.75]}.'])
        if len(value) > MOST_CITIES:
            raise BadMap([*self.faults, f"A map may have {MOST_CITIES} cities, and this has {len(value)}."])
        cities = []
        for key, place in value.items():
            if (name := self.name(key, "A city’s name")) is None:
                continue
            name = SPELLINGS.get(name.casefold(), name)
            if _folded(name) in self.known:
                self.faults.append(f"The city {quoted(name)} is given twice.")
                continue
            self.known[_folded(name)] = name
            cities.append(City(name, *self.coordinates(name, place)))
        return tuple(cities)

    def coordinates(self, city: str, place: object) -> tuple[float, float]:
        whose = f"The city {quoted(city)}"
        if not isinstance(place, list) or len(place) != 2 or any(type(n) not in (int, float) for n in place):
            self.faults.append(
                f"{whose} needs a latitude and a longitude as numbers, such as [35.02, 135.75]."
            )
            return 0, 0
        latitude, longitude = place
        if not abs(latitude) <= 90:
            self.faults.append(
                f"{whose} has a latitude of {latitude:g}. It comes first, and is from -90 to 90."
            )
        if not abs(longitude) <= 180:
            self.faults.append(f"{whose} has a longitude of {longitude:g}. It must be from -180 to 180.")
        return float(latitude), float(longitude)

    def city(self, value: object, what: str) -> str | None:
        if not isinstance(value, str):
            self.faults.append(f"{what} must be the name of a city.")
            return None
        if (city := self.known.get(_folded(value))) is None:
            advice = self.nearest(value, self.known.values())
            self.faults.append(f"{what} is an unknown city, {quoted(value)}.{advice}")
        return city

    def houses(self, value: object) -> tuple[House, ...]:
        if not isinstance(value, dict):
            self.faults.append(
                'The map needs “clans”, such as {"Oda": {"capital": "Gifu", "cities": ["Gifu"]}}.'
            )
            return ()
        if not 2 <= len(value) <= MOST_CLANS:
            self.faults.append(f"A map needs from 2 to {MOST_CLANS} clans, and this has {len(value)}.")
        houses: dict[str, House] = {}
        owners: dict[str, str] = {}
        for key, clan in value.items():
            name = self.name(key, "A clan’s name")
            if name and name.casefold() in houses:
                self.faults.append(f"The clan {quoted(name)} is given twice.")
            elif name and (house := self.house(name, clan, owners)):
                houses[name.casefold()] = house
        return tuple(houses.values())

    def house(self, name: str, clan: object, owners: dict[str, str]) -> House | None:
        if not isinstance(clan, dict) or not isinstance(clan.get("cities"), list):
            self.faults.append(f"The clan {quoted(name)} needs a “capital” and a list of “cities”.")
            return None
        self.check_keys(clan, ("capital", "cities", "notes"), f"The clan {quoted(name)}")
        cities = [city for each in clan["cities"] if (city := self.city(each, f"A city of {quoted(name)}"))]
        for city in cities:
            if owners.get(city) == name:
                self.faults.append(f"The clan {quoted(name)} lists {quoted(city)} twice.")
            elif city in owners:
                self.faults.append(f"Both {quoted(owners[city])} and {quoted(name)} own {quoted(city)}.")
            owners[city] = name
        capital = self.city(clan.get("capital"), f"The capital of {quoted(name)}")
        if capital and capital not in cities:
            self.faults.append(f"The capital of {quoted(name)}, {quoted(capital)}, is not among its cities.")
        return House(name, capital or "", tuple(cities))

    def roads(self, value: object, kind: str, joined: set[frozenset[str]]) -> tuple[Road, ...]:
        if not isinstance(value, list):
            self.faults.append(f'The map’s {kind}s must be a list of pairs, such as [["Kyoto", "Omi"]].')
            return ()
        if len(value) > MOST_ROADS:
            self.faults.append(f"A map may have {MOST_ROADS} {kind}s, and this has {len(value)}.")
        roads = []
        for number, ends in enumerate(value, 1):
            if not isinstance(ends, list) or len(ends) != 2:
                self.faults.append(f"{kind.capitalize()} {number} must be a pair of cities.")
                continue
            one, other = (self.city(end, f"An end of {kind} {number}") for end in ends)
            if not one or not other:
                continue
            if one == other:
                self.faults.append(f"{kind.capitalize()} {number} leads from {quoted(one)} to itself.")
            elif frozenset((one, other)) in joined:
                self.faults.append(f"{quoted(one)} and {quoted(other)} are joined twice.")
            else:
                joined.add(frozenset((one, other)))
                roads.append((one, other))
        return tuple(roads)

    def check_islands(self, map: Map) -> None:
        islands: list[list[str]] = []
        for city in map.neighbours:
            if not any(city in island for island in islands):
                islands.append(list(map.marches_from(city)))
        for island in sorted(islands, key=len, reverse=True)[1:]:
            names = [quoted(city) for city in island[:5]] + [f"{len(island) - 5} more"] * (len(island) > 5)
            self.faults.append(f"No road or sea lane joins {listed(names)} to the rest of the map.")


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _folded(name: str) -> str:
    folded = _tidy(unicodedata.normalize("NFKC", name)).casefold()
    return SPELLINGS.get(folded, folded).casefold()


def _of_a_map(fault: Unreadable) -> str:
    """The readers that lists share speak of a list."""
    if fault.message.code == "list.not-text":
        return "This is not a JSON file. Save the map as plain text."
    words = str(fault)
    return words if fault.message.code == "list.json.key-twice" else words.replace(" list ", " map ")
