"""The sonae battle as a game: every kind of action, and what follows each by itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from battles.sonae.rules import actions as a
from battles.sonae.rules import computer, deeds, deployment, turns
from battles.sonae.rules.actions import Action
from battles.sonae.rules.attacks import attacks
from battles.sonae.rules.state import SEATS, Board, State, Step, View, view
from core.engine.context import ActionContext
from core.engine.dice import Dice
from core.engine.game import Event, Refused, Rules, digest
from core.engine.shape import check_shape


def _set_automatic(board: Board, seat: int, action: a.SetAutomatic, context: ActionContext) -> Board:
    if action.reactions and not board.mapped:
        raise Refused(
            "Reactions cannot be automatic without the map: only you can see the table.", "reactions"
        )
    return board.with_side(seat, automatic_picks=action.picks, automatic_reactions=action.reactions)


DOES: dict[type, Callable[[Board, int, Any, ActionContext], Board]] = {
    a.Place: deployment.place,
    a.ShiftTerrain: deployment.shift_terrain,
    a.Ready: deployment.ready,
    a.Activate: turns.activate,
    a.EndTurn: turns.end_turn,
    a.React: turns.react,
    a.Decline: turns.decline,
    a.Move: deeds.move,
    a.Shoot: deeds.attack,
    a.Assault: deeds.attack,
    a.Rearrange: deeds.rearrange,
    a.Finish: turns.finish,
    a.Pick: deeds.pick,
    a.SetAutomatic: _set_automatic,
    a.Concede: turns.concede,
}
AT_STEP: dict[Step, tuple[type, ...]] = {
    "deploy": (a.Place, a.ShiftTerrain, a.Ready),
    "activate": (a.Activate, a.EndTurn),
    "react": (a.React, a.Decline),
    "act": (a.Move, a.Shoot, a.Assault, a.Rearrange, a.Finish),
    "pick": (a.Pick,),
}
# These leave every other form meaning what it did.
TIMELESS = (a.SetAutomatic, a.Place)


def _open(board: Board, seat: int | None) -> list[type]:
    if seat is None or seat not in SEATS or board.result:
        return []
    decides = not board.sides[seat].ready if board.step == "deploy" else board.awaited == seat
    return [*(AT_STEP[board.step] if decides else ()), a.SetAutomatic, a.Concede]


def moves(seen: View) -> list[type]:
    board = seen.board
    kinds = _open(board, seen.viewer)
    if a.Move not in kinds:
        return kinds
    found = {attack.kind for attack in attacks(board, deeds.actor(board))}
    can = {a.Shoot: "shoot" in found, a.Assault: "assault" in found, a.Rearrange: deeds.may_rearrange(board)}
    return [kind for kind in kinds if can.get(kind, True)]


def apply(state: State, seat: int, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    board = state.board
    if type(action) not in _open(board, seat):
        raise Refused("This battle is over." if board.result else "You cannot do that now.")
    check_shape(action)
    context, events = ActionContext(dice), list[Event]()
    following: Action | None = action
    while following:
        turn = board.turn
        board = turns.carry_on(DOES[type(following)](board, seat, following, context), context)
        if not isinstance(following, TIMELESS):
            board = replace(board, decisions=board.decisions + 1)
        for event in context.events[len(events) :]:
            turn = board.turn if event.kind == "turn" else turn
            events.append(replace(event, chapter=turn))
        following, seat = _automatic(board), board.awaited or 0
    return State(board), events


def _automatic(board: Board) -> Action | None:
    """The next decision, if it has only one answer or its player has left it to the rules."""
    if board.awaited is None:
        return None
    side = board.sides[board.awaited]
    if board.choice:
        automatic = side.automatic_picks or deeds.foregone(board, board.choice)
    else:
        automatic = side.automatic_reactions and bool(board.offers or board.reaction)
    return computer.decide(board) if automatic else None


def moment(seen: View) -> str:
    board = seen.board
    # Both sides deploy at once, so neither outdates the other's forms. `Ready` checks the terrain itself.
    return digest("deploy" if board.step == "deploy" else board.decisions)


def _is_over(seen: View) -> bool:
    return seen.board.result is not None


SONAE: Rules[State, Action, View] = Rules(
    "sonae", TypeAdapter(State), apply, view, moves, moment, last_die_rolled=_is_over, is_over=_is_over
)
