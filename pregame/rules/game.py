"""The pregame as a game: its steps in order, who may do what in each, and how one leads to the next."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from core.engine.context import ActionContext
from core.engine.dice import Dice
from core.engine.game import Event, Refused, Rules, digest
from pregame.rules import (
    allocation,
    deployment,
    dirty_tricks,
    logistics,
    muster,
    ninja,
    placement,
    plans,
    result,
    selection,
    tables,
)
from pregame.rules.state import HOST, SIDES, Board, State, Step, View, view

Action = (
    muster.BringArmy
    | muster.ChangeTerms
    | muster.Unseat
    | allocation.SealBids
    | tables.ChooseTables
    | tables.RollTables
    | logistics.TakeFreeUnits
    | dirty_tricks.SendToGarrison
    | dirty_tricks.DelayClan
    | ninja.PickVictims
    | selection.GoFirst
    | selection.SelectTerrain
    | selection.PickReplacements
    | placement.RollForPiece
    | placement.Place
    | placement.AskToDiscard
    | placement.AgreeToDiscard
    | placement.MovePiece
    | placement.RemovePiece
    | placement.LeavePiece
    | plans.SealPlans
    | deployment.SetMaku
    | deployment.Deployed
    | deployment.LayOpen
    | result.ReportResult
    | result.ConfirmResult
)


def _both(state: State, context: ActionContext) -> State:
    return state.awaiting(*SIDES)


def _nothing(state: State, context: ActionContext) -> State:
    return state


@dataclass(frozen=True)
class StepRules:
    """`begin` says who is awaited. A step ends, through `finish`, as soon as nobody is."""

    begin: Callable[[State, ActionContext], State]
    actions: dict[type, Callable[[State, int, Any, ActionContext], State]] = field(default_factory=dict)
    finish: Callable[[State, ActionContext], State] = _nothing


STEPS: dict[Step, StepRules] = {
    "muster": StepRules(
        _both,
        {
            muster.BringArmy: muster.bring_army,
            muster.ChangeTerms: muster.change_terms,
            muster.Unseat: muster.unseat,
        },
        muster.finish,
    ),
    "allocation": StepRules(_both, {allocation.SealBids: allocation.seal_bids}, allocation.finish),
    "choice": StepRules(tables.begin_choice, {tables.ChooseTables: tables.choose_tables}),
    "tables": StepRules(tables.begin_tables, {tables.RollTables: tables.roll_tables}),
    "logistics": StepRules(logistics.begin, {logistics.TakeFreeUnits: logistics.take_free_units}),
    "garrison": StepRules(
        dirty_tricks.begin_garrison, {dirty_tricks.SendToGarrison: dirty_tricks.send_to_garrison}
    ),
    "delay": StepRules(dirty_tricks.begin_delay, {dirty_tricks.DelayClan: dirty_tricks.delay_clan}),
    "ninja": StepRules(ninja.begin, {ninja.PickVictims: ninja.pick_victims}),
    "going-first": StepRules(selection.begin_going_first, {selection.GoFirst: selection.go_first}),
    "selection": StepRules(
        selection.begin_selection,
        {selection.SelectTerrain: selection.select_terrain},
        selection.finish_selection,
    ),
    "replacement": StepRules(
        selection.begin_replacement, {selection.PickReplacements: selection.pick_replacements}
    ),
    "piece": StepRules(placement.begin_piece, {placement.RollForPiece: placement.roll_for_piece}),
    "placement": StepRules(
        placement.begin_placement,
        {placement.Place: placement.place, placement.AskToDiscard: placement.ask_to_discard},
    ),
    "discard": StepRules(
        placement.begin_discard,
        {placement.Place: placement.place, placement.AgreeToDiscard: placement.agree_to_discard},
    ),
    "reply": StepRules(
        placement.begin_reply,
        {
            placement.MovePiece: placement.move_piece,
            placement.RemovePiece: placement.remove_piece,
            placement.LeavePiece: placement.leave_piece,
        },
    ),
    "plans": StepRules(_both, {plans.SealPlans: plans.seal_plans}),
    "maku": StepRules(_both, {deployment.SetMaku: deployment.set_maku}),
    "deployment": StepRules(deployment.begin, {deployment.Deployed: deployment.deployed}, deployment.finish),
    "battle": StepRules(
        _both,
        {
            result.ReportResult: result.report_result,
            result.ConfirmResult: result.confirm_result,
            deployment.LayOpen: deployment.lay_open,
        },
    ),
    "over": StepRules(_nothing),
}
ORDER = list(STEPS)


def moves(seen: View) -> list[type]:
    board, side = seen.board, seen.viewer
    if side is None or not (side in board.awaited or _may_change_mind(board)):
        return []
    reply = board.pieces[-1].reply if board.pieces else None
    conditions = {
        muster.ChangeTerms: side == HOST,
        # A campaign decides who fights its battles.
        muster.Unseat: side == HOST and not board.terms.occasion,
        placement.MovePiece: reply in placement.REACH,
        placement.RemovePiece: reply == placement.REMOVES,
        deployment.LayOpen: bool(board.sides[side].held_back) and board.sides[side].laid_open is None,
        result.ConfirmResult: board.result is not None and side in board.awaited,
    }
    return [action for action in STEPS[board.step].actions if conditions.get(action, True)]


def apply(state: State, side: int, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    board = state.board
    if side not in SIDES or type(action) not in moves(view(state, side)):
        if board.step == "over":
            raise Refused("pregame.over")
        raise Refused("pregame.not-now" if side in board.awaited else "pregame.not-your-move")
    context = ActionContext(dice)
    state = STEPS[board.step].actions[type(action)](state, side, action, context)
    while not state.board.awaited and state.board.step != "over":
        state = STEPS[state.board.step].finish(state, context)
        step = _following(state.board)
        state = STEPS[step].begin(state.with_board(replace(state.board, step=step)), context)
    return state, context.events


def moment(seen: View) -> str:
    board = seen.board
    # The host can change the catalogue only while the armies muster.
    catalogue = [board.catalogue.fingerprint] if board.step == "muster" else []
    return digest(board.step, board.terms, len(board.pieces), *catalogue)


def is_sealed(board: Board) -> bool:
    """Whether this step's moves are made unseen."""
    unseen_selection = board.step == "selection" and board.goes_first is None
    return unseen_selection or board.step in ("muster", "allocation", "plans")


def _may_change_mind(board: Board) -> bool:
    """Whether a player who has had their say may say otherwise while the opponent is awaited."""
    return is_sealed(board) or board.step == "battle"


def _following(board: Board) -> Step:
    if board.step == "replacement" and any(force.replacements for force in board.sides):
        return "replacement"
    if board.step == "reply" and any(force.to_place for force in board.sides):
        return "piece"
    if board.step == "reply" and any(force.selection is None for force in board.sides):
        return "selection"
    return ORDER[ORDER.index(board.step) + 1]


def _last_die_rolled(seen: View) -> bool:
    return seen.board.step in ("battle", "over")


def _is_over(seen: View) -> bool:
    return seen.board.step == "over"


PREGAME: Rules[State, Action, View] = Rules(
    "pregame",
    TypeAdapter(State),
    apply,
    view,
    moves,
    moment,
    last_die_rolled=_last_die_rolled,
    is_over=_is_over,
)
