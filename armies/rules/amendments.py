"""A club's changes to its catalogue. They act on a draft, which is checked as a whole at the end."""

import hashlib
import itertools
import re
from collections.abc import Collection, Iterator, Mapping

from pydantic import ValidationError

from armies.rules.catalogue import Cap, Catalogue, UnitType, standard_catalogue
from armies.rules.quotas import most_of
from core.engine.game import Refused
from core.text.messages import Message
from core.text.words import unaccented


def is_added(unit_id: str) -> bool:
    return unit_id not in standard_catalogue().unit


def new_unit_id(name: str, catalogue: Catalogue) -> str:
    """Makes an id for a club's unit. Its prefix keeps it apart from every standard id, now and later."""
    letters = unaccented(name)
    words = re.findall(r"[a-z0-9]+", letters.lower()[:32])
    if not (words and letters.isascii()):
        # So that two clubs' units share an id only if they share a name.
        words.append(hashlib.sha256(name.encode()).hexdigest()[:6])
    first = "-".join(["club", *words])
    ids = itertools.chain([first], (f"{first}-{n}" for n in itertools.count(2)))
    return next(id for id in ids if id not in catalogue.unit)


def cap_on(unit_id: str, catalogue: Catalogue) -> Cap | None:
    return next((cap for cap in catalogue.caps if cap.unit == unit_id), None)


def minimums_of(unit_id: str, catalogue: Catalogue) -> dict[str, int]:
    return {each.faction: each.least for each in catalogue.minimums if each.unit == unit_id}


class Draft:
    def __init__(self, catalogue: Catalogue) -> None:
        self.before = catalogue
        self.content = catalogue.model_dump(mode="json")

    def put_unit(self, unit: UnitType, options: Collection[str]) -> None:
        units = {each["id"]: each for each in self.content["units"]} | {unit.id: unit.model_dump()}
        self.content["units"] = list(units.values())
        self._offer(unit.id, options)

    def remove_unit(self, unit_id: str) -> None:
        self.content["units"] = [each for each in self.content["units"] if each["id"] != unit_id]
        for part in "caps", "minimums":
            self.content[part] = [each for each in self.content[part] if each["unit"] != unit_id]
        self._offer(unit_id, ())

    def set_price(self, part: str, id: str | int, points: int) -> None:
        for entry in self.content[part]:
            if entry.get("id", entry.get("rating")) == id:
                entry["points"] = points

    def set_cap(self, unit_id: str, most: int | None, **details: object) -> None:
        """Sets a unit's cap, or lifts it if `most` is None."""
        caps = self.content["caps"]
        cap = next((each for each in caps if each["unit"] == unit_id), None)
        if most is None:
            self.content["caps"] = [each for each in caps if each["unit"] != unit_id]
        elif cap:
            cap.update(most=most, **details)
        else:
            code = f"{unit_id[:50].rstrip('-')}-max"
            caps.append({"code": code, "unit": unit_id, "most": most, **details})

    def set_minimums(self, unit_id: str, least: Mapping[str, int]) -> None:
        wanted, kept = dict(least), []
        for each in self.content["minimums"]:
            if each["unit"] != unit_id:
                kept.append(each)
            elif each["faction"] in wanted:
                kept.append(each | {"least": wanted.pop(each["faction"])})
        code = f"{unit_id[:50].rstrip('-')}-min"
        new = [{"code": code, "unit": unit_id, "least": n, "faction": id} for id, n in wanted.items()]
        self.content["minimums"] = kept + new

    def finish(self) -> Catalogue:
        """Returns the next version, or the same one if nothing differs."""
        try:
            if Catalogue.model_validate(self.content) == self.before:
                return self.before
            after = Catalogue.model_validate(self.content | {"version": self.before.version + 1})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            if error["type"] == "too_long":
                most = error["ctx"]["max_length"]
                raise Refused(f"army.catalogue-full.{error['loc'][0]}", most=most) from None
            if error["loc"] == ("version",):
                raise Refused("army.last-version") from None
            raise
        # One that came in a file may have been at odds with itself already, and can be mended bit by bit.
        old = set(_contradictions(self.before))
        if reason := next((each for each in _contradictions(after) if each not in old), None):
            raise Refused(reason)
        return after

    def _offer(self, unit_id: str, options: Collection[str]) -> None:
        for option in self.content["options"]:
            if option["id"] not in options:
                option["units"] = [id for id in option["units"] if id != unit_id]
            elif unit_id not in option["units"]:
                option["units"].append(unit_id)


def _contradictions(catalogue: Catalogue) -> Iterator[Message]:
    """Yields each demand of the catalogue that no list could meet."""
    for minimum in catalogue.minimums:
        unit, faction = catalogue.unit[minimum.unit], catalogue.faction[minimum.faction]
        caps = most_of(unit, faction, catalogue), 1 if unit.troops == "hatamoto" else None
        most = min((each for each in caps if each is not None), default=minimum.least)
        if most < minimum.least:
            code = "army.impossible.capped" if most else "army.impossible.banned"
            yield Message(code, faction=faction.name, least=minimum.least, unit=unit.name, most=most)
    guards = {unit.id: unit for unit in catalogue.units if unit.troops == "hatamoto"}
    for faction in catalogue.factions:
        asked = {m.unit for m in catalogue.minimums if m.faction == faction.id and m.least} & guards.keys()
        if faction.daimyo and all(most_of(guard, faction, catalogue) == 0 for guard in guards.values()):
            yield Message("army.impossible.no-hatamoto", faction=faction.name)
        elif len(asked) > 1:
            yield Message("army.impossible.two-hatamoto", faction=faction.name)
    for option in catalogue.options:
        needed = catalogue.option.get(option.horse_need or "")
        for unit in (catalogue.unit[id] for id in option.units):
            if needed and unit.type == "Horse" and unit.id not in needed.units:
                yield Message(
                    "army.impossible.option", needed=needed.name, option=option.name, unit=unit.name
                )
