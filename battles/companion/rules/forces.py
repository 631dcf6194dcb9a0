"""From a list, or from names typed in, to the commands and units of a battle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import get_args

from armies.rules import limits
from armies.rules.army import Army, clan_name, faction_name
from armies.rules.catalogue import Catalogue, Troops
from armies.rules.points import total_points
from armies.rules.profiles import profile_of
from battles.companion.rules.moves import find_command, in_the_open, is_playing, keeps
from battles.companion.rules.state import Board, Command, Force, Side, Unit
from core.engine.context import ActionContext
from core.engine.game import Refused

# Each side numbers its commands and units from a base of its own.
IDS_A_SIDE = 10_000
RATINGS = range(2, 13)
STAMINAS = range(1, 21)


@dataclass(frozen=True)
class TypedUnit:
    name: str
    troops: Troops = "ashigaru"
    stamina: int = 4
    horse: bool = False


@dataclass(frozen=True)
class TypedCommand:
    leader: str
    rating: int = 8
    units: tuple[TypedUnit, ...] = ()


@dataclass(frozen=True)
class AddUnit:
    """For a list on paper, or a unit that was forgotten."""

    command: int
    unit: TypedUnit


def force_of(army: Army, catalogue: Catalogue, side: int, points: int | None = None) -> Force:
    """Built afresh from what may be seen. The general's rating is still to be rolled.

    A pregame gives the points: a leader whom its ninja have reached may have no price.
    """
    ids = count(side * IDS_A_SIDE + 1)
    commands, units = [], []
    led = [(army.general.name or "The general", 0, army.general.units)]
    led += [(clan_name(army, clan), clan.rating, clan.units) for clan in army.clans]
    for place, (leader, rating, lines) in enumerate(led):
        commands.append(Command(next(ids), side, leader, rating, general=place == 0))
        for line in lines:
            entry, profile = catalogue.unit[line.type], profile_of(line, army, catalogue)
            for _ in range(line.count):
                name, horse = line.name or entry.name, entry.type == "Horse"
                units.append(
                    Unit(next(ids), commands[-1].id, name, entry.troops, entry.stamina, horse, profile)
                )
    if points is None:
        points = total_points(replace(army, stratagems=()), catalogue)
    heading = Side(army.name, army.faction, faction_name(army, catalogue), points)
    return Force(heading, _told_apart(commands), _numbered(units))


def typed_force(name: str, typed: Sequence[TypedCommand], side: int) -> Force:
    """The first command is the general's."""
    _check_name(name, "name")
    if len(typed) < 2:
        raise Refused("An army needs a general, and at least one command under him.", "commands")
    if len(typed) > limits.MOST_CLANS + 1:
        raise Refused(limits.TOO_MANY_CLANS, "commands")
    if sum(len(each.units) for each in typed) > limits.MOST_UNITS:
        raise Refused(limits.TOO_MANY_UNITS, "commands")
    ids = count(side * IDS_A_SIDE + 1)
    commands, units = [], []
    for place, each in enumerate(typed):
        _check_name(each.leader, "commands")
        if each.rating not in RATINGS:
            raise Refused(f"A rating is from {RATINGS[0]} to {RATINGS[-1]}.", "commands")
        commands.append(Command(next(ids), side, each.leader, each.rating, general=place == 0))
        units += [_unit(next(ids), commands[-1], unit, "commands") for unit in each.units]
    return Force(Side(name), _told_apart(commands), _numbered(units))


def add_unit(board: Board, seat: int, action: AddUnit, context: ActionContext) -> Board:
    command = find_command(board, action.command)
    if not keeps(board, seat, command.side):
        raise Refused("Only its owner adds to a command.", "command")
    if len(board.units_on(command.side)) >= limits.MOST_UNITS:
        raise Refused(limits.TOO_MANY_UNITS)
    ids = [each.id for each in board.units] + [each.id for each in board.commands]
    unit = _unit(max(ids) + 1, command, action.unit, "name")
    taken = {each.name for each in board.units_of(command)}
    names = (unit.name if number == 1 else f"{unit.name} {number}" for number in count(1))
    unit = replace(unit, name=next(name for name in names if name not in taken), absent=command.absent)
    context.note("unit-added", command.side, f"adds {unit.name} to the command of {command.leader}.")
    return replace(board, units=(*board.units, unit))


def fielded_by(board: Board, side: int) -> list[Command]:
    """The commands that a side brought, whoever they fight for now."""
    return [each for each in board.commands if each.id // IDS_A_SIDE == side]


def label(board: Board, unit: Unit) -> str:
    return f"{unit.name} ({find_command(board, unit.command).leader})"


def _unit(id: int, command: Command, typed: TypedUnit, part: str) -> Unit:
    _check_name(typed.name, part)
    if typed.troops not in get_args(Troops):
        raise Refused(f"{typed.name} are no kind of troops that we know.", part)
    if typed.stamina not in STAMINAS:
        raise Refused(f"A unit's strength is from {STAMINAS[0]} to {STAMINAS[-1]}.", part)
    return Unit(id, command.id, typed.name, typed.troops, typed.stamina, typed.horse)


def _check_name(name: str, part: str) -> None:
    if fault := limits.name_fault(name) or (None if name.strip() else "A name is missing."):
        raise Refused(fault, part)


def _told_apart(commands: list[Command]) -> tuple[Command, ...]:
    names = Counter(each.leader for each in commands)
    return tuple(
        replace(each, leader=f"{each.leader} (clan {place})") if place and names[each.leader] > 1 else each
        for place, each in enumerate(commands)
    )


def _numbered(units: list[Unit]) -> tuple[Unit, ...]:
    alike, seen = Counter((unit.command, unit.name) for unit in units), Counter[tuple[int, str]]()
    numbered = []
    for unit in units:
        key = unit.command, unit.name
        seen[key] += 1
        numbered.append(replace(unit, name=f"{unit.name} {seen[key]}") if alike[key] > 1 else unit)
    return tuple(numbered)


MOVES = {
    AddUnit: in_the_open(add_unit, lambda seen: seen.board.step in ("ready", "battle") and is_playing(seen))
}
