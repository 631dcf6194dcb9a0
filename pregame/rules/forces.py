"""A frozen army: naming its units and clans, and finding them."""

from armies.rules.army import Army, Clan, Unit, the_clan
from armies.rules.catalogue import Catalogue
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.state import Board, Force


def find_clan(army: Army, id: int, part: str) -> Clan:
    for clan in army.clans:
        if clan.id == id:
            return clan
    raise Refused("pregame.no-such-clan", part)


def clan_units(army: Army) -> list[Unit]:
    """Every unit but the hatamoto, who stand with the general."""
    return [unit for clan in army.clans for unit in clan.units]


def one_unit_of(clan: Clan) -> int:
    """The id that stands for one unit of a clan whose list is on paper."""
    return -clan.id


def unit_label(unit: Unit, army: Army, catalogue: Catalogue) -> str:
    """A name that tells a unit from every other in its army, such as "Ronin 2 (Baba Nobuharu)"."""

    def called(each: Unit) -> str:
        return each.name or catalogue.unit[each.type].name

    name = called(unit)
    for clan in army.clans:
        if unit in clan.units:
            alike = [other for other in clan.units if called(other) == name]
            return f"{name}{f' {alike.index(unit) + 1}' if len(alike) > 1 else ''} ({clan.leader})"
    return name


def troops_named(board: Board, force: Force, id: int) -> Message | str:
    """A noun phrase for the clan or unit that a plan names."""
    for clan in force.army.clans:
        if clan.id == id:
            return the_clan(clan.leader)
        if one_unit_of(clan) == id:
            return Message("pregame.one-unit-of", clan=the_clan(clan.leader))
    return next(unit_label(unit, force.army, board.catalogue) for unit in force.army.units if unit.id == id)


def starts_on_table(force: Force, held_back: tuple[int, ...]) -> list[Unit]:
    present = (unit for clan in force.army.clans if clan.id != force.delayed_clan for unit in clan.units)
    return [*force.army.general.units, *(unit for unit in present if unit.id not in held_back)]


def clans_on_table(force: Force, held_back: tuple[int, ...]) -> list[Clan]:
    if force.on_paper:
        return [clan for clan in force.army.clans if clan.id not in (force.delayed_clan, *held_back)]
    present = starts_on_table(force, held_back)
    return [clan for clan in force.army.clans if any(unit in present for unit in clan.units)]
