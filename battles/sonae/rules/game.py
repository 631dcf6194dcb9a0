"""The sonae battle as a game: its table of actions, and what follows each by itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from pydantic import TypeAdapter

from battles.sonae.rules import acting, computer, deployment, turns
from battles.sonae.rules import actions as a
from battles.sonae.rules.actions import Action
from battles.sonae.rules.attacks import attacks
from battles.sonae.rules.state import SIDES, Board, Kind, Step, View
from core.engine.context import ActionContext
from core.engine.game import ActionType, Refused, Rules, digest
from core.text.messages import Message

# These leave every other form meaning what it did.
TIMELESS = (a.SetAutomatic, a.Place)


def _playing(seen: View) -> bool:
    return seen.viewer in SIDES and not seen.board.result


def _at(step: Step) -> Callable[[View], bool]:
    return lambda seen: seen.board.step == step and seen.deciding


def _has_target(kind: Kind) -> Callable[[View], bool]:
    return lambda seen: any(attack.kind == kind for attack in attacks(seen.board, seen.board.actor))


def _set_automatic(board: Board, side: int, action: a.SetAutomatic, context: ActionContext) -> Board:
    if action.reactions and not board.mapped:
        raise Refused("sonae.automatic-needs-map", "reactions")
    return board.with_side(side, automatic_picks=action.picks, automatic_reactions=action.reactions)


ACTIONS: dict[str, ActionType[Board, View]] = {
    "place": ActionType(a.Place, deployment.place, _at("deploy")),
    "shift-terrain": ActionType(a.ShiftTerrain, deployment.shift_terrain, _at("deploy")),
    "ready": ActionType(a.Ready, deployment.ready, _at("deploy")),
    "activate": ActionType(a.Activate, turns.activate, _at("activate")),
    "end-turn": ActionType(a.EndTurn, turns.end_turn, _at("activate")),
    "react": ActionType(a.React, turns.react, _at("react")),
    "decline": ActionType(a.Decline, turns.decline, _at("react")),
    "move": ActionType(a.Move, acting.move, _at("act")),
    "shoot": ActionType(a.Shoot, acting.attack, _at("act"), _has_target("shoot")),
    "assault": ActionType(a.Assault, acting.attack, _at("act"), _has_target("assault")),
    "rearrange": ActionType(
        a.Rearrange, acting.rearrange, _at("act"), lambda seen: acting.may_rearrange(seen.board)
    ),
    "finish": ActionType(a.Finish, turns.finish, _at("act")),
    "pick": ActionType(a.Pick, acting.pick, _at("pick")),
    "set-automatic": ActionType(a.SetAutomatic, _set_automatic, _playing),
    "concede": ActionType(a.Concede, turns.concede, _playing),
}


def _follow(before: Board, board: Board, side: int, action: Action, context: ActionContext) -> Board:
    """Takes the automatic decisions, then puts each event in the chapter of its turn."""
    while True:
        board = turns.carry_on(board, context)
        if not isinstance(action, TIMELESS):
            board = replace(board, decisions=board.decisions + 1)
        if board.awaited is None or not _is_automatic(board, board.awaited):
            break
        action = computer.decide(board)
        board = ACTIONS[SONAE.names[type(action)]].handle(board, board.awaited, action, context)
    turn = before.turn
    for index, event in enumerate(context.events):
        turn = cast(int, event.message.params.get("turn", turn))
        context.events[index] = replace(event, chapter=turn)
    return board


def _is_automatic(board: Board, side: int) -> bool:
    """Whether the next decision has only one answer, or its player has left it to the rules."""
    if board.choice:
        return board.sides[side].automatic_picks or acting.foregone(board, board.choice)
    return board.sides[side].automatic_reactions and bool(board.offers or board.reaction)


def _moment(seen: View) -> str:
    # Both sides deploy at once, so neither outdates the other's forms. `Ready` checks the terrain itself.
    return digest("deploy" if seen.board.step == "deploy" else seen.board.decisions)


def _is_over(seen: View) -> bool:
    return seen.board.result is not None


def _upgrade_seats_to_sides(stored: Any) -> Any:
    def renamed(part: Any) -> Any:
        return part and {"side" if key == "seat" else key: value for key, value in part.items()}

    board = stored["board"]
    return board | {"sonae": list(map(renamed, board["sonae"])), "choice": renamed(board["choice"])}


SONAE: Rules[Board, Action, View] = Rules(
    kind="sonae",
    state_type=TypeAdapter(Board),
    actions=ACTIONS,
    view=lambda board, viewer: View(viewer, board),
    moment=_moment,
    follow=_follow,
    why_not=lambda seen: Message("sonae.over" if _is_over(seen) else "engine.not-now"),
    computer=computer.choose,
    is_over=_is_over,
    last_die_rolled=_is_over,
    format=2,
    upgrades={1: _upgrade_seats_to_sides},
)
