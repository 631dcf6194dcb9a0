"""Step 3: each player divides the war chest in secret, and both are revealed together."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import listed
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.state import SEATS, Board, State

# Far above any chest. A sum of larger bids is not worth repeating, and may be too long to print.
ABSURD_BID = 1_000_000


@dataclass(frozen=True)
class SealBids:
    bids: dict[str, int]


def unspent(board: Board, seat: int, bids: dict[str, int]) -> int:
    """The koku that these bids would lose (R12). Raises Refused if they cannot be made."""
    for area, koku in bids.items():
        _check_bid(area, koku, board)
    chest, spent = board.sides[seat].chest, sum(bids.values())
    if spent > chest:
        raise Refused(
            f"These bids come to {spent} koku, which is {spent - chest} more than your chest.", "total"
        )
    return chest - spent


def in_words(bids: dict[str, int]) -> str:
    return listed(f"{bids[area]} on {AREAS[area].name}" for area in AREAS if bids[area])


def seal_bids(state: State, seat: int, action: SealBids, context: ActionContext) -> State:
    unspent(state.board, seat, action.bids)
    if seat in state.board.awaited:
        context.note("bids-sealed", seat, "seals an allocation.")
    bids = {area: action.bids.get(area, 0) for area in AREAS}
    return state.with_secrets(seat, replace(state.secrets[seat], bids=bids)).done(seat)


def finish(state: State, context: ActionContext) -> State:
    for seat in SEATS:
        bids = state.secrets[seat].bids or {}
        context.note("bids", seat, f"bid {in_words(bids)}.")
        state = state.with_side(seat, replace(state.board.sides[seat], bids=bids))
    return state


def winner_of(board: Board, area: str) -> int | None:
    first, second = ((side.bids or {}).get(area, 0) for side in board.sides)
    return None if first == second else int(second > first)


def _check_bid(area: str, koku: int, board: Board) -> None:
    if area not in AREAS:
        raise Refused(f"There is no area called {area}.")
    if type(koku) is not int:
        raise Refused("A bid is a whole number of koku.", area, "R12")
    if koku < 0:
        raise Refused("A bid cannot be negative.", area)
    if koku > ABSURD_BID:
        raise Refused("That is far more than your chest.", area)
    if 0 < koku < FIGURES.least_bid:
        raise Refused(f"Bid at least {FIGURES.least_bid} koku, or nothing.", area)
    if "steps-of-25" in board.terms.house_rules and koku % FIGURES.bid_step:
        raise Refused(f"In this game bids go in steps of {FIGURES.bid_step} koku.", area, "R12")
