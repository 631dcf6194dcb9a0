"""What makes a list illegal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from armies.rules.army import GENERAL, Army, Unit, clan_label, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.owning import counts_of
from armies.rules.points import stratagem_points, total_points
from armies.rules.profiles import is_compulsory, options_of
from armies.rules.quotas import quotas_of
from core.text.messages import Message


@dataclass(frozen=True)
class Violation:
    code: str
    message: Message
    # The cause: the ids of the units or the clan at fault, or else a part of the list.
    ids: tuple[int, ...] = ()
    part: Literal["limit", "general", "clans", "stratagems"] | None = None
    ruling: str | None = None
    # For its repair: the kind of a rule whose code the catalogue chose, the catalogue's entries
    # that it concerns, and how many units or points the list is out by.
    kind: Literal["cap", "minimum", "option-needs"] | None = None
    about: tuple[str, ...] = ()
    by: int = 0


@dataclass(frozen=True)
class Verdict:
    points: int
    violations: tuple[Violation, ...]

    @property
    def legal(self) -> bool:
        return not self.violations


@dataclass(frozen=True)
class Summary:
    """A list with its verdict, as a page sums it up in a line."""

    army: Army
    catalogue: Catalogue

    @property
    def faction(self) -> str:
        return faction_name(self.army, self.catalogue)

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.army, self.catalogue)


def judge(army: Army, catalogue: Catalogue) -> Verdict:
    total = total_points(army, catalogue)
    checks = (_hatamoto, _units, _caps, _minimums, _options, _stratagems, _commands)
    return Verdict(
        total, (*_limit(army, total), *(each for check in checks for each in check(army, catalogue)))
    )


def _limit(army: Army, total: int) -> Iterator[Violation]:
    if army.limit is not None and total > army.limit:
        over = total - army.limit
        message = Message("army.over-limit", total=total, over=over, limit=army.limit)
        yield Violation("over-limit", message, part="limit", by=over)


def _hatamoto(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    if not catalogue.faction[army.faction].daimyo:
        return
    guards = [unit for unit in army.units if _is_hatamoto(unit, catalogue)]
    if not guards:
        yield Violation("hatamoto-required", Message("army.hatamoto-required"), part="general")
    elif _count(guards) > 1:
        yield Violation("hatamoto-max", Message("army.hatamoto-max", count=_count(guards)), _ids(guards))


def _units(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    faction = catalogue.faction[army.faction]
    for unit in army.units:
        entry = catalogue.unit[unit.type]
        if not entry.open_to(faction):
            by_troops = entry.factions is None
            code = "army.unit-not-allowed.daimyo" if by_troops and faction.daimyo else "army.unit-not-allowed"
            message = Message(code, faction=faction.name, unit=entry.name)
            ruling = "R7" if by_troops and not faction.daimyo else None
            yield Violation("unit-not-allowed", message, (unit.id,), ruling=ruling)


def _caps(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    for cap in catalogue.caps:
        most = cap.most_for(catalogue.faction[army.faction])
        units = [unit for unit in army.units if unit.type == cap.unit]
        if most is not None and (held := _count(units)) > most:
            message = Message("army.over-cap", count=most, unit=catalogue.unit[cap.unit].name, held=held)
            yield Violation(cap.code, message, _ids(units), None, cap.ruling, "cap", (cap.unit,), held - most)


def _minimums(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    held = counts_of(army)
    for quota in quotas_of(army, catalogue):
        if (short := quota.short(held)) > 0:
            message = Message(
                "army.under-minimum",
                faction=faction_name(army, catalogue),
                count=quota.least,
                units=tuple(catalogue.unit[id].name for id in quota.types),
                held=quota.least - short or Message("army.none"),
            )
            yield Violation(quota.code, message, (), "clans", quota.ruling, "minimum", quota.types, short)


def _options(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    equipped = (unit for unit in army.units if unit.options)
    taken = [(unit, option) for unit in equipped for option in catalogue.options if option.id in unit.options]
    for unit, option in taken:
        if not option.open_to(unit.type, army.faction):
            if unit.type in option.units and option.factions:
                factions = tuple(catalogue.faction[id].name for id in option.factions or ())
                message = Message("army.option-not-allowed.faction", option=option.name, factions=factions)
            else:
                name = catalogue.unit[unit.type].name
                message = Message("army.option-not-allowed", unit=name, option=option.name)
            yield Violation(
                "option-not-allowed", message, (unit.id,), ruling=option.ruling, about=(option.id,)
            )
    for unit, option in taken:
        entry = catalogue.unit[unit.type]
        # A compulsory option gets the same verdict whether it is listed or not.
        if entry.type != "Horse" or not option.horse_need or is_compulsory(option, unit.type, army):
            continue
        if catalogue.option[option.horse_need] not in options_of(unit, army, catalogue):
            needed = catalogue.option[option.horse_need].name
            message = Message("army.option-needs", unit=entry.name, needed=needed, option=option.name)
            code, both = f"option-needs-{option.horse_need}", (option.id, option.horse_need)
            yield Violation(code, message, (unit.id,), None, option.ruling, "option-needs", both)


def _stratagems(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    cost, most = stratagem_points(army, catalogue), catalogue.stratagem_points_max
    if cost > most:
        message = Message("army.stratagem-points", most=most, cost=cost)
        yield Violation("stratagem-points", message, part="stratagems", by=cost - most)
    for id, count in Counter(army.stratagems).items():
        if count > (most := catalogue.stratagems_of_a_kind_max):
            message = Message(
                "army.stratagem-max", most=most, stratagem=catalogue.stratagem[id].name, count=count
            )
            yield Violation("stratagem-max", message, part="stratagems", about=(id,), by=count - most)


def _commands(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    for command, units in army.commands.items():
        code = "army.wrong-command.general" if command == GENERAL else "army.wrong-command.clan"
        for unit in units:
            if _is_hatamoto(unit, catalogue) != (command == GENERAL):
                message = Message(code, unit=catalogue.unit[unit.type].name)
                yield Violation("wrong-command", message, (unit.id,), ruling="R5")
    if not army.clans:
        yield Violation("no-clan", Message("army.no-clan"), part="clans", ruling="R5")
    for clan in army.clans:
        if not clan.units:
            message = Message("army.empty-clan", clan=clan_label(army, clan))
            yield Violation("empty-clan", message, (clan.id,), ruling="R5")


def _is_hatamoto(unit: Unit, catalogue: Catalogue) -> bool:
    return catalogue.unit[unit.type].troops == "hatamoto"


def _count(units: list[Unit]) -> int:
    return sum(unit.count for unit in units)


def _ids(units: list[Unit]) -> tuple[int, ...]:
    return tuple(unit.id for unit in units)
