"""What another catalogue, or a new version of one, does to a saved list."""

from collections import Counter
from dataclasses import dataclass, replace

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue
from armies.rules.phrases import Label
from armies.rules.profiles import options_of
from armies.rules.restrictions import Verdict, Violation, judge
from core.text.messages import Message


@dataclass(frozen=True)
class PriceChange:
    name: Label
    before: int
    now: int
    count: int

    @property
    def difference(self) -> int:
        return (self.now - self.before) * self.count


def price_changes(army: Army, before: Catalogue, now: Catalogue) -> tuple[PriceChange, ...]:
    """Returns each thing in the list that both catalogues sell, at different prices."""
    bought = Counter([("general", "")])
    bought.update(("leader", str(clan.rating)) for clan in army.clans)
    for unit in army.units:
        bought["unit", unit.type] += unit.count
        for option in options_of(unit, army, now):
            bought["option", option.id] += unit.count
    bought.update(("stratagem", id) for id in army.stratagems)
    old, new = prices(before), prices(now)
    return tuple(
        PriceChange(new[thing][0], old[thing][1], new[thing][1], count)
        for thing, count in bought.items()
        if thing in old and old[thing][1] != new[thing][1]
    )


def prices(catalogue: Catalogue) -> dict[tuple[str, str], tuple[Label, int]]:
    """Returns the name and price of all that a catalogue sells, by kind and id."""
    return {
        ("general", ""): (Message("army.general"), catalogue.general_points),
        **{
            ("leader", str(leader.rating)): (Message("army.leader", rating=leader.rating), leader.points)
            for leader in catalogue.leaders
        },
        **{("unit", each.id): (each.name, each.points) for each in catalogue.units},
        **{("option", each.id): (each.name, each.points) for each in catalogue.options},
        **{("stratagem", each.id): (each.name, each.points) for each in catalogue.stratagems},
    }


def lacking(army: Army, own: Catalogue, other: Catalogue) -> list[Label]:
    """Returns what a list holds that another catalogue has not, by the names that its own gives them."""
    held = [
        *(("leader", str(clan.rating)) for clan in army.clans),
        *(("unit", unit.type) for unit in army.units),
        *(("option", id) for unit in army.units for id in unit.options),
        *(("stratagem", id) for id in army.stratagems),
    ]
    names, sold = prices(own), prices(other)
    missing = [names[thing][0] for thing in dict.fromkeys(held) if thing not in sold]
    faction = Message("army.the-faction", faction=own.faction[army.faction].name)
    return missing if army.faction in other.faction else [faction, *missing]


def cut_to(army: Army, other: Catalogue, faction: str) -> Army:
    """Returns the list without what another catalogue lacks. A leader takes the nearest rating that it has.

    `faction` counts only if the list's own is lacking.
    """

    def kept(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(
            replace(unit, options=tuple(id for id in unit.options if id in other.option))
            for unit in units
            if unit.type in other.unit
        )

    def nearest(rating: int) -> int:
        return min(other.leader_points, key=lambda each: (abs(each - rating), each))

    return replace(
        army,
        faction=army.faction if army.faction in other.faction else faction,
        general=replace(army.general, units=kept(army.general.units)),
        clans=tuple(
            replace(clan, rating=nearest(clan.rating), units=kept(clan.units)) for clan in army.clans
        ),
        stratagems=tuple(id for id in army.stratagems if id in other.stratagem),
    )


@dataclass(frozen=True)
class Move:
    """A list as it is, and as it would be on another catalogue."""

    before: Verdict
    # None if that catalogue lacks something, and so could not read the list.
    after: Verdict | None
    lacking: tuple[Label, ...] = ()
    prices: tuple[PriceChange, ...] = ()

    @property
    def mended(self) -> tuple[Violation, ...]:
        left = {(each.code, each.ids) for each in (self.after or self.before).violations}
        return tuple(each for each in self.before.violations if (each.code, each.ids) not in left)


def move_to(army: Army, own: Catalogue, other: Catalogue) -> Move:
    if missing := lacking(army, own, other):
        return Move(judge(army, own), None, lacking=tuple(missing))
    return Move(judge(army, own), judge(army, other), prices=price_changes(army, own, other))
