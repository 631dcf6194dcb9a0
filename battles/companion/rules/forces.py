"""From a list, or from names typed in, to the commands and units of a battle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import get_args

from armies.rules import limits
from armies.rules.army import Army, clan_label, faction_name
from armies.rules.catalogue import Catalogue, Troops, standard_catalogue
from armies.rules.points import total_points
from armies.rules.profiles import profile_of
from battles.companion.rules.moves import acts_for, check_name
from battles.companion.rules.state import Board, Command, Force, Side, Stratagem, Unit
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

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
    """Adds a unit to a list that is on paper, or one that was forgotten."""

    command: int
    unit: TypedUnit


def force_of(army: Army, catalogue: Catalogue, side: int, points: int | None = None) -> Force:
    """Builds a force from the open parts of a list. The general's rating is still to be rolled.

    A pregame gives the points: a leader whom its ninja have reached may have no price.
    """
    ids = count(side * IDS_A_SIDE + 1)
    commands, units = [], []
    led = [(army.general.name or Message("battle.the-general"), 0, army.general.units)]
    led += [(clan_label(army, clan), clan.rating, clan.units) for clan in army.clans]
    for place, (leader, rating, lines) in enumerate(led):
        commands.append(Command(next(ids), side, leader, rating, general=place == 0))
        for line in lines:
            entry, profile = catalogue.unit[line.type], profile_of(line, army, catalogue)
            for _ in range(line.count):
                name, horse = line.name or entry.name, entry.type == "Horse"
                units.append(
                    Unit(next(ids), commands[-1].id, name, entry.troops, profile.stamina, horse, profile)
                )
    if points is None:
        points = total_points(replace(army, stratagems=()), catalogue)
    daimyo = catalogue.faction[army.faction].daimyo
    heading = Side(army.name, army.faction, faction_name(army, catalogue), points, daimyo=daimyo)
    special = {name for unit in units if unit.profile for name in unit.profile.special}
    rules = tuple(rule for rule in catalogue.rules if any(map(rule.explains, special)))
    return Force(heading, _told_apart(commands), _numbered(units), catalogue.figures, rules)


def stratagem_of(id: str, catalogue: Catalogue) -> Stratagem:
    entry, usual = catalogue.stratagem[id], standard_catalogue().stratagem.get(id)
    return Stratagem(id, entry.name, effect="" if usual and usual.effect == entry.effect else entry.effect)


def typed_force(name: str, typed: Sequence[TypedCommand], side: int) -> Force:
    """Builds a force from typed commands, of which the first is the general's."""
    check_name(name, "name")
    if len(typed) < 2:
        raise Refused("battle.too-few-commands", "commands")
    if len(typed) > limits.MOST_CLANS + 1:
        raise Refused(limits.TOO_MANY_CLANS, "commands")
    if sum(len(each.units) for each in typed) > limits.MOST_UNITS:
        raise Refused(limits.TOO_MANY_UNITS, "commands")
    ids = count(side * IDS_A_SIDE + 1)
    commands, units = [], []
    for place, each in enumerate(typed):
        check_name(each.leader, "commands")
        if each.rating not in RATINGS:
            raise Refused("battle.rating-range", "commands", least=RATINGS[0], most=RATINGS[-1])
        commands.append(Command(next(ids), side, each.leader, each.rating, general=place == 0))
        units += [_unit(next(ids), commands[-1], unit, "commands") for unit in each.units]
    return Force(Side(name), _told_apart(commands), _numbered(units))


def add_unit(board: Board, actor: int, action: AddUnit, context: ActionContext) -> Board:
    command = board.command(action.command)
    if not acts_for(board, actor, command.side):
        raise Refused("battle.not-your-command", "command")
    if len(board.units_on(command.side)) >= limits.MOST_UNITS:
        raise Refused(limits.TOO_MANY_UNITS)
    ids = [each.id for each in board.units] + [each.id for each in board.commands]
    unit = _unit(max(ids) + 1, command, action.unit, "name")
    taken = {each.name for each in board.units_of(command)}
    names = (unit.name if number == 1 else f"{unit.name} {number}" for number in count(1))
    unit = replace(unit, name=next(name for name in names if name not in taken), absent=command.absent)
    context.log("battle.unit-added", command.side, unit=unit.name, leader=command.leader)
    return replace(board, units=(*board.units, unit))


def fielded_by(board: Board, side: int) -> list[Command]:
    """The commands that a side brought, whoever they fight for now."""
    return [each for each in board.commands if each.id // IDS_A_SIDE == side]


def _unit(id: int, command: Command, typed: TypedUnit, part: str) -> Unit:
    check_name(typed.name, part)
    if typed.troops not in get_args(Troops):
        raise Refused("battle.unknown-troops", part, unit=typed.name)
    if typed.stamina not in STAMINAS:
        raise Refused("battle.strength-range", part, least=STAMINAS[0], most=STAMINAS[-1])
    return Unit(id, command.id, typed.name, typed.troops, typed.stamina, typed.horse)


def _told_apart(commands: list[Command]) -> tuple[Command, ...]:
    names = Counter(each.leader for each in commands)
    return tuple(
        replace(each, leader=Message("battle.namesake", leader=each.leader, place=place))
        if place and names[each.leader] > 1
        else each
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
