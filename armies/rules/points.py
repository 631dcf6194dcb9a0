"""What things cost. Every total is worked out afresh from the choices."""

from armies.rules.army import Army, Clan, Unit
from armies.rules.catalogue import Catalogue
from armies.rules.profiles import options_of


def points_each(unit: Unit, army: Army, catalogue: Catalogue) -> int:
    options = options_of(unit, army, catalogue)
    return catalogue.unit[unit.type].points + sum(option.points for option in options)


def unit_points(unit: Unit, army: Army, catalogue: Catalogue) -> int:
    return unit.count * points_each(unit, army, catalogue)


def general_points(army: Army, catalogue: Catalogue) -> int:
    return catalogue.general_points + sum(unit_points(unit, army, catalogue) for unit in army.general.units)


def clan_points(clan: Clan, army: Army, catalogue: Catalogue) -> int:
    leader = catalogue.leader_points[clan.rating]
    return leader + sum(unit_points(unit, army, catalogue) for unit in clan.units)


def stratagem_points(army: Army, catalogue: Catalogue) -> int:
    return sum(catalogue.stratagem[id].points for id in army.stratagems)


def total_points(army: Army, catalogue: Catalogue) -> int:
    clans = sum(clan_points(clan, army, catalogue) for clan in army.clans)
    return general_points(army, catalogue) + clans + stratagem_points(army, catalogue)
