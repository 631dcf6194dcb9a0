"""Each side's units: dealt by us, or converted from the players' cards (R87)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import NAMES, SIDES
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.tables import term
from core.engine.game import Refused
from core.text.messages import Message, Value

FLANKS = ("left", "right")


@dataclass(frozen=True)
class Entry:
    """A unit as a card shows it. Sections are the map's, whichever side it is on."""

    side: int
    section: str
    shown: str
    at: Hex | None = None


@dataclass(frozen=True)
class Unit:
    side: int
    section: str
    type: str
    falls_on: Hex
    # We chose its hex, so it keeps to its section's nearest four rows.
    dealt: bool = False


@dataclass(frozen=True)
class Troops:
    units: tuple[Unit, ...]
    entered: tuple[Entry, ...] = ()
    # Why each entry that gave no unit was left out.
    left_out: tuple[Message, ...] = ()


def deck_name(side: int, letter: str) -> Message:
    return Message("banzai.standard-deck" if side else "banzai.pennant-deck", letter=letter)


def roll_decks(context: TableContext) -> tuple[str, ...]:
    decks = []
    for side in SIDES:
        decks.append(context.pick(tables.DECKS))
        context.log("banzai.decks", army=NAMES[side], deck=deck_name(side, decks[-1]))
    return tuple(decks)


def allowance(side: int) -> list[str]:
    """Lists the type of each unit that a side's caps allow."""
    return [row.becomes for row in tables.SHOWN.values() if side in row.sides for _ in range(row.most)]


def deal(context: TableContext) -> Troops:
    units: list[Unit] = []
    for side in SIDES:
        pool = allowance(side)
        for section in board.SECTIONS:
            number = context.pick(tables.DEALT)
            context.log("banzai.troops.dealt", army=NAMES[side], count=number, section=term(section))
            for _ in range(number):
                type = context.pick(pool)
                pool.remove(type)
                units.append(_anywhere(side, section, type, [unit.falls_on for unit in units], context))
    return Troops(tuple(units))


def convert(entries: Sequence[Entry], context: TableContext) -> Troops:
    _check(entries)
    faults = _faults(entries)
    kept = [entry for entry, fault in zip(entries, faults, strict=True) if not fault]
    for side in SIDES:
        if not any(entry.side == side for entry in kept):
            raise Refused("banzai.no-troops", army=NAMES[side])
    named = [entry.at for entry in kept if entry.at]
    units: list[Unit] = []
    for entry, fault in zip(entries, faults, strict=True):
        type, army, shown = tables.SHOWN[entry.shown].becomes, NAMES[entry.side], term(entry.shown)
        if fault:
            context.log(fault.code, **fault.params)
        elif entry.at:
            units.append(Unit(entry.side, entry.section, type, entry.at))
            context.log("banzai.troops.becomes", army=army, shown=shown, type=term(type), at=entry.at.name)
        else:
            taken = named + [unit.falls_on for unit in units]
            units.append(_anywhere(entry.side, entry.section, type, taken, context))
    return Troops(tuple(units), tuple(entries), tuple(filter(None, faults)))


def _check(entries: Sequence[Entry]) -> None:
    for entry in entries:
        if entry.side not in SIDES or entry.section not in board.SECTIONS or entry.shown not in tables.SHOWN:
            raise Refused("banzai.no-such-unit")
        if entry.at is not None and not isinstance(entry.at, Hex):
            raise Refused("banzai.not-a-hex")
        if entry.at and not board.on_board(entry.at):
            raise Refused("banzai.off-the-board", at=entry.at.name)


def _left_out(entry: Entry, why: str, **fields: Value) -> Message:
    return Message(
        why, army=NAMES[entry.side], shown=term(entry.shown), section=term(entry.section), **fields
    )


def _faults(entries: Sequence[Entry]) -> list[Message | None]:
    """For each entry, why it gives no unit, or None if it gives one."""
    faults, seen = list[Message | None](), Counter[tuple[int, str]]()
    for entry in entries:
        row = tables.SHOWN[entry.shown]
        seen[entry.side, entry.shown] += 1
        if entry.side not in row.sides:
            faults.append(_left_out(entry, "banzai.troops.ignored"))
        else:
            over = seen[entry.side, entry.shown] > row.most
            faults.append(_left_out(entry, "banzai.troops.over-cap", most=row.most) if over else None)
    kept = [entry for entry, fault in zip(entries, faults, strict=True) if not fault]
    held = Counter((entry.side, entry.section) for entry in kept)
    types = Counter((entry.side, tables.SHOWN[entry.shown].becomes) for entry in kept)
    # R87c: each side may add one mercenary to a flank where neither has more than one unit.
    thin = {(side, flank) for flank in FLANKS for side in SIDES if max(held[0, flank], held[1, flank]) <= 1}
    for number, entry in enumerate(entries):
        row = tables.SHOWN[entry.shown]
        if row.mercenary and entry.side not in row.sides and (entry.side, entry.section) in thin:
            most = allowance(entry.side).count(row.becomes)
            if types[entry.side, row.becomes] >= most:
                faults[number] = _left_out(
                    entry, "banzai.troops.over-type-cap", most=most, type=term(row.becomes)
                )
                continue
            faults[number] = None
            types[entry.side, row.becomes] += 1
            thin.remove((entry.side, entry.section))
    return faults


def _anywhere(side: int, section: str, type: str, taken: Sequence[Hex], context: TableContext) -> Unit:
    home = board.home(side, section)
    at = context.pick([each for each in home if each not in taken] or home)
    context.log("banzai.troops.falls", army=NAMES[side], type=term(type), at=at.name)
    return Unit(side, section, type, at, dealt=True)
