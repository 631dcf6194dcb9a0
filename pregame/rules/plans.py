"""Step 6, first part: each stratagem is planned in secret (R31, R32)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from armies.rules.army import Clan
from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules import cover
from pregame.rules.forces import clans_on_table, one_unit_of
from pregame.rules.state import Ambush, Board, FlankMarch, Guides, Plan, Side, State, Woodpecker

NEEDS_NO_PLAN = "feigned-flight"


@dataclass(frozen=True)
class SealPlans:
    """One plan for each of the army's stratagems, in order; None for one that needs none or is lost."""

    plans: tuple[Plan | None, ...]


def seal_plans(state: State, seat: int, action: SealPlans, context: ActionContext) -> State:
    secrets, side = state.secrets[seat], state.board.sides[seat]
    assert secrets.army
    if len(action.plans) != len(secrets.army.stratagems):
        raise Refused("Give one plan for each of your stratagems.")
    for index, (stratagem, plan) in enumerate(zip(secrets.army.stratagems, action.plans, strict=True)):
        if plan is None:
            continue
        if plan.stratagem != stratagem:
            raise Refused("That plan is for a stratagem that you did not bring.")
        _check_troops(side, plan, held_back(side, action.plans[:index]), f"troops{index}")
        _check_ground(state.board, seat, plan, index)
    if seat in state.board.awaited:
        context.note("plans-sealed", seat, "has finished planning.")
    return state.with_secrets(seat, replace(secrets, plans=action.plans)).done(seat)


def troops_of(plan: Plan) -> int:
    return plan.troops if isinstance(plan, Ambush) else plan.clan


def held_back(side: Side, plans: Iterable[Plan | None]) -> tuple[int, ...]:
    """The units that these plans keep off the table. They come in the army's order, which betrays no plan."""
    named = [troops_of(plan) for plan in plans if plan and not isinstance(plan, Guides)]
    if side.on_paper:
        return tuple(sorted(named, key=abs))
    return tuple(unit.id for clan in side.army.clans for unit in clan.units if {clan.id, unit.id} & {*named})


def overlap(held: tuple[int, ...], already: tuple[int, ...]) -> bool:
    """On paper, two single units of one clan are taken to be different units."""
    return any(abs(one) == abs(other) and max(one, other) > 0 for one in held for other in already)


def troops_for(side: Side, stratagem: str) -> list[int]:
    """The ids of the clans, and for an ambush the units, that one plan could use."""
    found = []
    for clan in _usable_clans(side):
        units = _unit_ids(side, clan)
        if stratagem == "guides" or clans_on_table(side, (clan.id, *units)):
            found.append(clan.id)
        if stratagem == "ambush" and (side.on_paper or len(units) > 1):
            found.extend(units)
    return found


def _unit_ids(side: Side, clan: Clan) -> list[int]:
    return [one_unit_of(clan)] if side.on_paper else [unit.id for unit in clan.units]


def _usable_clans(side: Side) -> list[Clan]:
    return [clan for clan in side.army.clans if _unit_ids(side, clan) and clan.id != side.delayed_clan]


def _check_troops(side: Side, plan: Plan, already: tuple[int, ...], part: str) -> None:
    id = troops_of(plan)
    for clan in side.army.clans:
        if id == clan.id or (isinstance(plan, Ambush) and id in _unit_ids(side, clan)):
            break
    else:
        raise Refused("Pick one of your clans, or for an ambush one of their units.", part, "R31b")
    if clan.id == side.delayed_clan:
        raise Refused("A delayed clan cannot be used in a stratagem.", part, "R32")
    if not _unit_ids(side, clan):
        raise Refused("That clan has no unit left.", part, "R17a")
    held = held_back(side, [plan])
    if overlap(held, already):
        raise Refused("Another plan already holds back those troops.", part, "R31")
    if not clans_on_table(side, (*already, *held)):
        raise Refused("One clan must start on the table.", part, "R31")


def _check_ground(board: Board, seat: int, plan: Plan, index: int) -> None:
    part = f"where{index}"
    if isinstance(plan, FlankMarch):
        if plan.flank not in ("left", "right"):
            raise Refused("Pick the left flank or the right.", part)
        return
    piece = next((piece for piece in board.standing if piece.number == plan.piece), None)
    if piece is None:
        raise Refused("That piece is not on the table.", part)
    if isinstance(plan, Guides):
        return
    if piece not in cover.hiding_pieces(board):
        raise Refused("Only forests, built-up areas and hills can hide troops.", part, "R31")
    if isinstance(plan, Woodpecker):
        if piece not in cover.woodpecker_pieces(board, seat):
            raise Refused(f"{piece.name} reaches into the enemy's deployment zone.", part, "R31a")
    elif (piece, plan.cover) not in cover.ambush_places(board, seat):
        raise Refused("An ambush lies in your own half.", part, "R31")
    elif board.terms.real_table:
        if plan.spot:
            raise Refused("On the real table an ambush names only its piece.", part)
    elif not (
        plan.spot
        and board.terms.table.half(seat).holds(plan.spot)
        and cover.lies_on(plan.spot, cover.ambush_ground(board, seat, piece, plan.cover))
    ):
        raise Refused(
            f"That spot is not {plan.cover} {piece.name} and in your own half.", f"x{index}", "R31a"
        )
