"""What makes a list illegal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from armies.rules.army import Army, Unit, clan_name, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.owning import counts_of
from armies.rules.points import stratagem_points, total_points
from armies.rules.quotas import quotas_of


@dataclass(frozen=True)
class Violation:
    code: str
    message: str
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


def judge(army: Army, catalogue: Catalogue) -> Verdict:
    checks = (_limit, _hatamoto, _units, _caps, _minimums, _options, _stratagems, _commands)
    violations = tuple(violation for check in checks for violation in check(army, catalogue))
    return Verdict(total_points(army, catalogue), violations)


def _limit(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    total = total_points(army, catalogue)
    if army.limit is not None and total > army.limit:
        message = (
            f"The army costs {total} points, which is {total - army.limit} over its limit of {army.limit}."
        )
        yield Violation("over-limit", message, part="limit", by=total - army.limit)


def _hatamoto(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    if not catalogue.faction[army.faction].daimyo:
        return
    guards = [unit for unit in army.units if _is_hatamoto(unit, catalogue)]
    if not guards:
        yield Violation(
            "hatamoto-required", "A daimyo needs one unit of hatamoto to guard him.", part="general"
        )
    elif _count(guards) > 1:
        message = f"A daimyo has only one unit of hatamoto, and this army has {_count(guards)}."
        yield Violation("hatamoto-max", message, _ids(guards))


def _units(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    faction = catalogue.faction[army.faction]
    for unit in army.units:
        entry = catalogue.unit[unit.type]
        if not entry.open_to(faction):
            who = "A daimyo army" if faction.daimyo else faction.name
            message = f"{who} cannot field {entry.name}."
            yield Violation("unit-not-allowed", message, (unit.id,), ruling=None if faction.daimyo else "R7")


def _caps(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    for cap in catalogue.caps:
        most = cap.most_for(catalogue.faction[army.faction])
        units = [unit for unit in army.units if unit.type == cap.unit]
        if most is not None and _count(units) > most:
            message = (
                f"This army may have at most {_units_of(most, catalogue.unit[cap.unit].name)}, "
                f"and it has {_count(units)}."
            )
            over = _count(units) - most
            yield Violation(cap.code, message, _ids(units), None, cap.ruling, "cap", (cap.unit,), over)


def _minimums(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    held = counts_of(army)
    for quota in quotas_of(army, catalogue):
        if (short := quota.short(held)) > 0:
            wanted = _units_of(quota.least, " or ".join(catalogue.unit[id].name for id in quota.types))
            who = faction_name(army, catalogue)
            message = f"{who} need at least {wanted}, and this army has {quota.least - short or 'none'}."
            yield Violation(quota.code, message, (), "clans", quota.ruling, "minimum", quota.types, short)


def _options(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    taken = [
        (unit, option) for unit in army.units for option in catalogue.options if option.id in unit.options
    ]
    for unit, option in taken:
        if not option.open_to(unit.type, army.faction):
            if unit.type in option.units:
                houses = ", ".join(catalogue.faction[id].name for id in option.factions or ())
                message = f"{option.name} is open only to {houses}."
            else:
                message = f"{catalogue.unit[unit.type].name} cannot take {option.name}."
            yield Violation(
                "option-not-allowed", message, (unit.id,), ruling=option.ruling, about=(option.id,)
            )
    for unit, option in taken:
        entry = catalogue.unit[unit.type]
        if entry.type == "Horse" and option.horse_need and option.horse_need not in unit.options:
            message = f"{entry.name} need {catalogue.option[option.horse_need].name} to be {option.name}."
            code, both = f"option-needs-{option.horse_need}", (option.id, option.horse_need)
            yield Violation(code, message, (unit.id,), None, option.ruling, "option-needs", both)


def _stratagems(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    cost = stratagem_points(army, catalogue)
    if cost > catalogue.stratagem_points_max:
        message = (
            f"Stratagems may cost {catalogue.stratagem_points_max} points at most, and these cost {cost}."
        )
        yield Violation(
            "stratagem-points", message, part="stratagems", by=cost - catalogue.stratagem_points_max
        )
    for id, count in Counter(army.stratagems).items():
        if count > catalogue.stratagems_of_a_kind_max:
            message = (
                f"An army may have at most {catalogue.stratagems_of_a_kind_max} stratagems of one kind, "
                f"and this one has {catalogue.stratagem[id].name} {count} times."
            )
            over = count - catalogue.stratagems_of_a_kind_max
            yield Violation("stratagem-max", message, part="stratagems", about=(id,), by=over)


def _commands(army: Army, catalogue: Catalogue) -> Iterator[Violation]:
    for unit in army.general.units:
        if not _is_hatamoto(unit, catalogue):
            message = (
                f"The general leads only hatamoto, so {catalogue.unit[unit.type].name} must join a clan."
            )
            yield Violation("wrong-command", message, (unit.id,), ruling="R5")
    for clan in army.clans:
        for unit in clan.units:
            if _is_hatamoto(unit, catalogue):
                message = f"{catalogue.unit[unit.type].name} stand with the general, never in a clan."
                yield Violation("wrong-command", message, (unit.id,), ruling="R5")
    if not army.clans:
        yield Violation("no-clan", "An army needs at least one clan.", part="clans", ruling="R5")
    for clan in army.clans:
        if not clan.units:
            message = f"{clan_name(army, clan)} has no unit, and a clan needs at least one."
            yield Violation("empty-clan", message, (clan.id,), ruling="R5")


def _is_hatamoto(unit: Unit, catalogue: Catalogue) -> bool:
    return catalogue.unit[unit.type].troops == "hatamoto"


def _count(units: list[Unit]) -> int:
    return sum(unit.count for unit in units)


def _ids(units: list[Unit]) -> tuple[int, ...]:
    return tuple(unit.id for unit in units)


def _units_of(count: int, name: str) -> str:
    return f"{count} {'unit' if count == 1 else 'units'} of {name}"
