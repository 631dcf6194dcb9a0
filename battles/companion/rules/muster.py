"""A battle with no pregame: each side brings a force, and plans its stratagems (R33d)."""

from dataclasses import dataclass, replace

from armies.rules import limits
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.restrictions import judge
from battles.companion.rules.forces import TypedCommand, force_of, typed_force
from battles.companion.rules.moves import Move
from battles.companion.rules.state import SIDES, Board, Secrets, State, Stratagem, Terms, View
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted
from pregame.rules.figures import FIGURES

HOST, GUEST = SIDES
HOLDS_TROOPS_BACK = ("flank-march", "ambush", "woodpecker")
FLANKS = ("on their left flank", "on their right flank")


@dataclass(frozen=True)
class BringList:
    army: Army
    catalogue: Catalogue
    list_id: str = ""


@dataclass(frozen=True)
class TypeForce:
    name: str
    commands: tuple[TypedCommand, ...]


@dataclass(frozen=True)
class Plan:
    troops: int
    # For a flank march, one of FLANKS. Otherwise the player's own words for a place.
    where: str


@dataclass(frozen=True)
class SealPlans:
    """One for each stratagem, in order; None for one that needs none, or is given up."""

    plans: tuple[Plan | None, ...]


@dataclass(frozen=True)
class Unseat:
    """The host frees the second seat, when the wrong person has taken it."""


def new_battle(terms: Terms, alone: bool) -> State:
    return State(Board(terms, alone))


def bring_list(state: State, seat: int, action: BringList, context: ActionContext) -> State:
    army, catalogue = action.army, action.catalogue
    if broken := judge(army, catalogue).violations:
        raise Refused(f"That list is not legal. {broken[0].message}", "army")
    bought = (catalogue.stratagem[id] for id in army.stratagems if state.board.terms.companion)
    stratagems = tuple(Stratagem(each.id, each.name) for each in bought)
    return _brought(
        state, seat, Secrets(force_of(army, catalogue, seat), stratagems, action.list_id), context
    )


def type_force(state: State, seat: int, action: TypeForce, context: ActionContext) -> State:
    return _brought(state, seat, Secrets(typed_force(action.name, action.commands, seat)), context)


def unseat(state: State, seat: int, action: Unseat, context: ActionContext) -> State:
    context.note("unseated", HOST, "frees the other seat.")
    awaited = tuple(side for side in SIDES if side == GUEST or side in state.board.awaited)
    return replace(state, board=replace(state.board, awaited=awaited)).with_secrets(GUEST, Secrets())


def _brought(state: State, seat: int, secrets: Secrets, context: ActionContext) -> State:
    if seat in state.board.awaited:
        context.note("force-in", seat, "brings an army.")
    state = _done(state.with_secrets(seat, secrets), seat)
    if state.board.awaited:
        return state
    board = state.board
    for side in SIDES:
        force = state.secrets[side].force
        assert force
        board = replace(board, commands=board.commands + force.commands, units=board.units + force.units)
        board = board.with_side(side, force.side)
        state = state.with_secrets(side, replace(state.secrets[side], force=None))
        context.note("army", side, f"fields {force.side.name}.")
    for general in (board.general(side) for side in SIDES):
        if not general.rating and board.terms.companion:
            die = context.roll(general.side, "your general's rating")
            rating = FIGURES.general_ratings[die.face - 1]
            context.note("general", general.side, f"has a general of rating {rating}.", die)
            board = board.with_commands(replace(general, rating=rating))
    # Only a list can hold stratagems. Then both plan, so that the step betrays nothing.
    if board.terms.companion and any(side.points is not None for side in board.sides):
        return replace(state, board=replace(board, step="plans", awaited=SIDES))
    return replace(state, board=replace(board, step="ready"))


def seal_plans(state: State, seat: int, action: SealPlans, context: ActionContext) -> State:
    board, secrets = state.board, state.secrets[seat]
    if len(action.plans) != len(secrets.stratagems):
        raise Refused("Give one plan for each of your stratagems.")
    planned: list[Stratagem] = []
    for index, (stratagem, plan) in enumerate(zip(secrets.stratagems, action.plans, strict=True)):
        if stratagem.id == "feigned-flight":
            planned.append(stratagem)
        elif plan is None:
            planned.append(Stratagem(stratagem.id, stratagem.name, fate="lost"))
        else:
            _check_place(stratagem, plan, f"where{index}")
            new = Stratagem(stratagem.id, stratagem.name, plan.troops, plan.where)
            _check_troops(board, seat, planned, new, f"troops{index}")
            planned.append(new)
    if seat in board.awaited:
        context.note("plans-sealed", seat, "has finished planning.")
    state = _done(state.with_secrets(seat, replace(secrets, stratagems=tuple(planned))), seat)
    if state.board.awaited:
        return state
    board = replace(state.board, step="ready")
    for side in SIDES:
        board = holding_back(board, state.secrets[side].stratagems)
        if absent := sum(unit.absent for unit in board.units_on(side)):
            context.note("held-back", side, f"holds {counted(absent, 'unit')} back from the table.")
    return replace(state, board=board)


def holding_back(board: Board, stratagems: tuple[Stratagem, ...] | list[Stratagem]) -> Board:
    """R32. A clan looks the same whether it was named whole or unit by unit."""
    named = {each.troops for each in stratagems if each.id in HOLDS_TROOPS_BACK and each.fate == "secret"}
    held = (unit for unit in board.units if named & {unit.id, unit.command})
    board = board.with_units(*(replace(unit, absent=True) for unit in held))
    for command in board.commands:
        units = board.units_of(command)
        if command.id in named or (units and all(unit.absent for unit in units)):
            board = board.with_commands(replace(command, absent=True))
    return board


def _check_place(stratagem: Stratagem, plan: Plan, part: str) -> None:
    if stratagem.id == "flank-march" and plan.where not in FLANKS:
        raise Refused("Pick the left flank or the right.", part)
    if fault := limits.name_fault(plan.where) or (None if plan.where.strip() else "Say where."):
        raise Refused(fault, part)


def _check_troops(board: Board, side: int, earlier: list[Stratagem], new: Stratagem, part: str) -> None:
    clans = board.clans(side)
    ids = [clan.id for clan in clans]
    if new.id == "ambush":
        ids += [unit.id for clan in clans for unit in board.units_of(clan)]
    if new.troops not in ids:
        raise Refused("Pick one of your clans, or for an ambush one of their units.", part, "R31b")
    before, alone = holding_back(board, earlier), holding_back(board, [new])
    if any(ours.absent and theirs.absent for ours, theirs in zip(before.units, alone.units, strict=True)):
        raise Refused("Another plan already holds back those troops.", part, "R31")
    if all(clan.absent for clan in holding_back(before, [new]).clans(side)):
        raise Refused("One clan must start on the table.", part, "R31")


def _done(state: State, seat: int) -> State:
    awaited = tuple(side for side in state.board.awaited if side != seat)
    return replace(state, board=replace(state.board, awaited=awaited))


def _mustering(seen: View) -> bool:
    return seen.board.step == "muster" and seen.viewer in SIDES


MOVES = {
    BringList: Move(bring_list, _mustering),
    TypeForce: Move(type_force, _mustering),
    Unseat: Move(unseat, lambda seen: _mustering(seen) and seen.viewer == HOST and not seen.board.alone),
    SealPlans: Move(seal_plans, lambda seen: seen.board.step == "plans" and seen.viewer in SIDES),
}
