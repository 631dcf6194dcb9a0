"""From a basket of purchases to an army: options go on lines, and units into clans."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from armies.rules.army import Army, Clan, Unit, clan_label
from armies.rules.catalogue import Catalogue
from armies.rules.filling.additions import Slot
from armies.rules.filling.choosing import Basket
from armies.rules.filling.clans import LARGEST_CLAN, SMALLEST_CLAN
from armies.rules.filling.menus import Pick
from armies.rules.filling.styles import ROLES, role_of
from armies.rules.phrases import Label
from core.text.messages import Message


@dataclass(frozen=True)
class Added:
    """Units that are new, or with `to_existing`, options for units that were there."""

    count: int
    name: str
    options: tuple[str, ...]
    points: int
    to_existing: bool = False


@dataclass(frozen=True)
class Command:
    """What the general or one clan gains. Only a new clan has a `leader`."""

    name: Label
    added: tuple[Added, ...]
    leader: Pick | None = None


def place(
    army: Army, catalogue: Catalogue, slots: Sequence[Slot], basket: Basket, first_id: int
) -> tuple[Army, tuple[Command, ...]]:
    ids = count(first_id)
    bought: dict[str, list[Pick]] = {"units": [], "hatamoto": [], "leaders": []}
    outfits: dict[int, list[Pick]] = {}
    for slot, picks in zip(slots, basket, strict=True):
        if slot.kind == "options":
            outfits |= _share_out(picks, slot.lines)
        else:
            bought[slot.kind] += picks

    def added(pick: Pick, number: int, to_existing: bool = False) -> Added:
        options = tuple(catalogue.option[id].name for id in pick.options)
        return Added(number, catalogue.unit[pick.type].name, options, number * pick.points, to_existing)

    def command(units: Sequence[Unit], picks: list[Pick]) -> tuple[tuple[Unit, ...], tuple[Added, ...]]:
        lines, news = list[Unit](), list[Added]()
        for unit in units:
            parts = Counter(outfits.get(unit.id, ()))
            if not parts:
                lines.append(unit)
            for place, (pick, number) in enumerate(parts.items()):
                options = unit.options
                if pick.options:
                    options = tuple(id for id in catalogue.option if id in (*options, *pick.options))
                    news.append(added(pick, number, to_existing=True))
                lines.append(replace(unit, id=next(ids) if place else unit.id, count=number, options=options))
        for pick, number in Counter(picks).items():
            news.append(added(pick, number))
            for place, line in enumerate(lines):
                if (line.type, line.options, line.name) == (pick.type, pick.options, ""):
                    lines[place] = replace(line, count=line.count + number)
                    break
            else:
                lines.append(Unit(next(ids), pick.type, number, pick.options))
        return tuple(lines), tuple(news)

    guards, news = command(army.general.units, bought["hatamoto"])
    commands = [Command(Message("army.general"), news)]
    leaders = {next(ids): pick for pick in sorted(bought["leaders"], key=lambda pick: -pick.rating)}
    army = replace(army, clans=(*army.clans, *(Clan(id, rating=pick.rating) for id, pick in leaders.items())))
    clans = []
    for clan, dealt in zip(army.clans, _deal(bought["units"], army.clans, catalogue), strict=True):
        units, news = command(clan.units, dealt)
        clans.append(replace(clan, units=units))
        commands.append(Command(clan_label(army, clan), news, leaders.get(clan.id)))
    army = replace(army, general=replace(army.general, units=guards), clans=tuple(clans))
    return army, tuple(each for each in commands if each.added)


def _share_out(picks: Sequence[Pick], lines: Sequence[Unit]) -> dict[int, list[Pick]]:
    """Gives each line its picks, one to a unit. A line is split only if no pick has enough for all of it."""
    left, shares = Counter(picks), {}
    for line in sorted(lines, key=lambda line: -line.count):
        whole = [pick for pick in left if left[pick] >= line.count]
        shares[line.id] = [whole[0]] * line.count if whole else list(left.elements())[: line.count]
        left -= Counter(shares[line.id])
    return shares


def _deal(picks: list[Pick], clans: Sequence[Clan], catalogue: Catalogue) -> list[list[Pick]]:
    """Deals the new units to the clans. The smallest gain first, and take what is most like their own."""
    ranks = {entry.id: ROLES.index(role_of(entry)) for entry in catalogue.units}
    left = sorted(picks, key=lambda pick: ranks[pick.type])
    sizes = [clan.unit_count for clan in clans]
    places = [0] * len(clans)
    for _ in left:
        smallest = sizes.index(min(sizes))
        sizes[smallest] += 1
        places[smallest] += 1
    dealt: list[list[Pick]] = [[] for _ in clans]
    for index, clan in enumerate(clans):
        if clan.units and places[index]:
            types = {unit.type for unit in clan.units}
            unlike = {
                id: (id not in types, min(abs(ranks[id] - ranks[own]) for own in types)) for id in ranks
            }
            dealt[index] = sorted(left, key=lambda pick: unlike[pick.type])[: places[index]]
            for pick in dealt[index]:
                left.remove(pick)
    fresh = [index for index, clan in enumerate(clans) if not clan.units]
    for index, run in zip(fresh, _cut(left, len(fresh), ranks), strict=True):
        dealt[index] = run
    return dealt


def _cut(picks: list[Pick], parts: int, ranks: dict[str, int]) -> Iterator[list[Pick]]:
    """Cuts the picks into runs of about one size, between unlike units where the sizes allow."""
    for others in reversed(range(parts)):
        even = len(picks) / (others + 1)
        least, most = min(SMALLEST_CLAN, int(even)), max(LARGEST_CLAN, int(even) + 1)
        faults = {}
        for size in range(least, most + 1):
            if others * least <= len(picks) - size <= others * most:
                last, following = picks[size - 1].type, picks[size % len(picks)].type
                ends_the_horse = ranks[last] == 0 != ranks[following]
                faults[size] = abs(size - even) + 1.5 * (last == following) - 2 * ends_the_horse
        size = min(faults, key=faults.__getitem__)
        yield picks[:size]
        picks = picks[size:]
