"""The battle's table of actions. Each row ends in the conditions under which its action is open."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from battles.companion.rules import (
    duels,
    dues,
    duty,
    forces,
    maku,
    marks,
    muster,
    orders,
    owed_rolls,
    queued,
    rallies,
    result,
    stratagems,
    teams,
    tray,
    turns,
    undo,
    victory,
)
from battles.companion.rules.combat import breaks, declared, engagements, melees, strikes, volleys
from battles.companion.rules.honour import (
    feats,
    formations,
    heroes,
    ledger,
    morale,
    pips,
    seppuku,
    signals,
    terms,
)
from battles.companion.rules.honour.layer import honour_of
from battles.companion.rules.moves import acts_for, in_battle, is_playing, on_own_turn
from battles.companion.rules.solo import general, questions, turn
from battles.companion.rules.state import SIDES, Board, State, Step, View
from core.engine.context import ActionContext
from core.engine.game import ActionType
from core.engine.handing_over import HandOver

Row = ActionType[State, View]
Condition = Callable[[View], object]
BoardHandler = Callable[[Board, int, Any, ActionContext], Board]


def _row(cls: type, handle: Callable[[State, int, Any, ActionContext], State], *conditions: Condition) -> Row:
    return ActionType(cls, handle, lambda seen: all(holds(seen) for holds in conditions))


def _on_board(cls: type, handle: BoardHandler, *conditions: Condition) -> Row:
    """Declares an action that touches no secret, and whose handler therefore gets only the board."""

    def lifted(state: State, actor: int, action: Any, context: ActionContext) -> State:
        return replace(state, board=handle(state.board, actor, action, context))

    return _row(cls, lifted, *conditions)


def _companion(cls: type, handle: BoardHandler, *conditions: Condition) -> Row:
    """Declares an action that a battle of honour and heroes alone does not have."""
    return _on_board(cls, handle, lambda seen: seen.board.terms.companion, *conditions)


def _honour(cls: type, handle: BoardHandler, *conditions: Condition) -> Row:
    return _on_board(cls, handle, lambda seen: seen.board.honour, *conditions)


def _at(*steps: Step) -> Condition:
    return lambda seen: seen.board.step in steps


def _has_an_army(seen: View) -> bool:
    return seen.viewer in SIDES


def _is_active(seen: View) -> bool:
    return in_battle(seen) and acts_for(seen.board, seen.viewer, seen.board.active)


def _daimyo_lives(seen: View) -> bool:
    return not seen.board.general(seen.board.active).dead


HONOUR_ACTIONS = {
    "set-honour": _on_board(terms.SetHonour, terms.set_honour, _at("ready"), is_playing),
    "roll-pips": _honour(pips.RollPips, pips.roll_pips, on_own_turn, lambda s: pips.yet_to_roll(s.board)),
    "set-pips": _honour(pips.SetPips, pips.set_pips, on_own_turn),
    "set-combat": _honour(pips.SetCombat, pips.set_combat, in_battle),
    "award": _honour(ledger.Award, ledger.award, ledger.has_a_say),
    "judge": _honour(ledger.Judge, ledger.judge, ledger.has_a_say, ledger.to_judge),
    "set-opening": _honour(formations.SetOpening, formations.set_opening, in_battle, formations.may_open),
    "play-card": _honour(formations.PlayCard, formations.play_card, on_own_turn, formations.released),
    "send-order": _honour(signals.SendOrder, signals.send_order, on_own_turn, _daimyo_lives),
    "answer-misreading": _honour(
        signals.AnswerMisreading, signals.answer_misreading, _is_active, lambda s: honour_of(s.board).misread
    ),
    "report-morale": _honour(morale.ReportMorale, morale.report_morale, in_battle, morale.owed),
    "order-seppuku": _honour(
        seppuku.OrderSeppuku, seppuku.order_seppuku, on_own_turn, _daimyo_lives, seppuku.disgraced
    ),
    "receive-seppuku": _honour(
        seppuku.ReceiveSeppuku, seppuku.receive_seppuku, _is_active, lambda s: honour_of(s.board).condemned
    ),
    "name-hero": _honour(heroes.NameHero, heroes.name_hero, in_battle, heroes.own_heroes),
    "answer-challenge": _honour(
        feats.AnswerChallenge, feats.answer_challenge, in_battle, feats.is_challenged
    ),
    "attempt": _honour(feats.Attempt, feats.attempt, on_own_turn, lambda s: feats.ready_heroes(s.board)),
    "hold-on": _honour(feats.HoldOn, feats.hold_on, on_own_turn, lambda s: feats.rearguards_to_roll(s.board)),
}
COMBAT_ACTIONS = {
    "volley": _companion(declared.Volley, volleys.roll, in_battle, volleys.is_open),
    "enter-volley": _companion(declared.EnterVolley, volleys.enter, in_battle, volleys.is_open),
    "melee": _companion(declared.Melee, melees.roll, on_own_turn),
    "enter-melee": _companion(declared.EnterMelee, melees.enter, on_own_turn),
    "roll-break-test": _companion(declared.RollBreakTest, breaks.roll, in_battle, breaks.any_owed),
    "enter-break-test": _companion(declared.EnterBreakTest, breaks.enter, in_battle, breaks.any_owed),
    "call-break-test": _companion(declared.CallBreakTest, breaks.call, in_battle),
    "disengage": _companion(declared.Disengage, engagements.disengage, in_battle, lambda s: s.board.melees),
    "save-re-rolls": _companion(declared.SaveReRolls, strikes.save_re_rolls, in_battle, marks.has_re_rolls),
}
ACTIONS = {
    "bring-list": replace(
        _row(muster.BringList, muster.bring_list, _at("muster"), _has_an_army), check_shape=False
    ),
    "type-force": _row(muster.TypeForce, muster.type_force, _at("muster"), _has_an_army),
    "unseat": _row(
        muster.Unseat, muster.unseat, _at("muster"), lambda s: s.viewer == muster.HOST and not s.board.alone
    ),
    "seal-plans": _row(muster.SealPlans, muster.seal_plans, _at("plans"), _has_an_army),
    "hand-over": _row(HandOver, teams.hand_over, _at("plans", "ready", "battle"), teams.has_partners),
    "bring-clans": replace(
        _row(teams.BringClans, teams.bring_clans, _at("ready"), teams.may_bring), check_shape=False
    ),
    "add-unit": _on_board(forces.AddUnit, forces.add_unit, _at("ready", "battle"), is_playing),
    "change-terms": _on_board(turns.ChangeTerms, turns.change_terms, _at("ready"), is_playing),
    "begin": _on_board(turns.Begin, turns.begin, _at("ready"), is_playing),
    "end-turn": _on_board(turns.EndTurn, turns.end_turn, on_own_turn),
    "roll-due": _row(dues.RollDue, dues.roll_due, _at("battle"), dues.owed),
    "send-dice": _companion(
        maku.SendDice, maku.send_dice, on_own_turn, lambda s: s.board.sides[s.board.active].maku_dice
    ),
    "move-general": _companion(maku.MoveGeneral, maku.move_general, in_battle),
    "roll-command": _companion(orders.RollCommand, orders.roll_command, on_own_turn),
    "re-roll-die": _companion(orders.ReRollDie, orders.re_roll_die, on_own_turn),
    "send-and-re-roll": _companion(
        maku.SendAndReRoll,
        maku.send_and_re_roll,
        on_own_turn,
        lambda s: s.board.sides[s.board.active].maku_dice,
    ),
    "brave-rally": _companion(rallies.BraveRally, rallies.brave_rally, on_own_turn),
    "roll-owed": _row(owed_rolls.RollOwed, owed_rolls.roll_owed, _at("battle"), owed_rolls.routine),
    "throw-due": _row(owed_rolls.ThrowDue, owed_rolls.throw_due, _at("battle"), dues.owed),
    "tell-flank-march": _row(
        owed_rolls.TellFlankMarch, owed_rolls.tell_flank_march, in_battle, stratagems.has_any
    ),
    "blunder": _companion(
        orders.Blunder, orders.blunder, in_battle, lambda s: any(side.bribe for side in s.board.sides)
    ),
    "set-casualties": _on_board(marks.SetCasualties, marks.set_casualties, in_battle),
    "set-mark": _on_board(marks.SetMark, marks.set_mark, in_battle),
    "catch-up": _row(queued.CatchUp, queued.catch_up, in_battle),
    "settle-clash": _on_board(queued.SettleClash, queued.settle, in_battle, lambda s: s.board.clashes),
    "leader-killed": _on_board(duty.LeaderKilled, duty.leader_killed, in_battle),
    "clan-breaks": _companion(duty.ClanBreaks, duty.clan_breaks, in_battle),
    "challenge": _companion(duels.Challenge, duels.challenge, on_own_turn, lambda s: s.board.terms.duels),
    "spend-re-roll": _companion(marks.SpendReRoll, marks.spend_re_roll, in_battle, marks.has_re_rolls),
    "play": _row(stratagems.Play, stratagems.play, in_battle, stratagems.has_any),
    "tell-the-general": _on_board(questions.Tell, questions.tell, questions.is_open),
    "give-solo-orders": _row(turn.GiveOrders, turn.give_orders, general.is_to_give_orders),
    "scout": _row(stratagems.Scout, stratagems.scout, in_battle, stratagems.may_scout),
    "ask-to-take-back": _row(
        undo.AskToUndo, undo.ask, in_battle, lambda s: s.undo.stack and s.undo.asked_by is None
    ),
    "answer-take-back": _row(undo.AnswerUndo, undo.answer, in_battle, undo.may_answer),
    "choose-dice": _companion(tray.ChooseDice, tray.choose_dice, _at("ready", "battle"), is_playing),
    "roll-tray": _on_board(tray.RollTray, tray.roll_tray, in_battle),
    "set-count": _on_board(victory.SetCount, victory.set_count, in_battle, victory.in_a_scenario),
    "accept-verdict": _on_board(victory.AcceptVerdict, victory.accept_verdict, in_battle, victory.is_decided),
    "concede": _on_board(
        result.Concede, result.concede, _at("ready", "battle"), _has_an_army, lambda s: not s.board.alone
    ),
    "report-result": _on_board(result.ReportResult, result.report_result, in_battle),
    "answer-report": _on_board(result.AnswerReport, result.answer_report, in_battle, result.may_answer),
    **COMBAT_ACTIONS,
    **HONOUR_ACTIONS,
}
