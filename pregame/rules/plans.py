"""Step 6, first part: each stratagem is planned in secret (R31, R32)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from armies.rules.army import Clan
from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules import cover
from pregame.rules.forces import clans_on_table, one_unit_of
from pregame.rules.state import Ambush, Board, FlankMarch, Force, Guides, Plan, State, Woodpecker

# Feigned Flight needs no plan, and nor does a club's own stratagem.
PLANNED = ("flank-march", "ambush", "woodpecker", "guides")


@dataclass(frozen=True)
class SealPlans:
    """One plan for each of the army's stratagems, in order; None for one that needs none or is lost."""

    plans: tuple[Plan | None, ...]


def seal_plans(state: State, side: int, action: SealPlans, context: ActionContext) -> State:
    secrets, force = state.secrets[side], state.board.sides[side]
    assert secrets.army
    if len(action.plans) != len(secrets.army.stratagems):
        raise Refused("pregame.plans-miscounted")
    for index, (stratagem, plan) in enumerate(zip(secrets.army.stratagems, action.plans, strict=True)):
        if plan is None:
            continue
        if plan.stratagem != stratagem:
            raise Refused("pregame.plan-not-brought")
        _check_troops(force, plan, held_back(force, action.plans[:index]), f"troops{index}")
        _check_ground(state.board, side, plan, index)
    if side in state.board.awaited:
        context.log("pregame.plans-sealed", side)
    return state.with_secrets(side, replace(secrets, plans=action.plans)).done(side)


def troops_of(plan: Plan) -> int:
    return plan.troops if isinstance(plan, Ambush) else plan.clan


def held_back(force: Force, plans: Iterable[Plan | None]) -> tuple[int, ...]:
    """The units that these plans keep off the table. They come in the army's order, which betrays no plan."""
    named = [troops_of(plan) for plan in plans if plan and not isinstance(plan, Guides)]
    if force.on_paper:
        return tuple(sorted(named, key=abs))
    return tuple(unit.id for clan in force.army.clans for unit in clan.units if {clan.id, unit.id} & {*named})


def fits(force: Force, plan: Plan, others: Iterable[Plan | None]) -> bool:
    """Whether the plan's troops are free, and a clan still starts on the table."""
    held, already = held_back(force, [plan]), held_back(force, others)
    return not _overlap(held, already) and bool(clans_on_table(force, (*already, *held)))


def _overlap(held: tuple[int, ...], already: tuple[int, ...]) -> bool:
    """On paper, two single units of one clan are taken to be different units."""
    return any(abs(one) == abs(other) and max(one, other) > 0 for one in held for other in already)


def troops_for(force: Force, stratagem: str) -> list[int]:
    """The ids of the clans, and for an ambush the units, that one plan could use."""
    found = []
    for clan in _usable_clans(force):
        units = _unit_ids(force, clan)
        if stratagem == "guides" or clans_on_table(force, (clan.id, *units)):
            found.append(clan.id)
        if stratagem == "ambush" and (force.on_paper or len(units) > 1):
            found.extend(units)
    return found


def _unit_ids(force: Force, clan: Clan) -> list[int]:
    return [one_unit_of(clan)] if force.on_paper else [unit.id for unit in clan.units]


def _usable_clans(force: Force) -> list[Clan]:
    return [clan for clan in force.army.clans if _unit_ids(force, clan) and clan.id != force.delayed_clan]


def _check_troops(force: Force, plan: Plan, already: tuple[int, ...], part: str) -> None:
    id = troops_of(plan)
    for clan in force.army.clans:
        if id == clan.id or (isinstance(plan, Ambush) and id in _unit_ids(force, clan)):
            break
    else:
        raise Refused("pregame.bad-troops", part, "R31b")
    if clan.id == force.delayed_clan:
        raise Refused("pregame.troops-delayed", part, "R32")
    if not _unit_ids(force, clan):
        raise Refused("pregame.clan-empty", part, "R17a")
    held = held_back(force, [plan])
    if _overlap(held, already):
        raise Refused("pregame.troops-held", part, "R31")
    if not clans_on_table(force, (*already, *held)):
        raise Refused("pregame.no-clan-on-table", part, "R31")


def _check_ground(board: Board, side: int, plan: Plan, index: int) -> None:
    part = f"where{index}"
    if isinstance(plan, FlankMarch):
        if plan.flank not in ("left", "right"):
            raise Refused("pregame.bad-flank", part)
        return
    piece = next((piece for piece in board.standing if piece.number == plan.piece), None)
    if piece is None:
        raise Refused("pregame.piece-not-on-table", part)
    if isinstance(plan, Guides):
        return
    if piece not in cover.hiding_pieces(board):
        raise Refused("pregame.no-cover", part, "R31")
    if isinstance(plan, Woodpecker):
        if piece not in cover.woodpecker_pieces(board, side):
            raise Refused("pregame.in-enemy-zone", part, "R31a", piece=piece.label)
    elif (piece, plan.cover) not in cover.ambush_places(board, side):
        raise Refused("pregame.ambush-in-enemy-half", part, "R31")
    elif board.terms.real_table:
        if plan.spot:
            raise Refused("pregame.spot-on-real-table", part)
    elif not (
        plan.spot
        and board.terms.table.half(side).holds(plan.spot)
        and cover.lies_on(plan.spot, cover.ambush_ground(board, side, piece, plan.cover))
    ):
        code = "pregame.spot-not-in" if plan.cover == "in" else "pregame.spot-not-behind"
        raise Refused(code, f"x{index}", "R31a", piece=piece.label)
