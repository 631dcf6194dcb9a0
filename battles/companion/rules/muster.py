"""A battle with no pregame: each side brings a force, and plans its stratagems (R33d)."""

from dataclasses import dataclass, replace

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.restrictions import judge
from battles.companion.rules.club_figures import with_figures
from battles.companion.rules.forces import TypedCommand, force_of, stratagem_of, typed_force
from battles.companion.rules.moves import check_name
from battles.companion.rules.state import SIDES, Board, Name, Secrets, State, Stratagem, Terms
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.figures import FIGURES
from pregame.rules.plans import PLANNED

HOST, GUEST = SIDES
HOLDS_TROOPS_BACK = ("flank-march", "ambush", "woodpecker")
FLANKS = {"left": Message("battle.left-flank"), "right": Message("battle.right-flank")}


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
    # For a flank march, a key of FLANKS. Otherwise the player's own words for a place.
    where: str


@dataclass(frozen=True)
class SealPlans:
    """Holds a plan for each stratagem, in order: None for one that needs none, or is given up."""

    plans: tuple[Plan | None, ...]


@dataclass(frozen=True)
class Unseat:
    """The host frees the second seat, when the wrong person has taken it."""


def new_battle(terms: Terms, alone: bool) -> State:
    return State(Board(terms, alone, mustered_here=True))


def bring_list(state: State, actor: int, action: BringList, context: ActionContext) -> State:
    army, catalogue = action.army, action.catalogue
    if broken := judge(army, catalogue).violations:
        raise Refused("battle.illegal-list", "army", reason=broken[0].message)
    stratagems = tuple(stratagem_of(id, catalogue) for id in army.stratagems if state.board.terms.companion)
    return _brought(
        state, actor, Secrets(force_of(army, catalogue, actor), stratagems, action.list_id), context
    )


def type_force(state: State, actor: int, action: TypeForce, context: ActionContext) -> State:
    return _brought(state, actor, Secrets(typed_force(action.name, action.commands, actor)), context)


def unseat(state: State, actor: int, action: Unseat, context: ActionContext) -> State:
    context.log("battle.unseated", HOST)
    awaited = tuple(side for side in SIDES if side == GUEST or side in state.board.awaited)
    return replace(state, board=replace(state.board, awaited=awaited)).with_secrets(GUEST, Secrets())


def _brought(state: State, actor: int, secrets: Secrets, context: ActionContext) -> State:
    if actor in state.board.awaited:
        context.log("battle.force-in", actor)
    state = _done(state.with_secrets(actor, secrets), actor)
    if state.board.awaited:
        return state
    board = with_figures(state, context)
    for side in SIDES:
        force = state.secrets[side].force
        assert force
        board = board.with_force(side, force)
        state = state.with_secrets(side, replace(state.secrets[side], force=None))
        context.log("battle.army", side, name=force.side.name)
    for general in (board.general(side) for side in SIDES):
        if not general.rating and board.terms.companion:
            die = context.roll(general.side, Message("battle.for-rating"))
            rating = FIGURES.general_ratings[die.face - 1]
            context.log("battle.general.rated", general.side, die, rating=rating)
            board = board.with_commands(replace(general, rating=rating))
    # Only a list can hold stratagems. Then both plan, so that the step betrays nothing.
    if board.terms.companion and any(side.points is not None for side in board.sides):
        return replace(state, board=replace(board, step="plans", awaited=SIDES))
    return replace(state, board=replace(board, step="ready"))


def seal_plans(state: State, actor: int, action: SealPlans, context: ActionContext) -> State:
    board, secrets = state.board, state.secrets[actor]
    if len(action.plans) != len(secrets.stratagems):
        raise Refused("battle.plans-missing")
    planned: list[Stratagem] = []
    for index, (stratagem, plan) in enumerate(zip(secrets.stratagems, action.plans, strict=True)):
        if stratagem.id not in PLANNED:
            planned.append(stratagem)
        elif plan is None:
            planned.append(replace(stratagem, troops=None, where="", fate="lost"))
        else:
            where = _place(stratagem, plan, f"where{index}")
            new = replace(stratagem, troops=plan.troops, where=where, fate="secret")
            _check_troops(board, actor, planned, new, f"troops{index}")
            planned.append(new)
    if actor in board.awaited:
        context.log("battle.plans-sealed", actor)
    state = _done(state.with_secrets(actor, replace(secrets, stratagems=tuple(planned))), actor)
    if state.board.awaited:
        return state
    board = replace(state.board, step="ready")
    for side in SIDES:
        board = holding_back(board, state.secrets[side].stratagems)
        if absent := sum(unit.absent for unit in board.units_on(side)):
            context.log("battle.held-back", side, count=absent)
    return replace(state, board=board)


def holding_back(board: Board, stratagems: tuple[Stratagem, ...] | list[Stratagem]) -> Board:
    """Takes the planned troops off the table (R32). A clan looks the same, named whole or unit by unit."""
    named = {each.troops for each in stratagems if each.id in HOLDS_TROOPS_BACK and each.fate == "secret"}
    held = (unit for unit in board.units if named & {unit.id, unit.command})
    board = board.with_units(*(replace(unit, absent=True) for unit in held))
    for command in board.commands:
        units = board.units_of(command)
        if command.id in named or (units and all(unit.absent for unit in units)):
            board = board.with_commands(replace(command, absent=True))
    return board


def _place(stratagem: Stratagem, plan: Plan, part: str) -> Name:
    if stratagem.id == "flank-march":
        if plan.where not in FLANKS:
            raise Refused("battle.no-flank", part)
        return FLANKS[plan.where]
    check_name(plan.where, part, "battle.no-place")
    return plan.where


def _check_troops(board: Board, side: int, earlier: list[Stratagem], new: Stratagem, part: str) -> None:
    clans = board.clans(side)
    ids = [clan.id for clan in clans]
    if new.id == "ambush":
        ids += [unit.id for clan in clans for unit in board.units_of(clan)]
    if new.troops not in ids:
        raise Refused("battle.not-your-troops", part, "R31b")
    before, alone = holding_back(board, earlier), holding_back(board, [new])
    if any(ours.absent and theirs.absent for ours, theirs in zip(before.units, alone.units, strict=True)):
        raise Refused("battle.held-twice", part, "R31")
    if all(clan.absent for clan in holding_back(before, [new]).clans(side)):
        raise Refused("battle.all-held-back", part, "R31")


def _done(state: State, actor: int) -> State:
    awaited = tuple(side for side in state.board.awaited if side != actor)
    return replace(state, board=replace(state.board, awaited=awaited))
