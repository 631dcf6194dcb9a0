"""A club's changes to its catalogue. They act on a draft, which is checked as a whole at the end."""

import hashlib
import itertools
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, get_args

from pydantic import ValidationError

from armies.rules.catalogue import (
    Cap,
    Catalogue,
    Entry,
    Faction,
    Option,
    SpecialRule,
    UnitType,
    standard_catalogue,
)
from armies.rules.limits import NAME_TOO_LONG
from armies.rules.quotas import most_of
from core.engine.game import Refused, digest
from core.text.messages import Message
from core.text.words import unaccented

Kind = Literal["unit", "option", "stratagem", "leader", "faction", "rule"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# A list's JSON carries its catalogue, and must still have room for the list.
LARGEST_KB = 200


def entries(kind: Kind, catalogue: Catalogue) -> dict[str, Any]:
    """Returns a catalogue's entries of one kind, by the ids that its editor knows them by."""
    if kind == "leader":
        return {str(leader.rating): leader for leader in catalogue.leaders}
    return {entry.id: entry for entry in getattr(catalogue, f"{kind}s")}


def new_id(kind: Kind, name: str, catalogue: Catalogue) -> str:
    """Makes an id for a club's entry. Its prefix keeps it apart from every standard id, now and later.

    A standard entry that is typed in again gets its own id back, and with that its crest or its figures.
    A stratagem does not, since another list's "Ambush" need not work like ours.
    """
    taken = entries(kind, catalogue)
    for id, usual in entries(kind, standard_catalogue()).items():
        if kind != "stratagem" and id not in taken and usual.name.casefold() == name.casefold():
            return id
    letters = unaccented(name)
    words = re.findall(r"[a-z0-9]+", letters.lower()[:32])
    if not (words and letters.isascii()):
        # So that two clubs' entries share an id only if they share a name.
        words.append(hashlib.sha256(name.encode()).hexdigest()[:6])
    first = "-".join(["club", *words])
    ids = itertools.chain([first], (f"{first}-{n}" for n in itertools.count(2)))
    return next(id for id in ids if id not in taken)


def cap_on(unit_id: str, catalogue: Catalogue) -> Cap | None:
    return next((cap for cap in catalogue.caps if cap.unit == unit_id), None)


def minimums_of(unit_id: str, catalogue: Catalogue) -> dict[str, int]:
    return {each.faction: each.least for each in catalogue.minimums if each.unit == unit_id}


class Draft:
    def __init__(self, catalogue: Catalogue) -> None:
        self.before = catalogue
        self.content: dict[str, Any] = {"rules": []} | catalogue.model_dump(mode="json")

    def put_unit(self, unit: UnitType, options: Collection[str]) -> None:
        self.put("unit", unit)
        for option in self.content["options"]:
            option["units"] = _with(option["units"], unit.id, option["id"] in options)

    def put_option(self, option: Option) -> None:
        """An option that is open to every faction stays open to those that are added later."""
        old = self.before.option.get(option.id)
        factions = None if option.factions is None else set(option.factions)
        kept: dict[str, object] = {}
        if old and set(old.units) == set(option.units):
            kept["units"] = old.units
        if old and old.factions is not None and set(old.factions) == factions:
            kept["factions"] = old.factions
        elif factions == set(self.before.faction):
            kept["factions"] = None
        self.put("option", option.model_copy(update=kept))

    def put_faction(self, faction: Faction, units: Collection[str], options: Collection[str]) -> None:
        self.put("faction", faction)
        others = [each for each in self.before.factions if each.id != faction.id]
        for unit in self.before.units:
            fielding = [each.id for each in others if unit.open_to(each)]
            self.open_unit(unit, _with(fielding, faction.id, unit.id in units))
        for option in self.content["options"]:
            now = option["factions"]
            if now is not None or option["id"] not in options:
                takers = [each.id for each in others] if now is None else now
                option["factions"] = _with(takers, faction.id, option["id"] in options)

    def put_rule(self, rule: SpecialRule, old: SpecialRule | None, units: Collection[str]) -> None:
        """Gives the rule to just these units. Whatever had it by its old name has it by the new."""
        self.put("rule", rule, old.id if old else None)

        def renamed(name: str) -> str:
            if not (old and old.name != rule.name and old.explains(name)):
                return name
            score = re.search(r" \d+\+$", name) if name.casefold() != old.name.casefold() else None
            return rule.name + (score[0] if score else "")

        for option in self.content["options"]:
            option["gains"] = option["gains"] and renamed(option["gains"])
        for unit in self.content["units"]:
            special = list(dict.fromkeys(map(renamed, unit["special"])))
            if unit["id"] in units and not any(map(rule.explains, special)):
                special.append(rule.name)
            # A new rule may be a club's own words for one that units have already.
            elif old and unit["id"] not in units:
                special = [name for name in special if not rule.explains(name)]
            unit["special"] = special

    def put(self, kind: Kind, entry: Entry, old_id: str | None = None) -> None:
        """Adds an entry, or puts it in the place of the one with its id, or with `old_id`."""
        ids, part = list(entries(kind, self.before)), self.content[f"{kind}s"]
        id = old_id or getattr(entry, "id", None)
        if id in ids:
            part[ids.index(id)] = entry.model_dump(mode="json")
        else:
            part.append(entry.model_dump(mode="json"))

    def open_unit(self, unit: UnitType, ids: Collection[str]) -> None:
        """Lets just these factions field a unit. It names them only if its troops would say otherwise."""
        factions = [Faction(**each) for each in self.content["factions"]]
        named = unit.model_copy(update={"factions": tuple(each.id for each in factions if each.id in ids)})
        for way in unit, unit.model_copy(update={"factions": None}), named:
            if all(way.open_to(each) == named.open_to(each) for each in factions):
                stored = next(each for each in self.content["units"] if each["id"] == unit.id)
                stored["factions"] = way.factions
                return

    def remove(self, gone: Mapping[Kind, Collection[str]]) -> None:
        """Removes entries, and every mention of them."""
        content = self.content
        units, factions = gone.get("unit", ()), gone.get("faction", ())
        for kind, ids in gone.items():
            pairs = zip(entries(kind, self.before), content[f"{kind}s"], strict=True)
            content[f"{kind}s"] = [entry for id, entry in pairs if id not in ids]
        content["caps"] = [cap for cap in content["caps"] if cap["unit"] not in units]
        content["minimums"] = [
            each for each in content["minimums"] if not (each["unit"] in units or each["faction"] in factions)
        ]
        for cap in content["caps"]:
            cap["raised"] = {id: most for id, most in cap["raised"].items() if id not in factions}
        for entry in *content["units"], *content["options"]:
            if entry.get("factions"):
                entry["factions"] = [id for id in entry["factions"] if id not in factions]
        for option in content["options"]:
            option["units"] = [id for id in option["units"] if id not in units]
            if option["horse_need"] in gone.get("option", ()):
                option["horse_need"] = None
        for rule in self.before.rules:
            if rule.id in gone.get("rule", ()):
                self._forget(rule)

    def _forget(self, rule: SpecialRule) -> None:
        """Takes a rule from whatever has it, unless the club had only reworded a standard one."""
        usual = standard_catalogue()
        names = {name for unit in usual.units for name in unit.special}
        if any(map(rule.explains, names | {option.gains for option in usual.options if option.gains})):
            return
        for unit in self.content["units"]:
            unit["special"] = [name for name in unit["special"] if not rule.explains(name)]
        for option in self.content["options"]:
            if rule.explains(option["gains"] or ""):
                option["gains"] = None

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
            if self.content["name"] != self.before.name:
                self.content["lineage"] = self.before.lineage or digest(self.before.name)
            after = Catalogue.model_validate(self.content | {"version": self.before.version + 1})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            if error["type"] == "too_long":
                most = error["ctx"]["max_length"]
                raise Refused(f"army.catalogue-full.{error['loc'][0]}", most=most) from None
            if error["type"] == "too_short":
                raise Refused(f"army.catalogue-empty.{error['loc'][0]}") from None
            if error["type"] == "string_too_long":
                raise Refused(NAME_TOO_LONG) from None
            if error["loc"] == ("version",):
                raise Refused("army.last-version") from None
            raise
        if _size(after) > max(LARGEST_KB * 1024, _size(self.before)):
            raise Refused("army.catalogue-too-large", most=LARGEST_KB)
        # One that came in a file may have been at odds with itself already, and can be mended bit by bit.
        old = set(_contradictions(self.before))
        if reason := next((each for each in _contradictions(after) if each not in old), None):
            raise Refused(reason)
        return after


def _with(ids: list[str], id: str, wanted: bool) -> list[str]:
    if not wanted:
        return [each for each in ids if each != id]
    return ids if id in ids else [*ids, id]


def _size(catalogue: Catalogue) -> int:
    return len(catalogue.model_dump_json(exclude_defaults=True).encode())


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
        if needed and (needed.horse_need or option.compulsory):
            code = "army.impossible.chain" if needed.horse_need else "army.impossible.compulsory"
            yield Message(code, needed=needed.name, option=option.name)
        for unit in (catalogue.unit[id] for id in option.units):
            if needed and unit.type == "Horse" and unit.id not in needed.units:
                yield Message(
                    "army.impossible.option", needed=needed.name, option=option.name, unit=unit.name
                )
