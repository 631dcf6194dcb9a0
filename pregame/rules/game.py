"""The pregame as a game: its steps in order, who may do what in each, and how one leads to the next."""

import random
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from pydantic import TypeAdapter

from core.engine.context import ActionContext
from core.engine.game import ActionType, Rules, digest
from core.engine.handing_over import HandOver
from core.text.messages import Message
from pregame.rules import (
    allocation,
    computer,
    delegation,
    deployment,
    dirty_tricks,
    logistics,
    muster,
    ninja,
    partners,
    placement,
    plans,
    result,
    selection,
    tables,
    teams,
    unasked,
)
from pregame.rules.computer import stand_in
from pregame.rules.state import HOST, ORDER, SIDES, Action, Board, State, Step, View, view

Hook = Callable[[State, ActionContext], State]

# What happens as a step begins, which says who is awaited. A step that is not here awaits both sides.
BEGIN: dict[Step, Hook] = {
    "choice": tables.begin_choice,
    "tables": tables.begin_tables,
    "logistics": logistics.begin,
    "garrison": dirty_tricks.begin_garrison,
    "delay": dirty_tricks.begin_delay,
    "ninja": ninja.begin,
    "going-first": selection.begin_going_first,
    "selection": selection.begin_selection,
    "replacement": selection.begin_replacement,
    "piece": placement.begin_piece,
    "placement": placement.begin_placement,
    "discard": placement.begin_discard,
    "reply": placement.begin_reply,
    "deployment": deployment.begin,
    "over": lambda state, context: state,
}
# What happens as a step ends, which is as soon as nobody is awaited.
FINISH: dict[Step, Hook] = {
    "muster": muster.finish,
    "allocation": allocation.finish,
    "selection": selection.finish_selection,
    "deployment": deployment.finish,
}


def at(*steps: Step, when: Callable[[View], bool] = lambda seen: True) -> Callable[[View], bool]:
    """Opens an action at these steps, to a side that is awaited or may still change its mind."""

    def is_open(seen: View) -> bool:
        board = seen.board
        may_act = seen.viewer in board.awaited or board.is_sealed or board.step == "battle"
        return board.step in steps and seen.viewer in SIDES and may_act and when(seen)

    return is_open


def _is_host(seen: View) -> bool:
    return seen.viewer == HOST


def _may_unseat(seen: View) -> bool:
    """A campaign decides who fights its battles."""
    return _is_host(seen) and not seen.board.terms.occasion


def _may_move(seen: View) -> bool:
    return seen.board.pieces[-1].reply in placement.REACH


def _may_remove(seen: View) -> bool:
    return seen.board.pieces[-1].reply == placement.REMOVES


def _has_hidden_plans(seen: View) -> bool:
    force = seen.board.sides[seen.viewer or 0]
    return bool(force.held_back) and force.laid_open is None


def _may_confirm(seen: View) -> bool:
    return seen.board.result is not None and seen.viewer in seen.board.awaited


def _has_duties_left(seen: View) -> bool:
    return seen.viewer in SIDES and bool(delegation.duties_left(seen.board, seen.viewer))


def _may_stand_in(seen: View) -> bool:
    """Handed over or not: a move that waits for real dice is final, even if its duty is then taken back."""
    return seen.viewer in seen.board.awaited and seen.board.step in delegation.DUTY_AT


def _stand_in(state: State, side: int, action: delegation.StandIn, context: ActionContext) -> State:
    """The computer's move is judged by the same handler as a player's."""
    move = stand_in.choose(state.board, side, random.Random(action.seed))
    return delegation.noted(ACTIONS[PREGAME.names[type(move)]].handle(state, side, move, context), side)


ACTIONS: dict[str, ActionType[State, View]] = {
    "bring-army": ActionType(muster.BringArmy, muster.bring_army, at("muster"), check_shape=False),
    "change-terms": ActionType(
        muster.ChangeTerms, muster.change_terms, at("muster", when=_is_host), check_shape=False
    ),
    "unseat": ActionType(muster.Unseat, muster.unseat, at("muster", when=_may_unseat)),
    "bring-clans": ActionType(
        partners.BringClans, partners.bring_clans, at("muster", when=partners.may_bring), check_shape=False
    ),
    "take-share": ActionType(partners.TakeShare, partners.take_share, at("muster", when=partners.may_decide)),
    "start-without": ActionType(
        partners.StartWithout, partners.start_without, at("muster", when=partners.may_start)
    ),
    "hand-over": ActionType(HandOver, teams.hand_over, teams.may_hand_over),
    "seal-bids": ActionType(allocation.SealBids, allocation.seal_bids, at("allocation")),
    "choose-tables": ActionType(tables.ChooseTables, tables.choose_tables, at("choice")),
    "roll-tables": ActionType(tables.RollTables, tables.roll_tables, at("tables")),
    "take-free-units": ActionType(logistics.TakeFreeUnits, logistics.take_free_units, at("logistics")),
    "send-to-garrison": ActionType(
        dirty_tricks.SendToGarrison, dirty_tricks.send_to_garrison, at("garrison")
    ),
    "delay-clan": ActionType(dirty_tricks.DelayClan, dirty_tricks.delay_clan, at("delay")),
    "pick-victims": ActionType(ninja.PickVictims, ninja.pick_victims, at("ninja")),
    "go-first": ActionType(selection.GoFirst, selection.go_first, at("going-first")),
    "select-terrain": ActionType(selection.SelectTerrain, selection.select_terrain, at("selection")),
    "pick-replacements": ActionType(
        selection.PickReplacements, selection.pick_replacements, at("replacement")
    ),
    "roll-for-piece": ActionType(placement.RollForPiece, placement.roll_for_piece, at("piece")),
    "place": ActionType(placement.Place, placement.place, at("placement", "discard")),
    "ask-to-discard": ActionType(placement.AskToDiscard, placement.ask_to_discard, at("placement")),
    "agree-to-discard": ActionType(placement.AgreeToDiscard, placement.agree_to_discard, at("discard")),
    "move-piece": ActionType(placement.MovePiece, placement.move_piece, at("reply", when=_may_move)),
    "remove-piece": ActionType(placement.RemovePiece, placement.remove_piece, at("reply", when=_may_remove)),
    "leave-piece": ActionType(placement.LeavePiece, placement.leave_piece, at("reply")),
    "delegate": ActionType(delegation.Delegate, delegation.delegate, _has_duties_left, interjects=True),
    "stand-in": ActionType(delegation.StandIn, _stand_in, _may_stand_in),
    "seal-plans": ActionType(plans.SealPlans, plans.seal_plans, at("plans")),
    "set-maku": ActionType(deployment.SetMaku, deployment.set_maku, at("maku")),
    "deployed": ActionType(deployment.Deployed, deployment.deployed, at("deployment")),
    "report-result": ActionType(result.ReportResult, result.report_result, at("battle")),
    "confirm-result": ActionType(
        result.ConfirmResult, result.confirm_result, at("battle", when=_may_confirm)
    ),
    "lay-open": ActionType(deployment.LayOpen, deployment.lay_open, at("battle", when=_has_hidden_plans)),
}


def _advance(before: State, state: State, side: int, action: Action, context: ActionContext) -> State:
    """Goes on through the steps until one awaits somebody."""
    while not state.board.awaited and state.board.step != "over":
        if finish := FINISH.get(state.board.step):
            state = finish(state, context)
        step = _following(state.board)
        state = state.with_board(replace(state.board, step=step))
        state = BEGIN[step](state, context) if step in BEGIN else state.awaiting(*SIDES)
    return state


def _following(board: Board) -> Step:
    if board.step == "replacement" and any(force.replacements for force in board.sides):
        return "replacement"
    if board.step in ("replacement", "reply"):
        # In a scenario a selection may be empty.
        if any(force.to_place for force in board.sides):
            return "piece"
        return "selection" if any(force.selection is None for force in board.sides) else "plans"
    return ORDER[ORDER.index(board.step) + 1]


def _moment(seen: View) -> str:
    board = seen.board
    # The host can change the catalogue only while the armies muster.
    catalogue = [board.catalogue.fingerprint] if board.step == "muster" else []
    scenario = [(each.id, each.swapped)] if (each := board.terms.scenario) else []
    return digest(board.step, board.terms, len(board.pieces), *catalogue, *scenario)


def _why_not(seen: View) -> Message:
    if seen.board.step == "over":
        return Message("pregame.over")
    return Message("engine.not-now" if seen.viewer in seen.board.awaited else "pregame.not-your-move")


def _title_as_message(stored: Any) -> Any:
    """Format 1 held the title of a campaign's battle in English."""
    terms = stored["board"]["terms"]
    if not (occasion := terms.get("occasion")):
        return stored
    title = asdict(Message("engine.verbatim", text=occasion["title"]))
    return stored | {"board": stored["board"] | {"terms": terms | {"occasion": occasion | {"title": title}}}}


PREGAME: Rules[State, Action, View] = Rules(
    kind="pregame",
    state_type=TypeAdapter(State),
    actions=ACTIONS,
    view=view,
    moment=_moment,
    follow=_advance,
    why_not=_why_not,
    computer=computer.choose,
    reseat=teams.reseat,
    unasked=unasked.choose,
    is_over=lambda seen: seen.board.step == "over",
    last_die_rolled=lambda seen: seen.board.reached("battle"),
    format=2,
    upgrades={1: _title_as_message},
)
