"""The actions that take one tap. A button's value is the action's parts, with spaces between."""

from typing import Any

from battles.companion.forms.base import BattleForm
from battles.companion.rules import (
    duty,
    maku,
    marks,
    orders,
    result,
    stratagems,
    turns,
    undo,
    victory,
)
from battles.companion.rules.game import Action
from battles.companion.rules.honour import feats, ledger, pips, seppuku, signals
from battles.companion.rules.honour.terms import SetHonour
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.state import View
from core.engine.game import Refused, digest
from core.engine.handing_over import HandOver
from core.engine.taps import TapForm

YES = {"yes": True, "no": False, "on": True, "off": False, "in": True, "out": False, 1: True, 0: False}


class Tap(TapForm[View, Action], BattleForm):
    outlasts_a_moment = False


class LastingTap(Tap):
    """It means the same in any turn, so it is not refused because somebody else has just ended one."""

    fits_any_moment = True


class ConfirmTap(Tap):
    name, makes = "confirm", result.AnswerReport

    @property
    def report(self) -> str:
        return f"r{digest(self.board.result)}"

    def read(self, *parts: Any) -> Action:
        report, answer = parts
        if self.board.result is None or report != self.report:
            raise Refused("battle.report-changed")
        return result.AnswerReport(self.board.result, YES[answer])


class PlayTap(Tap):
    """A flank march's button comes with two menus, for the modifier and the dice."""

    name, makes = "play", stratagems.Play

    def read(self, *parts: Any) -> Action:
        (index,) = parts
        changes = {name: self.data.get(f"{name}-{index}") for name in ("modifier", "dice")}
        modifier, dice = int(changes["modifier"] or 0), int(changes["dice"] or 2)
        return stratagems.Play(int(index), modifier=modifier, dice=dice)


class SwitchHonourTap(Tap):
    name, makes = "honour_switch", SetHonour

    def read(self, *parts: Any) -> Action:
        (wanted,) = parts
        return SetHonour((self.board.terms.honour or HonourTerms()) if YES[wanted] else None)


def _answer(id: int, answer: str | int) -> tuple[int, bool]:
    return int(id), YES[answer]


FORMS = (
    Tap.of("begin", turns.Begin, lambda first: (None if first == "roll" else int(first),)),
    Tap.of("end-turn", turns.EndTurn),
    Tap.of("blunder", orders.Blunder),
    Tap.of("send", maku.SendDice),
    Tap.of("general", maku.MoveGeneral, _answer),
    LastingTap.of("hand-over", HandOver),
    LastingTap.of("casualties", marks.SetCasualties),
    LastingTap.of("mark", marks.SetMark, lambda unit, mark, on: (unit, mark, YES[on])),
    Tap.of("killed", duty.LeaderKilled),
    Tap.of("breaks", duty.ClanBreaks),
    Tap.of("spend", marks.SpendReRoll),
    PlayTap,
    Tap.of("take-back", undo.AskToUndo),
    Tap.of("allow", undo.AnswerUndo, _answer),
    Tap.of("count", victory.SetCount),
    Tap.of("verdict", victory.AcceptVerdict, lambda winner: (None if winner == "draw" else int(winner),)),
    ConfirmTap,
    SwitchHonourTap,
    Tap.of("honour_roll", pips.RollPips),
    Tap.of("honour_pips", pips.SetPips),
    Tap.of("honour_combat", pips.SetCombat, _answer),
    Tap.of("honour_misread", signals.AnswerMisreading, _answer),
    Tap.of("honour_receive", seppuku.ReceiveSeppuku, _answer),
    Tap.of("honour_answer", feats.AnswerChallenge, _answer),
    Tap.of("honour_hold", feats.HoldOn, _answer),
    Tap.of("honour_judge", ledger.Judge, _answer),
)
