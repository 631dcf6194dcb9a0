"""Step 6, second part: the maku, the order of deployment, and rival plans in one piece."""

import math
from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.forces import clans_on_table, starts_on_table
from pregame.rules.plans import held_back
from pregame.rules.shapes import Box, Point, River, footprint, overlap
from pregame.rules.state import SIDES, Ambush, Board, Force, Plan, State, Woodpecker, enemy
from pregame.rules.zones import MAKU_DEPTH, MAKU_WIDTH, maku_zone


@dataclass(frozen=True)
class SetMaku:
    spot: Point | None  # None on the real table.


@dataclass(frozen=True)
class Deployed:
    pass


@dataclass(frozen=True)
class LayOpen:
    """R32a: a side gives up the secret of its plans. The computer does, for the battle sheet."""


def set_maku(state: State, side: int, action: SetMaku, context: ActionContext) -> State:
    terms = state.board.terms
    spot = None if terms.real_table else action.spot
    if not terms.real_table and not (spot and maku_zone(terms.table, side).holds(spot)):
        bounds = {edge: round(inches, 1) for edge, inches in vars(maku_zone(terms.table, 0)).items()}
        raise Refused("pregame.maku-out-of-zone", None, "R29", **bounds)
    if spot and _is_wet(state.board, spot) and not _is_wet(state.board, maku_spots(state.board, side)[0]):
        raise Refused("pregame.maku-in-river", ruling="R29a")
    context.log("pregame.maku", side)
    return state.with_force(side, replace(state.board.sides[side], maku=spot)).done(side)


def maku_spots(board: Board, side: int) -> list[Point]:
    """Legal spots, all over the zone. They are wet only if the river leaves no dry one (R29a)."""
    table = board.terms.table
    zone = maku_zone(table, 0)
    across = [zone.left + (zone.right - zone.left) * n / 10 for n in range(1, 10)]
    spots = [table.turned_point((x, y), side) for x in across for y in (zone.near, 3, 6, 9, zone.far)]
    return [spot for spot in spots if not _is_wet(board, spot)] or spots


def _is_wet(board: Board, spot: Point) -> bool:
    x, y = spot
    maku = Box(x - MAKU_WIDTH / 2, y - MAKU_DEPTH / 2, x + MAKU_WIDTH / 2, y + MAKU_DEPTH / 2).area
    return any(
        isinstance(each.final, River) and overlap(footprint(each.final), maku) for each in board.pieces
    )


def begin(state: State, context: ActionContext) -> State:
    for side in SIDES:
        force = state.board.sides[side]
        if absent := held_back(force, state.secrets[side].plans or ()):
            code = "pregame.held-back.on-paper" if force.on_paper else "pregame.held-back"
            context.log(code, side, count=len(absent))
        state = state.with_force(side, replace(force, held_back=absent))
    spies = [side for side in SIDES if state.board.sides[side].result("shinobi").effect]
    first = enemy(spies[0] if spies else context.roll_off(0, 1, Message("pregame.for-deployment")))
    context.log("pregame.deploys-first", first)
    return state.with_board(replace(state.board, deploys_first=first)).awaiting(*SIDES)


def order_of_deployment(board: Board) -> list[tuple[int | None, Message]]:
    """Each turn, as its side and a sentence in which `{who}` is that side."""
    first = board.deploys_first
    assert first is not None
    second = enemy(first)
    effect = board.sides[second].result("shinobi").effect
    if effect == "all-first":
        return [(side, _everything(board.sides[side])) for side in (first, second)]
    if effect == "half-first":
        return [
            (first, _half(board.sides[first])),
            (second, Message("pregame.deploy-clan")),
            (None, Message("pregame.deploy-by-turns")),
        ]
    clans = [len(clans_on_table(force, force.held_back)) for force in board.sides]
    paired = min(clans)
    turns: list[tuple[int | None, Message]] = [
        (side, Message("pregame.deploy-clan")) for _ in range(paired) for side in (first, second)
    ]
    for side in SIDES:
        if left := clans[side] - paired:
            turns.append((side, Message("pregame.deploy-last", count=left)))
    return turns


def _everything(force: Force) -> Message:
    if force.on_paper:
        return Message("pregame.deploy-all-on-paper")
    return Message("pregame.deploy-all", count=len(starts_on_table(force, force.held_back)))


def _half(force: Force) -> Message:
    if force.on_paper:
        return Message("pregame.deploy-half-on-paper")
    units = len(starts_on_table(force, force.held_back))
    return Message("pregame.deploy-half", half=math.ceil(units / 2), count=units)


def deployed(state: State, side: int, action: Deployed, context: ActionContext) -> State:
    context.log("pregame.deployed", side)
    return state.done(side)


def finish(state: State, context: ActionContext) -> State:
    hidden = [[plan for plan in secrets.plans or () if _hides_in(plan)] for secrets in state.secrets]
    contested = {_hides_in(plan) for plan in hidden[0]} & {_hides_in(plan) for plan in hidden[1]}
    for piece in state.board.pieces:
        if piece.number in contested:
            context.log("pregame.rival-plans", piece=piece.label)
    for side in SIDES:
        revealed = tuple(plan for plan in hidden[side] if plan and _hides_in(plan) in contested)
        state = state.with_force(side, replace(state.board.sides[side], revealed=revealed))
    return state


def lay_open(state: State, side: int, action: LayOpen, context: ActionContext) -> State:
    force = state.board.sides[side]
    plans = tuple(plan for plan in state.secrets[side].plans or () if plan and plan not in force.revealed)
    context.log("pregame.laid-open", side)
    return state.with_force(side, replace(force, laid_open=plans))


def _hides_in(plan: Plan | None) -> int | None:
    match plan:
        case Woodpecker(piece=piece) | Ambush(piece=piece, cover="in"):
            return piece
    return None
