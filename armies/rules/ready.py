"""A ready army for any faction at any limit: Fill, from nothing, under leaders with names (R110)."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib import resources
from itertools import cycle
from typing import Literal

from armies.rules.army import Army, Clan, HouseRule, default_name
from armies.rules.catalogue import Catalogue
from armies.rules.filling import fill
from armies.rules.filling.styles import STYLES, Style
from armies.rules.restrictions import judge
from armies.rules.stock import Stock
from core.engine.game import Refused

# The arm that an army is strong in. With none it is balanced.
Arm = Literal["horse", "guns"] | None
ARMS: tuple[Arm, ...] = (None, "horse", "guns")

NAMES = tomllib.loads(resources.files(__package__).joinpath("ready.toml").read_text("utf-8"))
# One for each player of the largest team, as long as each can have this many units.
CLANS_WANTED, LEAST_UNITS = 3, 2
# Few enough points for Fill to search at once, in any catalogue.
STAGE = 10_000


def ready_army(
    faction: str,
    limit: int,
    catalogue: Catalogue,
    house_rules: tuple[HouseRule, ...] = (),
    arm: Arm = None,
    stratagems: tuple[str, ...] = (),
    juniors_first: bool = False,
    owned: Stock | None = None,
) -> Army:
    """The same arguments give the same army. Raises `Refused` if there is no legal one.

    `juniors_first` takes leaders from the end of the house's roll, so that its two armies can meet.
    With `owned`, it keeps to those figures, and may fall well short of the limit.
    """
    style = next(style for style in STYLES if style.mark == arm)
    bare = Army("", faction, limit, stratagems=stratagems, house_rules=house_rules)
    if owned:
        filling = fill(bare, catalogue, owned, styles=(style,))
        if not filling.proposals:
            raise Refused(filling.notes[0])
        return _named(filling.proposals[0].army, catalogue, juniors_first)
    army = _filled(bare, catalogue, style)
    cheapest = min(catalogue.leaders, key=lambda leader: (leader.points, -leader.rating)).rating
    for count in range(CLANS_WANTED, len(army.clans), -1):
        clans = tuple(Clan(id, rating=cheapest) for id in range(1, count + 1))
        with suppress(Refused):
            divided = _filled(replace(bare, clans=clans), catalogue, style)
            if all(clan.unit_count >= LEAST_UNITS for clan in divided.clans):
                return _named(divided, catalogue, juniors_first)
    return _named(army, catalogue, juniors_first)


def _filled(bare: Army, catalogue: Catalogue, style: Style) -> Army:
    filling = fill(bare, catalogue, styles=(style,))
    if filling.proposals:
        return filling.proposals[0].army
    note, faction = filling.notes[0], catalogue.faction[bare.faction].name
    if note.code == "army.fill.too-large":
        catalogue = _without_choices(catalogue)
        army = _filled_in_stages(bare, catalogue, style)
        if judge(army, catalogue).legal:
            return army
    # With nothing to spend, Fill says what the least army costs, or why there is none.
    least = fill(replace(bare, limit=judge(bare, catalogue).points), catalogue).notes[0]
    if least.code == "army.fill.too-dear":
        raise Refused("army.ready.too-few-points", faction=faction, count=least.params["limit"])
    raise Refused("army.ready.none", faction=faction, reason=least)


def _filled_in_stages(army: Army, catalogue: Catalogue, style: Style) -> Army:
    assert army.limit
    for limit in (*range(STAGE, army.limit, STAGE), army.limit):
        army = replace(army, limit=limit)
        if proposals := fill(army, catalogue, styles=(style,)).proposals:
            army = proposals[0].army
    return army


def _without_choices(catalogue: Catalogue) -> Catalogue:
    needed = {option.horse_need for option in catalogue.options}
    options = [option for option in catalogue.options if option.compulsory or option.id in needed]
    return Catalogue.model_validate(catalogue.model_dump() | {"options": options})


def _named(army: Army, catalogue: Catalogue, juniors_first: bool) -> Army:
    house = NAMES["houses"].get(army.faction, {})
    names = _names(house.get("leaders", []), juniors_first)
    return replace(
        army,
        name=house.get("army") or default_name(army.faction, catalogue),
        house=house.get("house", ""),
        general=replace(army.general, name=house.get("general") or next(names)),
        clans=tuple(replace(clan, leader=next(names)) for clan in army.clans),
    )


def _names(leaders: list[str], backwards: bool) -> Iterator[str]:
    families, given = NAMES["families"], NAMES["given"]
    # The two lengths have no common factor, so every pair comes up once.
    invented = [f"{family} {name}" for family, name in zip(families * len(given), cycle(given))]
    for names in leaders, invented:
        yield from reversed(names) if backwards else names
