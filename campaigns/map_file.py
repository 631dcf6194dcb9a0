"""Reads a club's own map, in the format of japan.json, and names everything that is wrong with it."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import jiter

from armies.formats import json_syntax
from armies.formats.decoding import decode
from armies.formats.list_file import Remark, Unreadable, quoted
from campaigns.rules.map import ARTICLE_SPELLINGS, City, House, Map
from core.text.messages import Message, Value

MOST_CITIES, MOST_CLANS, LONGEST_NAME, MOST_ROADS = 200, 20, 120, 2000
MOST_FAULTS = 40
KEYS = ("name", "imperial_capital", "clans", "cities", "roads", "sea_lanes", "notes")
SPELLINGS = {old.casefold(): modern for old, modern in ARTICLE_SPELLINGS.items()}
# The readers that lists share speak of a list.
MAP_WORDING = {
    "list.too-large": "campaign.map.too-large",
    "list.not-text": "campaign.map.not-text",
    "list.empty": "campaign.map.empty",
    "list.control-character": "campaign.map.control-character",
    "list.json.recursion-limit-exceeded": "campaign.map.too-deep",
}

Road = tuple[str, str]


class BadMap(ValueError):
    def __init__(self, *faults: Message) -> None:
        super().__init__(*faults)
        self.faults = faults


def read_map(data: bytes) -> Map:
    reader = _Reader()
    map = reader.map(reader.document(data))
    if (more := len(reader.faults) - MOST_FAULTS) > 0:
        raise BadMap(*reader.faults[:MOST_FAULTS], Message("campaign.map.more-faults", more=more))
    if reader.faults:
        raise BadMap(*reader.faults)
    return map


class _Reader:
    """Goes on past each fault, with whatever was sound."""

    def __init__(self) -> None:
        self.faults: list[Message] = []
        self.known: dict[str, str] = {}  # Each city's name, by its folded spelling.

    def fault(self, code: str, /, **params: Value) -> None:
        self.faults.append(Message(code, **params))

    def document(self, data: bytes) -> dict[str, Any]:
        text = ""
        try:
            document = json_syntax.parse(text := decode(data))
        except Unreadable as fault:
            message = Message(MAP_WORDING.get(fault.message.code, fault.message.code), **fault.message.params)
            self.faults.append(Remark(fault.line, message).located)
            # A repeated key or a forbidden character leaves the rest readable.
            try:
                document = jiter.from_json(text.encode(errors="replace"))
            except ValueError:
                raise BadMap(*self.faults) from None
        if not isinstance(document, dict) or not document.keys() & {"cities", "clans", "roads"}:
            raise BadMap(*self.faults, Message("campaign.map.not-a-map"))
        return document

    def map(self, document: dict[str, Any]) -> Map:
        self.check_keys(document, KEYS, "campaign.map.unknown-key")
        name = self.name(document.get("name"), Message("campaign.map.its-name"))
        cities = self.cities(document.get("cities"))
        kyoto = self.city(document.get("imperial_capital"), Message("campaign.map.imperial-capital"))
        houses = self.houses(document.get("clans"))
        joined: set[frozenset[str]] = set()
        roads = self.roads(document.get("roads"), "road", joined)
        lanes = self.roads(document.get("sea_lanes") or [], "sea-lane", joined)
        map = Map(name or "", kyoto or "", houses, cities, roads, lanes)
        self.check_islands(map)
        return map

    def check_keys(self, given: Iterable[str], keys: tuple[str, ...], code: str, **params: Value) -> None:
        for key in given:
            if key not in keys:
                self.suggest(Message(code, key=quoted(key), **params), key, keys)

    def suggest(self, fault: Message, text: str, known: Iterable[str]) -> None:
        """Records a fault, with whichever known word is nearest to the text."""
        # Comparing is slow, and a fault beyond the last is never shown.
        if len(self.faults) < MOST_FAULTS and (found := get_close_matches(text[:LONGEST_NAME], known, 1, 0)):
            fault = Message("campaign.map.nearest", fault=fault, nearest=quoted(found[0]))
        self.faults.append(fault)

    def name(self, value: object, what: Message) -> str | None:
        if not isinstance(value, str) or not (name := _tidy(value)):
            self.fault("campaign.map.no-name", what=what)
            return None
        if len(name) > LONGEST_NAME:
            self.fault("campaign.map.long-name", what=what, name=quoted(name), most=LONGEST_NAME)
        elif any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            self.fault("campaign.map.unprintable-name", what=what, name=quoted(name))
        return name

    def cities(self, value: object) -> tuple[City, ...]:
        if not isinstance(value, dict) or not value:
            example = '{"Kyoto": [35.02, 135.75]}'
            raise BadMap(*self.faults, Message("campaign.map.no-cities", example=example))
        if len(value) > MOST_CITIES:
            raise BadMap(*self.faults, Message("campaign.map.many-cities", most=MOST_CITIES, has=len(value)))
        cities = []
        for key, place in value.items():
            if (name := self.name(key, Message("campaign.map.city-name"))) is None:
                continue
            name = SPELLINGS.get(name.casefold(), name)
            if _folded(name) in self.known:
                self.fault("campaign.map.city-twice", city=quoted(name))
                continue
            self.known[_folded(name)] = name
            cities.append(City(name, *self.coordinates(quoted(name), place)))
        return tuple(cities)

    def coordinates(self, city: str, place: object) -> tuple[float, float]:
        if not isinstance(place, list) or len(place) != 2 or any(type(n) not in (int, float) for n in place):
            self.fault("campaign.map.no-coordinates", city=city)
            return 0, 0
        # By way of text, since a whole number may be too large for a float.
        latitude, longitude = (float(str(number)) for number in place)
        if not abs(latitude) <= 90:
            self.fault("campaign.map.latitude", city=city, degrees=latitude)
        if not abs(longitude) <= 180:
            self.fault("campaign.map.longitude", city=city, degrees=longitude)
        return latitude, longitude

    def city(self, value: object, what: Message) -> str | None:
        if not isinstance(value, str):
            self.fault("campaign.map.not-a-city", what=what)
            return None
        if (city := self.known.get(_folded(value))) is None:
            fault = Message("campaign.map.unknown-city", what=what, city=quoted(value))
            self.suggest(fault, value, self.known.values())
        return city

    def houses(self, value: object) -> tuple[House, ...]:
        if not isinstance(value, dict):
            self.fault("campaign.map.no-clans", example='{"Oda": {"capital": "Gifu", "cities": ["Gifu"]}}')
            return ()
        if not 2 <= len(value) <= MOST_CLANS:
            self.fault("campaign.map.clan-count", most=MOST_CLANS, has=len(value))
        houses: dict[str, House] = {}
        owners: dict[str, str] = {}
        for key, clan in value.items():
            name = self.name(key, Message("campaign.map.clan-name"))
            if name and name.casefold() in houses:
                self.fault("campaign.map.clan-twice", clan=quoted(name))
            elif name and (house := self.house(name, clan, owners)):
                houses[name.casefold()] = house
        return tuple(houses.values())

    def house(self, name: str, given: object, owners: dict[str, str]) -> House | None:
        clan = quoted(name)
        if not isinstance(given, dict) or not isinstance(given.get("cities"), list):
            self.fault("campaign.map.clan-incomplete", clan=clan)
            return None
        self.check_keys(given, ("capital", "cities", "notes"), "campaign.map.unknown-clan-key", clan=clan)
        what = Message("campaign.map.city-of", clan=clan)
        cities = [city for each in given["cities"] if (city := self.city(each, what))]
        for city in cities:
            if owners.get(city) == name:
                self.fault("campaign.map.listed-twice", clan=clan, city=quoted(city))
            elif city in owners:
                first = quoted(owners[city])
                self.fault("campaign.map.two-owners", first=first, clan=clan, city=quoted(city))
            owners[city] = name
        capital = self.city(given.get("capital"), Message("campaign.map.capital-of", clan=clan))
        if capital and capital not in cities:
            self.fault("campaign.map.capital-not-owned", clan=clan, city=quoted(capital))
        return House(name, capital or "", tuple(cities))

    def roads(self, value: object, kind: str, joined: set[frozenset[str]]) -> tuple[Road, ...]:
        plural = Message(f"campaign.map.ways.{kind}")
        if not isinstance(value, list):
            self.fault("campaign.map.no-roads", roads=plural)
            return ()
        if len(value) > MOST_ROADS:
            self.fault("campaign.map.many-roads", most=MOST_ROADS, roads=plural, has=len(value))
        roads = []
        for number, ends in enumerate(value, 1):
            road = Message(f"campaign.map.way.{kind}", number=number)
            if not isinstance(ends, list) or len(ends) != 2:
                self.fault("campaign.map.not-a-pair", road=road)
                continue
            one, other = (self.city(end, Message("campaign.map.end-of", road=road)) for end in ends)
            if not one or not other:
                continue
            if one == other:
                self.fault("campaign.map.loop", road=road, city=quoted(one))
            elif frozenset((one, other)) in joined:
                self.fault("campaign.map.joined-twice", one=quoted(one), other=quoted(other))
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
            more = [Message("campaign.map.more-cities", more=len(island) - 5)] * (len(island) > 5)
            self.fault("campaign.map.island", cities=(*(quoted(city) for city in island[:5]), *more))


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _folded(name: str) -> str:
    folded = _tidy(unicodedata.normalize("NFKC", name)).casefold()
    return SPELLINGS.get(folded, folded).casefold()
