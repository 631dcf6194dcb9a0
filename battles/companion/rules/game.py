"""The battle as a game, and what happens around each action."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from battles.companion.rules import queued, result, stratagems, teams, undo, upgrades, victory
from battles.companion.rules.actions import ACTIONS
from battles.companion.rules.combat import engagements
from battles.companion.rules.honour import hooks as honour
from battles.companion.rules.solo import general
from battles.companion.rules.solo.turn import GiveOrders
from battles.companion.rules.state import NEUTRAL, State, View, view
from core.engine.context import ActionContext
from core.engine.game import Rules, digest
from core.engine.handing_over import HandOver
from core.text.messages import Message

# An instance of one of the classes in ACTIONS.
Action = Any

# The computer would at once give again any orders that were taken back.
REVEALS = (stratagems.Play, stratagems.Scout, GiveOrders)
UNDOING = (undo.AskToUndo, undo.AnswerUndo)
ENDING = (result.ReportResult, result.AnswerReport, result.Concede, victory.AcceptVerdict)


def follow(before: State, after: State, actor: int, action: Action, context: ActionContext) -> State:
    # Who runs a clan is no part of the board, so a hand-over is nothing to take back.
    if not isinstance(action, (*UNDOING, *ENDING, HandOver)):
        after = replace(after, board=queued.follow(after.board))
        after = replace(after, board=engagements.follow(before.board, after.board, context))
        if before.board.honour:
            after = replace(after, board=honour.follow(before.board, after.board, context))
        # R36a: a referee's word is not the players' to take back.
        refereed = actor == NEUTRAL and not before.board.alone
        after = undo.remember(before, after, context.events, isinstance(action, REVEALS) or refereed)
    if not isinstance(action, ENDING):
        after = replace(after, board=result.follow(before.board, after.board, context))
    context.events[:] = [replace(event, chapter=after.board.turn) for event in context.events]
    return teams.follow(after)


def why_not(seen: View) -> Message:
    if seen.board.step == "over":
        return Message("battle.over")
    if seen.board.time_up and not seen.board.dues:
        return Message("battle.time-is-up")
    return Message("battle.roll-owed" if seen.board.dues else "battle.not-now")


def moment(seen: View) -> str:
    board = seen.board
    return digest(board.step, board.turn, board.active, board.terms if board.step == "ready" else None)


def _is_over(seen: View) -> bool:
    return seen.board.step == "over"


BATTLE: Rules[State, Action, View] = Rules(
    kind="battle",
    state_type=TypeAdapter(State),
    actions=ACTIONS,
    view=view,
    moment=moment,
    follow=follow,
    why_not=why_not,
    computer=general.choose,
    reseat=teams.reseat,
    format=3,
    upgrades={1: upgrades.name_the_dead, 2: upgrades.hold_messages},
    last_die_rolled=_is_over,
    is_over=_is_over,
)
