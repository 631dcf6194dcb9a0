"""Repairs for a list over its limit: the smallest cuts that are enough, or a higher limit."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import Unit, clan_name
from armies.rules.limits import HIGHEST_LIMIT
from armies.rules.points import points_each
from armies.rules.profiles import is_compulsory
from armies.rules.repairs.bench import MOST_ALIKE, Bench, Repair, counted
from armies.rules.restrictions import Violation


def over_limit(bench: Bench, violation: Violation) -> Iterator[Repair]:
    army, over = bench.army, violation.by
    enough = sorted((cut for cut in _single_cuts(bench) if cut[0] >= over), key=lambda cut: cut[0])
    distinct = {f"{repair.words}, −{saving}": repair.make for saving, repair in enough}
    for words in list(distinct)[:MOST_ALIKE]:
        yield Repair(words, distinct[words])
    if not enough:
        yield from _trimming(bench, over)
    total = (army.limit or 0) + over
    if total <= HIGHEST_LIMIT:
        yield Repair(f"Raise the limit to {total}", partial(replace, army, limit=total))
    else:
        yield Repair("Remove the limit", partial(replace, army, limit=None))


def _single_cuts(bench: Bench) -> Iterator[tuple[int, Repair]]:
    """Each thing that could go without breaking another rule, and the points that it saves."""
    army, catalogue = bench.army, bench.catalogue
    for clan in army.clans:
        name = clan_name(army, clan)
        size = sum(unit.count for unit in clan.units)
        # Lines that are alike would give the same words.
        for unit in {(unit.type, unit.options): unit for unit in clan.units}.values():
            if size > 1 and _spare(bench, unit, bench.held):
                cut = bench.removal(f"Remove one {bench.entry(unit).name} from {name}", {unit.id: 1})
                yield points_each(unit, army, catalogue), cut
        for rating, points in catalogue.leader_points.items():
            lower = partial(edits.with_clan, army, replace(clan, rating=rating))
            yield catalogue.leader_points[clan.rating] - points, Repair(f"Make {name} rating {rating}", lower)
    for unit in army.units:
        needed = {catalogue.option[id].horse_need for id in unit.options}
        for option in (catalogue.option[id] for id in unit.options if id not in needed):
            if not is_compulsory(option, unit.type, army):
                drop = partial(edits.set_option, army, unit.id, option.id, False, catalogue)
                words = f"Drop {option.name} from {counted(unit.count, bench.entry(unit).name)}"
                yield option.points * unit.count, Repair(words, drop)
    for stratagem in (catalogue.stratagem[id] for id in army.stratagems):
        drop = partial(edits.remove_stratagem, army, stratagem.id)
        yield stratagem.points, Repair(f"Drop {stratagem.name}", drop)


def _spare(bench: Bench, unit: Unit, held: Counter[str]) -> bool:
    return bench.entry(unit).troops != "hatamoto" and all(
        quota.short(held) < 0 for quota in bench.quotas if unit.type in quota.types
    )


def _trimming(bench: Bench, over: int) -> Iterator[Repair]:
    """Units go from the end of the list, and with the last of a clan its leader."""
    army, catalogue = bench.army, bench.catalogue
    cuts: Counter[int] = Counter()
    held, saved, clans = bench.held.copy(), 0, len(army.clans)
    for clan in reversed(army.clans):
        left = sum(unit.count for unit in clan.units)
        for unit in reversed(clan.units):
            while saved < over and cuts[unit.id] < unit.count and _spare(bench, unit, held):
                if left == clans == 1:
                    break
                cuts[unit.id] += 1
                held[unit.type] -= 1
                left -= 1
                saved += points_each(unit, army, catalogue)
                if not left:
                    saved, clans = saved + catalogue.leader_points[clan.rating], clans - 1
    if saved >= over:
        gone = bench.held - held
        names = ", ".join(counted(count, catalogue.unit[type].name) for type, count in gone.items())
        cut = bench.removal(f"Remove {names if len(gone) <= 3 else f'the last {gone.total()} units'}", cuts)
        yield replace(cut, words=f"{cut.words}, −{saved}")
