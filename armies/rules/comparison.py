"""How one catalogue differs from another. Players agree to a game by this, so it omits no rule."""

from collections.abc import Iterator

from armies.rules.catalogue import Catalogue, Option, UnitType
from armies.rules.combat.sheet import figure_changes
from armies.rules.phrases import UNIT_TYPES, commas, semicolons, troops_label
from armies.rules.repricing import prices
from core.text.messages import Message

ANY_NUMBER = Message("army.limit.any")


def title(catalogue: Catalogue) -> Message:
    return Message("army.catalogue-title", name=catalogue.name, version=catalogue.version)


def catalogue_changes(before: Catalogue, now: Catalogue) -> list[Message]:
    if before == now:
        return []
    parts = (_prices, _units, _limits, _options, _factions, _stratagems, _rules)
    changes = [change for part in parts for change in part(before, now)]
    return [*changes, *figure_changes(before.figures, now.figures)]


def describe_profile(unit: UnitType) -> Message:
    figures = [
        Message("army.profile.melee", dice=unit.melee),
        *([Message("army.profile.shoot", dice=unit.shoot)] if unit.shoot else []),
        Message("army.profile.morale", save=unit.morale),
        Message("army.profile.stamina", stamina=unit.stamina),
    ]
    parts = ([UNIT_TYPES[unit.type], troops_label(unit.troops)], unit.weapons, figures, unit.special)
    return semicolons(commas(part) for part in parts if part)


def describe_limits(unit_id: str, catalogue: Catalogue) -> Message | None:
    """Lists who may field a unit, and its caps and minimums, if it has any such terms."""
    unit = catalogue.unit.get(unit_id)
    parts = [_fielded_by(unit, catalogue)] if unit and unit.factions is not None else []
    for cap in catalogue.caps:
        if cap.unit == unit_id:
            code = "army.limit.most-under-daimyo" if cap.daimyo_only else "army.limit.most"
            parts.append(Message(code, most=cap.most))
            parts += [
                Message("army.limit.raised", faction=each.name, most=cap.raised[each.id])
                for each in catalogue.factions
                if each.id in cap.raised
            ]
    parts += [
        Message("army.limit.least", least=each.least, faction=catalogue.faction[each.faction].name)
        for each in catalogue.minimums
        if each.unit == unit_id
    ]
    return commas(parts) if parts else None


def describe_option(option: Option, catalogue: Catalogue) -> Message:
    return semicolons(_effects(option, catalogue))


def _fielded_by(unit: UnitType, catalogue: Catalogue) -> Message:
    """Names those who may, or those who may not, whichever are the fewer."""
    may = tuple(each.name for each in catalogue.factions if unit.open_to(each))
    may_not = tuple(each.name for each in catalogue.factions if not unit.open_to(each))
    if not (may and may_not):
        return Message("army.option.open-to-all" if may else "army.option.open-to-nobody")
    if len(may) <= len(may_not):
        return Message("army.limit.only", factions=may)
    return Message("army.limit.not", factions=may_not)


def _prices(before: Catalogue, now: Catalogue) -> Iterator[Message]:
    old, new = prices(before), prices(now)
    for (kind, id), (name, points) in new.items():
        if (kind, id) in old:
            old_name, old_points = old[kind, id]
            if old_points != points:
                yield Message("army.catalogue.price", name=name, points=points, before=old_points)
            if old_name != name:
                yield Message("army.catalogue.renamed", name=name, before=old_name)
        elif kind == "unit":
            profile = describe_profile(now.unit[id])
            yield Message("army.catalogue.added-unit", name=name, points=points, profile=profile)
        elif kind == "stratagem":
            effect = now.stratagem[id].effect
            yield Message("army.catalogue.stratagem-added", name=name, points=points, effect=effect)
        else:
            yield Message("army.catalogue.added", name=name, points=points)
    yield from (Message("army.catalogue.removed", name=old[thing][0]) for thing in old if thing not in new)


def _units(before: Catalogue, now: Catalogue) -> Iterator[Message]:
    for unit in now.units:
        if unit.id in before.unit and describe_profile(unit) != describe_profile(before.unit[unit.id]):
            yield Message("army.catalogue.profile", unit=unit.name, profile=describe_profile(unit))


def _limits(before: Catalogue, now: Catalogue) -> Iterator[Message]:
    for unit in now.units:
        old, new = (describe_limits(unit.id, each) or ANY_NUMBER for each in (before, now))
        if old != new and unit.id in before.unit:
            yield Message("army.catalogue.terms-changed", name=unit.name, terms=new, before=old)
        elif old != new:
            yield Message("army.catalogue.terms", name=unit.name, terms=new)


def _options(before: Catalogue, now: Catalogue) -> Iterator[Message]:
    for option in now.options:
        old = before.option.get(option.id)
        takers = old.units if old else ()
        if gained := tuple(now.unit[id].name for id in option.units if id not in takers):
            yield Message("army.catalogue.option-opened", units=gained, option=option.name)
        if lost := tuple(now.unit[id].name for id in takers if id in now.unit and id not in option.units):
            yield Message("army.catalogue.option-closed", units=lost, option=option.name)
        effect = describe_option(option, now)
        if old is None or describe_option(old, before) != effect:
            yield Message("army.catalogue.terms", name=option.name, terms=effect)


def _effects(option: Option, catalogue: Catalogue) -> Iterator[Message]:
    if factions := tuple(catalogue.faction[id].name for id in option.factions or ()):
        yield Message("army.option.open-to", factions=factions)
    else:
        yield Message("army.option.open-to-all" if option.factions is None else "army.option.open-to-nobody")
    if option.compulsory:
        yield Message("army.option.compulsory")
    if option.gains:
        yield Message("army.option.gains", rule=option.gains)
    yield from profile_changes(option)
    if option.horse_need:
        yield Message("army.option.horse-need", option=catalogue.option[option.horse_need].name)


def profile_changes(option: Option) -> Iterator[Message]:
    """Says what an option does to a unit's weapons and values."""
    if option.weapon:
        yield Message("army.option.weapon", weapon=option.weapon)
    if option.replaces:
        yield Message("army.option.replaces", weapon=option.replaces)
    if option.shoot:
        yield Message("army.profile.shoot", dice=option.shoot)
    if option.melee:
        yield Message("army.option.melee", change=option.melee)
    if option.morale:
        code = "army.option.morale.better" if option.morale < 0 else "army.option.morale.worse"
        yield Message(code, by=abs(option.morale))
    if option.stamina:
        yield Message("army.option.stamina", change=option.stamina)


def _factions(before: Catalogue, now: Catalogue) -> Iterator[Message]:
    for each in now.factions:
        if not (old := before.faction.get(each.id)):
            code = "army.catalogue.faction-added" if each.daimyo else "army.catalogue.faction-added.no-daimyo"
            yield Message(code, faction=each.name)
            continue
        if old.name != each.name:
            yield Message("army.catalogue.renamed", name=each.name, before=old.name)
        if old.daimyo != each.daimyo:
            yield Message(
                "army.catalogue.daimyo" if each.daimyo else "army.catalogue.no-daimyo", faction=each.name
            )
    for each in before.factions:
        if each.id not in now.faction:
            yield Message("army.catalogue.removed", name=Message("army.the-faction", faction=each.name))


def _stratagems(before: Catalogue, now: Catalogue) -> Iterator[Message]:
    if (most := now.stratagem_points_max) != before.stratagem_points_max:
        yield Message("army.catalogue.stratagem-points", most=most, before=before.stratagem_points_max)
    if (most := now.stratagems_of_a_kind_max) != before.stratagems_of_a_kind_max:
        yield Message("army.catalogue.stratagem-max", most=most, before=before.stratagems_of_a_kind_max)
    for each in now.stratagems:
        if each.id in before.stratagem and each.effect != before.stratagem[each.id].effect:
            yield Message("army.catalogue.stratagem-effect", stratagem=each.name, effect=each.effect)


def _rules(before: Catalogue, now: Catalogue) -> Iterator[Message]:
    for key, rule in now.rule.items():
        if rule != before.rule.get(key):
            yield Message("army.catalogue.rule", rule=rule.name, text=rule.text)
    for key, rule in before.rule.items():
        if key not in now.rule:
            yield Message("army.catalogue.removed", name=Message("army.the-rule", rule=rule.name))
