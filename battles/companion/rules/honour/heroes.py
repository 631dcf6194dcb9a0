"""Who has a hero, when he may act, and against whom (R40a)."""

from dataclasses import dataclass

from battles.companion.rules import duty
from battles.companion.rules.honour import pips
from battles.companion.rules.honour.layer import find_hero, honour_of, with_hero, with_honour
from battles.companion.rules.honour_state import Hero
from battles.companion.rules.moves import acting_command, acts_for, check_in_play, check_name, own_sides
from battles.companion.rules.state import SIDES, Board, Command, Name, Unit, View
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

HAVE_HEROES = ("samurai", "monks")
BENEATH_HIM = ("ashigaru", "peasants", "ordnance")
COST = 1


@dataclass(frozen=True)
class NameHero:
    hero: int
    name: str


def enlist(board: Board) -> Board:
    heroes = honour_of(board).heroes
    known = {hero.unit for hero in heroes}
    new = tuple(Hero(unit.id) for unit in board.units if unit.troops in HAVE_HEROES and unit.id not in known)
    return with_honour(board, heroes=heroes + new) if new else board


def command_of(board: Board, id: int) -> Command:
    """Finds a command by its own id, or by that of one of its units."""
    return board.command(next((unit.command for unit in board.units if unit.id == id), id), "against")


def name_of(board: Board, id: int) -> Name:
    """The name of a commander or a hero."""
    if board.is_command(id):
        return board.command(id).leader
    return find_hero(board, id).name or Message("honour.hero-of", unit=board.label(board.unit(id)))


def is_afield(board: Board, id: int) -> bool:
    """Whether a sub-commander or a hero is alive, and there to be met."""
    command = command_of(board, id)
    if command.id == id:
        return command.in_play and not (command.dead or command.general)
    unit = board.unit(id)
    return command.in_play and not (unit.destroyed or unit.absent or find_hero(board, id, "against").fate)


def check_foe(board: Board, id: int | None) -> int:
    if id is None or command_of(board, id).side == board.active or not is_afield(board, id):
        raise Refused("honour.not-a-foe", "against")
    return id


def enemy_unit(board: Board, id: int | None) -> Unit:
    unit = next((each for each in board.units if each.id == id), None)
    if unit is None or unit.destroyed or unit.absent or command_of(board, unit.id).side == board.active:
        raise Refused("honour.not-a-target", "target")
    check_in_play(command_of(board, unit.id), "target")
    return unit


def step_forward(board: Board, id: int) -> Board:
    """Uses up a hero's one action of the turn, for which his commander pays."""
    hero = find_hero(board, id)
    command = acting_command(board, command_of(board, id).id, "hero")
    if not is_afield(board, id):
        raise Refused("honour.hero-gone", "hero", hero=name_of(board, id))
    if hero.acted:
        raise Refused("honour.has-acted", "hero", "R40a", hero=name_of(board, id))
    if hero.stands:
        raise Refused("honour.holding-rear", "hero", "R42a", hero=name_of(board, id))
    if honour_of(board).gauntlet:
        raise Refused("honour.challenge-waits")
    return with_hero(pips.pay(board, command, COST, "hero"), id, acted=True)


def kill(board: Board, id: int, fate: Message, context: ActionContext) -> Board:
    if board.is_command(id):
        return duty.kill(board, board.command(id), context)
    return with_hero(board, id, fate=fate, stands=0)


def name_hero(board: Board, actor: int, action: NameHero, context: ActionContext) -> Board:
    hero, name = find_hero(board, action.hero), action.name.strip()
    side = next(side for side in SIDES if hero in heroes_on(board, side))
    if not acts_for(board, actor, side):
        raise Refused("honour.not-your-hero", "hero")
    check_name(name, "name", "honour.no-name")
    context.log("honour.hero-named", side, unit=board.label(board.unit(action.hero)), name=name)
    return with_hero(board, action.hero, name=name)


def heroes_on(board: Board, side: int) -> list[Hero]:
    ids = {unit.id for unit in board.units_on(side)}
    return [hero for hero in honour_of(board).heroes if hero.unit in ids]


def own_heroes(seen: View) -> list[Hero]:
    return [hero for side in own_sides(seen) for hero in heroes_on(seen.board, side)]
