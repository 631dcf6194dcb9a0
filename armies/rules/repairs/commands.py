"""Repairs for who leads whom (R5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import GENERAL, Army, clan_name
from armies.rules.repairs.bench import MOST_ALIKE, Bench, Repair
from armies.rules.restrictions import Violation


def wrong_command(bench: Bench, violation: Violation) -> Iterator[Repair]:
    army, id = bench.army, violation.ids[0]
    if id in bench.clan_of:
        yield Repair("Move to the general", partial(edits.move_unit, army, id, GENERAL))
        return
    for clan in army.clans[:MOST_ALIKE]:
        yield Repair(f"Move to {clan_name(army, clan)}", partial(edits.move_unit, army, id, clan.id))
    if not army.clans:
        yield Repair("Move to a new clan", partial(_new_clan_of, bench, [id]))


def no_clan(bench: Bench, violation: Violation) -> Iterator[Repair]:
    strays = [unit.id for unit in bench.army.general.units if bench.entry(unit).troops != "hatamoto"]
    if strays:
        yield Repair("Make a clan of the units that need one", partial(_new_clan_of, bench, strays))
    elif entry := bench.rank_and_file:
        yield Repair(f"Add a clan of {entry.name}", partial(bench.enlisting, bench.army, entry.id, 1, None))
    else:
        yield Repair("Add a clan", partial(_new_clan_of, bench, []))


def _new_clan_of(bench: Bench, ids: list[int]) -> Army:
    army = edits.add_clan(bench.army, bench.new_id, bench.catalogue)
    for id in ids:
        army = edits.move_unit(army, id, bench.new_id)
    return army


def empty_clan(bench: Bench, violation: Violation) -> Iterator[Repair]:
    army, id = bench.army, violation.ids[0]
    if entry := bench.rank_and_file:
        add = partial(bench.enlisting, army, entry.id, 1, id)
        yield Repair(f"Add {entry.name}, +{bench.price(entry.id)}", add)
    if len(army.clans) > 1 or not entry:
        others = tuple(clan for clan in army.clans if clan.id != id)
        yield Repair("Remove the clan", partial(replace, army, clans=others))
