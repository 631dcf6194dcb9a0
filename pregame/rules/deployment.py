"""Step 6, second part: the maku, the order of deployment, and rival plans in one piece."""

import math
from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted, inches
from pregame.rules.forces import clans_on_table, starts_on_table
from pregame.rules.plans import held_back
from pregame.rules.shapes import Box, Point, River, footprint, overlap
from pregame.rules.state import SEATS, Ambush, Board, Plan, Side, State, Woodpecker, enemy
from pregame.rules.zones import MAKU_DEPTH, MAKU_WIDTH, maku_zone


@dataclass(frozen=True)
class SetMaku:
    spot: Point | None  # None on the real table.


@dataclass(frozen=True)
class Deployed:
    pass


@dataclass(frozen=True)
class LayOpen:
    """R32a: a seat gives up the secret of its plans. The computer does, for the battle sheet."""


@dataclass(frozen=True)
class Turn:
    """A line of the order of deployment. With a seat, the text follows that player's name."""

    seat: int | None
    text: str


def set_maku(state: State, seat: int, action: SetMaku, context: ActionContext) -> State:
    terms = state.board.terms
    spot = None if terms.real_table else action.spot
    if not terms.real_table and not (spot and maku_zone(terms.table, seat).holds(spot)):
        zone = maku_zone(terms.table, 0)
        raise Refused(
            f"The maku stands in the middle third of your zone: {inches(zone.left)} to {inches(zone.right)} "
            f"from your left, and {inches(zone.near)} to {inches(zone.far)} from your edge.",
            ruling="R29",
        )
    if spot and _is_wet(state.board, spot) and not _is_wet(state.board, maku_spots(state.board, seat)[0]):
        raise Refused("The maku cannot stand in the river. Set it clear of the banks.", ruling="R29a")
    context.note("maku", seat, "sets the maku.")
    return state.with_side(seat, replace(state.board.sides[seat], maku=spot)).done(seat)


def maku_spots(board: Board, seat: int) -> list[Point]:
    """Legal spots, all over the zone. They are wet only if the river leaves no dry one (R29a)."""
    table = board.terms.table
    zone = maku_zone(table, 0)
    across = [zone.left + (zone.right - zone.left) * n / 10 for n in range(1, 10)]
    spots = [table.turned_point((x, y), seat) for x in across for y in (zone.near, 3, 6, 9, zone.far)]
    return [spot for spot in spots if not _is_wet(board, spot)] or spots


def _is_wet(board: Board, spot: Point) -> bool:
    x, y = spot
    maku = Box(x - MAKU_WIDTH / 2, y - MAKU_DEPTH / 2, x + MAKU_WIDTH / 2, y + MAKU_DEPTH / 2).area
    return any(
        isinstance(each.final, River) and overlap(footprint(each.final), maku) for each in board.pieces
    )


def begin(state: State, context: ActionContext) -> State:
    for seat in SEATS:
        side = state.board.sides[seat]
        if absent := held_back(side, state.secrets[seat].plans or ()):
            troops = "troops" if side.on_paper else counted(len(absent), "unit")
            context.note("held-back", seat, f"holds {troops} back from the table.")
        state = state.with_side(seat, replace(side, held_back=absent))
    spies = [seat for seat in SEATS if state.board.sides[seat].result("shinobi").effect]
    first = enemy(spies[0] if spies else context.roll_off(0, 1, "deployment"))
    context.note("deploys-first", first, "deploys first.")
    return state.with_board(replace(state.board, deploys_first=first)).awaiting(*SEATS)


def order_of_deployment(board: Board) -> list[Turn]:
    first = board.deploys_first
    assert first is not None
    second = enemy(first)
    effect = board.sides[second].result("shinobi").effect
    if effect == "all-first":
        return [Turn(seat, _everything(board.sides[seat])) for seat in (first, second)]
    if effect == "half-first":
        return [
            Turn(first, _half(board.sides[first])),
            Turn(second, "deploys a clan."),
            Turn(None, "They go on by turns, a clan or what is left of one at a time."),
        ]
    clans = [len(clans_on_table(side, side.held_back)) for side in board.sides]
    paired = min(clans)
    turns = [Turn(seat, "deploys a clan.") for _ in range(paired) for seat in (first, second)]
    for seat in SEATS:
        if left := clans[seat] - paired:
            turns.append(Turn(seat, f"deploys the last {counted(left, 'clan') if left > 1 else 'clan'}."))
    return turns


def _everything(side: Side) -> str:
    if side.on_paper:
        return "deploys everything."
    return f"deploys everything: {counted(len(starts_on_table(side, side.held_back)), 'unit')}."


def _half(side: Side) -> str:
    if side.on_paper:
        return "deploys half their units, rounded up, counting only those that start on the table."
    units = len(starts_on_table(side, side.held_back))
    return f"deploys {math.ceil(units / 2)} of {counted(units, 'unit')}."


def deployed(state: State, seat: int, action: Deployed, context: ActionContext) -> State:
    context.note("deployed", seat, "has deployed.")
    return state.done(seat)


def finish(state: State, context: ActionContext) -> State:
    hidden = [[plan for plan in secrets.plans or () if _hides_in(plan)] for secrets in state.secrets]
    contested = {_hides_in(plan) for plan in hidden[0]} & {_hides_in(plan) for plan in hidden[1]}
    for piece in state.board.pieces:
        if piece.number in contested:
            context.note(
                "rival-plans", None, f"Both players have troops hidden in {piece.name}. Both are revealed."
            )
    for seat in SEATS:
        revealed = tuple(plan for plan in hidden[seat] if plan and _hides_in(plan) in contested)
        state = state.with_side(seat, replace(state.board.sides[seat], revealed=revealed))
    return state


def lay_open(state: State, seat: int, action: LayOpen, context: ActionContext) -> State:
    side = state.board.sides[seat]
    plans = tuple(plan for plan in state.secrets[seat].plans or () if plan and plan not in side.revealed)
    context.note("laid-open", seat, "puts its plans on the battle sheet, under covers.")
    return state.with_side(seat, replace(side, laid_open=plans))


def _hides_in(plan: Plan | None) -> int | None:
    match plan:
        case Woodpecker(piece=piece) | Ambush(piece=piece, cover="in"):
            return piece
    return None
