"""Step 3: each player divides the war chest in secret, and both are revealed together."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.figures import AREAS, FIGURES, NOTHING
from pregame.rules.state import SIDES, Board, State

# Far above any chest. A sum of larger bids is not worth repeating, and may be too long to print.
ABSURD_BID = 1_000_000


@dataclass(frozen=True)
class SealBids:
    bids: dict[str, int]


def unspent(board: Board, side: int, bids: dict[str, int]) -> int:
    """The koku that these bids would lose (R12). Raises Refused if they cannot be made."""
    for area, koku in bids.items():
        _check_bid(area, koku, board)
    chest, spent = board.sides[side].chest, sum(bids.values())
    if spent > chest:
        raise Refused("pregame.over-chest", "total", spent=spent, over=spent - chest)
    return chest - spent


def shared(board: Board, side: int, backed: Collection[str], exact: dict[str, int]) -> dict[str, int]:
    """R113: the backed areas that have no exact bid share what is left of the chest.

    Each takes the least bid even if that overspends, which `unspent` refuses. bids.js does the same sum.
    """
    sharing = [area for area in AREAS if area in backed and area not in exact]
    step = step_of(board)
    each, odd = divmod((board.sides[side].chest - sum(exact.values())) // step, len(sharing) or 1)
    shares = {area: max((each + (n < odd)) * step, FIGURES.least_bid) for n, area in enumerate(sharing)}
    return dict.fromkeys(AREAS, 0) | exact | shares


def step_of(board: Board) -> int:
    return FIGURES.bid_step if "steps-of-25" in board.terms.house_rules else 1


def itemised(bids: dict[str, int]) -> tuple[Message, ...]:
    made = (Message("pregame.bid", koku=bids[id], area=area.label) for id, area in AREAS.items() if bids[id])
    return tuple(made) or (NOTHING,)


def seal_bids(state: State, side: int, action: SealBids, context: ActionContext) -> State:
    unspent(state.board, side, action.bids)
    if side in state.board.awaited:
        context.log("pregame.bids-sealed", side)
    bids = {area: action.bids.get(area, 0) for area in AREAS}
    return state.with_secrets(side, replace(state.secrets[side], bids=bids)).done(side)


def finish(state: State, context: ActionContext) -> State:
    for side in SIDES:
        bids = state.secrets[side].bids or {}
        context.log("pregame.bids", side, bids=itemised(bids))
        state = state.with_force(side, replace(state.board.sides[side], bids=bids))
    return state


def winner_of(board: Board, area: str) -> int | None:
    first, second = ((force.bids or {}).get(area, 0) for force in board.sides)
    return None if first == second else int(second > first)


def _check_bid(area: str, koku: int, board: Board) -> None:
    if area not in AREAS:
        raise Refused("pregame.unknown-area", area=area)
    if koku < 0:
        raise Refused("pregame.bid-negative", area)
    if koku > ABSURD_BID:
        raise Refused("pregame.bid-absurd", area)
    if 0 < koku < FIGURES.least_bid:
        raise Refused("pregame.bid-too-small", area, least=FIGURES.least_bid)
    if koku % step_of(board):
        raise Refused("pregame.bid-off-step", area, "R12", step=FIGURES.bid_step)
