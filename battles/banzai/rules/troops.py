"""Each side's units: dealt by us, or converted from the players' cards (R87)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import NAMES, SIDES
from battles.banzai.rules.rolling import Roller
from core.engine.game import Refused

DECK_NAMES = ("Pennant", "Standard")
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
    # A sentence for each entry that gave no unit.
    left_out: tuple[str, ...] = ()


def roll_decks(roller: Roller) -> tuple[str, ...]:
    decks = []
    for side in SIDES:
        decks.append(roller.pick(tables.DECKS))
        roller.note(f"{NAMES[side]} draws from {DECK_NAMES[side]} deck {decks[-1]}.")
    return tuple(decks)


def allowance(side: int) -> list[str]:
    """A type for each unit that the caps allow."""
    return [row.becomes for row in tables.SHOWN.values() if side in row.sides for _ in range(row.most)]


def deal(roller: Roller) -> Troops:
    units: list[Unit] = []
    for side in SIDES:
        pool = allowance(side)
        for section in board.SECTIONS:
            number = roller.pick(tables.DEALT)
            roller.note(f"{NAMES[side]} is dealt {number} units in the map's {section} section.")
            for _ in range(number):
                type = roller.pick(pool)
                pool.remove(type)
                units.append(_anywhere(side, section, type, [unit.falls_on for unit in units], roller))
    return Troops(tuple(units))


def convert(entries: Sequence[Entry], roller: Roller) -> Troops:
    _check(entries)
    faults = _faults(entries)
    kept = [entry for entry, fault in zip(entries, faults, strict=True) if not fault]
    for side in SIDES:
        if not any(entry.side == side for entry in kept):
            raise Refused(f"{NAMES[side]} would have no troops. Enter at least one unit that counts.")
    named = [entry.at for entry in kept if entry.at]
    units: list[Unit] = []
    left_out = []
    for entry, fault in zip(entries, faults, strict=True):
        type, whose = tables.SHOWN[entry.shown].becomes, f"{NAMES[entry.side]}'s “{entry.shown}”"
        if fault:
            left_out.append(f"{whose} in the map's {entry.section} section {fault}.")
            roller.note(left_out[-1])
        elif entry.at:
            units.append(Unit(entry.side, entry.section, type, entry.at))
            roller.note(f"{whose} becomes {type}, on {entry.at}.")
        else:
            taken = named + [unit.falls_on for unit in units]
            units.append(_anywhere(entry.side, entry.section, type, taken, roller))
    return Troops(tuple(units), tuple(entries), tuple(left_out))


def _check(entries: Sequence[Entry]) -> None:
    for entry in entries:
        if entry.side not in SIDES or entry.section not in board.SECTIONS or entry.shown not in tables.SHOWN:
            raise Refused("No card shows such a unit.")
        if entry.at is not None and not isinstance(entry.at, Hex):
            raise Refused("A unit's place is a row and a hex.")
        if entry.at and not board.on_board(entry.at):
            raise Refused(f"The board has no {entry.at}.")


def _faults(entries: Sequence[Entry]) -> list[str]:
    """For each entry, why it gives no unit, or nothing if it gives one."""
    faults, seen = [], Counter[tuple[int, str]]()
    for entry in entries:
        row = tables.SHOWN[entry.shown]
        seen[entry.side, entry.shown] += 1
        over = f"is dropped, being over the cap of {row.most}" * (seen[entry.side, entry.shown] > row.most)
        faults.append(over if entry.side in row.sides else "is ignored")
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
                faults[number] = f"is dropped, being over the cap of {most} {row.becomes}"
                continue
            faults[number] = ""
            types[entry.side, row.becomes] += 1
            thin.remove((entry.side, entry.section))
    return faults


def _anywhere(side: int, section: str, type: str, taken: Sequence[Hex], roller: Roller) -> Unit:
    home = board.home(side, section)
    at = roller.pick([each for each in home if each not in taken] or home)
    roller.note(f"{NAMES[side]}'s {type} fall on {at}.")
    return Unit(side, section, type, at, dealt=True)
