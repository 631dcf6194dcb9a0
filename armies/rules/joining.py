"""One army out of several players' lists (R121, R122)."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from armies.rules.army import Army, Clan, Unit, highest_id
from armies.rules.catalogue import Catalogue
from armies.rules.restrictions import Violation, judge


def joined(army: Army, clans: Sequence[Clan], catalogue: Catalogue) -> Army:
    """Puts the clans after the army's own, without any option that its faction may not take."""
    ids = itertools.count(highest_id(army) + 1)

    def enlisted(unit: Unit) -> Unit:
        options = tuple(id for id in unit.options if catalogue.option[id].open_to(unit.type, army.faction))
        return replace(unit, id=next(ids), options=options)

    added = (replace(clan, id=next(ids), units=tuple(map(enlisted, clan.units))) for clan in clans)
    return replace(army, limit=None, clans=(*army.clans, *added))


def with_room(army: Army, clans: Sequence[Clan], catalogue: Catalogue, limit: int) -> Army:
    """Leaves units out of an army, from its end, until the clans can join it or nothing more would help."""

    def faults(own: Army) -> tuple[Violation, ...]:
        return judge(replace(joined(own, clans, catalogue), limit=limit), catalogue).violations

    while found := faults(army):
        capped = {each.about[0] for each in found if each.kind == "cap"}
        if not capped and all(each.part != "limit" for each in found):
            break
        codes = {each.code for each in found}
        harmless = (
            smaller
            for smaller, unit in _one_fewer(army)
            if (not capped or unit.type in capped) and {each.code for each in faults(smaller)} <= codes
        )
        if (smaller := next(harmless, None)) is None:
            break
        army = smaller
    return army


def _one_fewer(army: Army) -> Iterator[tuple[Army, Unit]]:
    """Each way to leave out a unit, last first. A clan goes with its last unit, but one clan stays."""
    for clan in reversed(army.clans):
        for unit in reversed(clan.units):
            lines = (replace(each, count=each.count - 1) if each is unit else each for each in clan.units)
            less = replace(clan, units=tuple(each for each in lines if each.count))
            clans = tuple(less if each is clan else each for each in army.clans)
            if left := tuple(each for each in clans if each.units):
                yield replace(army, clans=left), unit
