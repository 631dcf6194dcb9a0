"""How one catalogue differs from another, in words. Players agree to a game by it, so it omits no rule."""

from collections.abc import Iterator

from armies.rules.catalogue import Catalogue, Option, UnitType
from armies.rules.repricing import prices


def title(catalogue: Catalogue) -> str:
    return f"{catalogue.name}, version {catalogue.version}"


def catalogue_changes(before: Catalogue, now: Catalogue) -> list[str]:
    if before == now:
        return []
    parts = (_prices, _units, _limits, _options, _factions, _stratagems)
    return [change for part in parts for change in part(before, now)]


def profile_in_words(unit: UnitType) -> str:
    figures = [f"melee {unit.melee}", *[f"shoot {unit.shoot}"] * bool(unit.shoot)]
    figures += [f"morale {unit.morale}+", f"stamina {unit.stamina}"]
    parts = ([unit.type, unit.troops], unit.weapons, figures, unit.special)
    return "; ".join(", ".join(part) for part in parts if part)


def limits_in_words(unit_id: str, catalogue: Catalogue) -> str:
    """A unit's caps and minimums. Empty if it has none."""
    parts = []
    for cap in catalogue.caps:
        if cap.unit == unit_id:
            parts.append(f"at most {cap.most}{' under a daimyo' * cap.daimyo_only}")
            parts += [
                f"{each.name} {cap.raised[each.id]}" for each in catalogue.factions if each.id in cap.raised
            ]
    parts += [
        f"at least {each.least} for {catalogue.faction[each.faction].name}"
        for each in catalogue.minimums
        if each.unit == unit_id
    ]
    return ", ".join(parts)


def _prices(before: Catalogue, now: Catalogue) -> Iterator[str]:
    old, new = prices(before), prices(now)
    for thing, (name, points) in new.items():
        if thing not in old:
            profile = f": {profile_in_words(now.unit[thing[1]])}" if thing[0] == "unit" else ""
            yield f"Added {name}, at {points} points{profile}."
        elif old[thing][1] != points:
            yield f"{name}: {points} points, not {old[thing][1]}."
        if thing in old and old[thing][0] != name:
            yield f"{old[thing][0]} is called {name}."
    yield from (f"Removed {name}." for thing, (name, _) in old.items() if thing not in new)


def _units(before: Catalogue, now: Catalogue) -> Iterator[str]:
    for unit in now.units:
        if unit.id in before.unit and profile_in_words(unit) != profile_in_words(before.unit[unit.id]):
            yield f"{unit.name} has another profile: {profile_in_words(unit)}."


def _limits(before: Catalogue, now: Catalogue) -> Iterator[str]:
    for unit in now.units:
        old, new = limits_in_words(unit.id, before), limits_in_words(unit.id, now)
        if old != new:
            was = f" (instead of {old or 'any number'})" if unit.id in before.unit else ""
            yield f"{unit.name}: {new or 'any number'}{was}."


def _options(before: Catalogue, now: Catalogue) -> Iterator[str]:
    for option in now.options:
        old = before.option.get(option.id)
        takers = old.units if old else ()
        if gained := [now.unit[id].name for id in option.units if id not in takers]:
            yield f"{', '.join(gained)} may take {option.name}."
        if lost := [now.unit[id].name for id in takers if id in now.unit and id not in option.units]:
            yield f"{', '.join(lost)} cannot take {option.name}."
        if old is None or _effect(old, before) != _effect(option, now):
            yield f"{option.name}: {_effect(option, now)}."


def _effect(option: Option, catalogue: Catalogue) -> str:
    houses = ", ".join(catalogue.faction[id].name for id in option.factions or ()) or "nobody"
    parts = [
        f"open to {'all' if option.factions is None else houses}",
        option.compulsory and "compulsory",
        option.gains and f"gives {option.gains}",
        option.weapon and f"armed with {option.weapon}",
        option.replaces and f"in place of {option.replaces}",
        option.shoot and f"shoot {option.shoot}",
        option.horse_need and f"horse need {catalogue.option[option.horse_need].name}",
    ]
    return "; ".join(part for part in parts if part)


def _factions(before: Catalogue, now: Catalogue) -> Iterator[str]:
    for faction in now.factions:
        if faction != before.faction.get(faction.id):
            yield f"The faction {faction.name} follows {'a' if faction.daimyo else 'no'} daimyo."
    yield from (f"Removed the faction {each.name}." for each in before.factions if each.id not in now.faction)


def _stratagems(before: Catalogue, now: Catalogue) -> Iterator[str]:
    if (most := now.stratagem_points_max) != before.stratagem_points_max:
        yield f"Stratagems: up to {most} points in all, not {before.stratagem_points_max}."
    if (most := now.stratagems_of_a_kind_max) != before.stratagems_of_a_kind_max:
        yield f"Stratagems: up to {most} of a kind, not {before.stratagems_of_a_kind_max}."
    for each in now.stratagems:
        if each.id not in before.stratagem or each.effect != before.stratagem[each.id].effect:
            yield f"{each.name} works another way. {each.effect}"
