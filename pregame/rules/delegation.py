"""Handing a side's terrain, replies or maku to the computer, and taking them back (R115)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.state import DUTIES, Board, Duty, Force, State, Step, enemy

DUTY_AT: dict[Step, Duty] = {
    "going-first": "terrain",
    "selection": "terrain",
    "replacement": "terrain",
    "piece": "terrain",
    "placement": "terrain",
    "discard": "replies",
    "reply": "replies",
    "maku": "maku",
}
# The moves that the account of the computer's work tells of. A selection is left out, as it may be a secret.
TOLD: tuple[Step, ...] = ("going-first", "placement", "discard", "reply", "maku")


@dataclass(frozen=True)
class Delegate:
    hand_over: tuple[Duty, ...] = ()
    take_back: tuple[Duty, ...] = ()
    # Only where one person answers for both sides, as on one device.
    for_both: bool = False


@dataclass(frozen=True)
class StandIn:
    """The computer makes the side's next move. The seed fixes which, even over a wait for real dice."""

    seed: int


def duties_left(board: Board, side: int) -> tuple[Duty, ...]:
    """Those in which the side may yet have a move."""
    if not board.reached("going-first") or board.reached("deployment"):
        return ()
    own, theirs = board.sides[side], board.sides[enemy(side)]
    in_hand = board.pieces[-1].owner if board.step in ("placement", "discard", "reply") else None
    left = {
        "terrain": _has_pieces_to_come(board, own) or (in_hand == side and board.step == "placement"),
        "replies": _has_pieces_to_come(board, theirs) or in_hand == enemy(side),
        "maku": board.step != "maku" or side in board.awaited,
    }
    return tuple(duty for duty in DUTIES if left[duty])


def is_due(board: Board, side: int) -> bool:
    """Whether the game waits for a move that the side has handed over."""
    return side in board.awaited and DUTY_AT.get(board.step) in board.sides[side].delegated


def named(duties: Iterable[Duty]) -> tuple[Message, ...]:
    return tuple(Message(f"pregame.duty.{duty}") for duty in duties)


def delegate(state: State, side: int, action: Delegate, context: ActionContext) -> State:
    """What is done already, or is so already, is passed over: a teammate may have been quicker."""
    if not {*action.hand_over, *action.take_back} <= {*DUTIES} or {*action.hand_over} & {*action.take_back}:
        raise Refused("engine.ill-formed")
    for each in (side, enemy(side)) if action.for_both else (side,):
        state = _delegate(state, each, action, context)
    return state


def _delegate(state: State, side: int, action: Delegate, context: ActionContext) -> State:
    force, left = state.board.sides[side], duties_left(state.board, side)
    given = [duty for duty in left if duty in action.hand_over and duty not in force.delegated]
    taken = [duty for duty in left if duty in action.take_back and duty in force.delegated]
    if given:
        context.log("pregame.delegated", side, duties=named(given))
    if taken:
        context.log("pregame.taken-back", side, duties=named(taken))
    delegated = tuple(duty for duty in DUTIES if duty in (*force.delegated, *given) and duty not in taken)
    return state.with_force(side, replace(force, delegated=delegated))


def noted(state: State, side: int) -> State:
    """Records that the computer has just made the side's move at this step."""
    board, force = state.board, state.board.sides[side]
    if board.step not in TOLD:
        return state
    # If it found no room, all that it did for the piece was to roll.
    step = "piece" if board.step == "placement" and board.pieces[-1].fate == "in-hand" else board.step
    return state.with_force(side, replace(force, stood_in=(*force.stood_in, (step, len(board.pieces)))))


def _has_pieces_to_come(board: Board, force: Force) -> bool:
    return not board.reached("plans") and bool(
        force.selection is None or force.to_place or force.replacements
    )
