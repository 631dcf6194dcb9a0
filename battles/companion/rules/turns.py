"""Setting the terms, beginning the battle, and passing the turn."""

from dataclasses import dataclass, replace
from typing import get_args

from battles.companion.rules import breaking, delay, duty, maku, rallies
from battles.companion.rules.honour import hooks as honour
from battles.companion.rules.honour.terms import check_honour
from battles.companion.rules.state import SIDES, Board, Doubles, Terms, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class ChangeTerms:
    terms: Terms


@dataclass(frozen=True)
class Begin:
    first: int | None  # None rolls off for it.


@dataclass(frozen=True)
class EndTurn:
    pass


def change_terms(board: Board, actor: int, action: ChangeTerms, context: ActionContext) -> Board:
    fixed = board.terms
    terms = replace(action.terms, scenario=fixed.scenario, plan=fixed.plan, figures=fixed.figures)
    if terms.companion != board.terms.companion:
        raise Refused("battle.rules-fixed")
    check_honour(terms.honour, terms.companion)
    if terms.doubles not in get_args(Doubles):
        raise Refused("battle.no-such-doubles", "doubles", "R35")
    if terms != board.terms:
        side = actor if actor in SIDES else None
        context.log("battle.terms.shared" if side is None else "battle.terms", side)
    return replace(board, terms=terms)


def begin(board: Board, actor: int, action: Begin, context: ActionContext) -> Board:
    if action.first not in (*SIDES, None):
        raise Refused("battle.no-such-first", "first")
    first = action.first
    if (scenario := board.terms.scenario) and scenario.first is not None:
        if first == enemy(scenario.first):
            raise Refused("battle.first-is-fixed", "first", side=scenario.sides[scenario.first].name)
        first = scenario.first
    elif first is None:
        first = context.roll_off(0, 1, Message("battle.for-first-turn"))
    board = replace(board, step="battle", turn=1, first=first, active=first)
    return _begin_turn(honour.begin(board, context) if board.terms.honour else board, context)


def end_turn(board: Board, actor: int, action: EndTurn, context: ActionContext) -> Board:
    if board.honour:
        board = honour.end_turn(board, context)
    if board.terms.companion:
        board = rallies.end_turn(board, context)
    ending, board = board.active, maku.lapse(board)
    board = board.with_commands(
        *(replace(each, roll=None, order=None, has_challenged=False) for each in board.commands)
    )
    board = replace(board, phase="command", rallied=(), last_ordered=None)
    scenario = board.terms.scenario
    if scenario and board.turn >= scenario.turns and ending != board.first:
        context.log("battle.time-up", turn=board.turn)
        return replace(board, time_up=True)
    for clan in board.clans(ending):
        if clan.idle_until is not None and clan.idle_until <= board.turn:
            context.log("battle.idle-ends", leader=clan.leader)
            board = board.with_commands(replace(clan, idle_until=None))
    following = enemy(ending)
    return _begin_turn(
        replace(board, active=following, turn=board.turn + (following == board.first)), context
    )


def _begin_turn(board: Board, context: ActionContext) -> Board:
    context.log("battle.turn", board.active, turn=board.turn)
    if board.terms.companion:
        board = breaking.begin_turn(duty.begin_turn(board, context), context)
        board = rallies.begin_turn(delay.begin_turn(maku.begin_turn(board), context))
    return honour.begin_turn(board, context) if board.honour else board
