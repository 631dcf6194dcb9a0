"""The actions that take one tap. A button's value is the action's parts, with spaces between."""

from collections.abc import Callable
from typing import Any

from battles.companion.forms.base import BattleForm
from battles.companion.rules import (
    duels,
    dues,
    duty,
    maku,
    marks,
    orders,
    re_rolls,
    result,
    stratagems,
    turns,
    undo,
)
from battles.companion.rules.game import Action
from battles.companion.rules.honour import challenges, feats, ledger, pips, seppuku, signals
from battles.companion.rules.honour.terms import SetHonour
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.state import Due, View
from core.engine.game import Refused, digest
from core.engine.taps import TapForm

YES = {"yes": True, "no": False, "on": True, "off": False, "in": True, "out": False, 1: True, 0: False}


class Tap(TapForm[View, Action], BattleForm):
    outlasts_a_moment = False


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


class SwitchHonourTap(Tap):
    name, makes = "honour_switch", SetHonour

    def read(self, *parts: Any) -> Action:
        (wanted,) = parts
        return SetHonour((self.board.terms.honour or HonourTerms()) if YES[wanted] else None)


def tap(name: str, makes: type, arguments: Callable[..., tuple[Any, ...]] | None = None) -> type[Tap]:
    """Makes a tap's form. `arguments` turns its parts into the action's, where they are not just numbers."""

    def read(self: Tap, *parts: Any) -> Action:
        return makes(*arguments(*parts)) if arguments else Tap.read(self, *parts)

    return type(f"{makes.__name__}Tap", (Tap,), {"name": name, "makes": makes, "read": read})


def _answer(id: int, answer: str | int) -> tuple[int, bool]:
    return int(id), YES[answer]


FORMS = (
    tap("begin", turns.Begin, lambda first: (None if first == "roll" else int(first),)),
    tap("end-turn", turns.EndTurn),
    tap("due", dues.RollDue, lambda *parts: (Due(*parts),)),
    tap("command", orders.RollCommand),
    tap("re-roll-die", orders.ReRollDie, lambda command, die, first, second: (command, die, (first, second))),
    tap("blunder", orders.Blunder),
    tap("send", maku.SendDice),
    tap("general", maku.MoveGeneral, _answer),
    tap("casualties", marks.SetCasualties),
    tap("mark", marks.SetMark, lambda unit, mark, on: (unit, mark, YES[on])),
    tap("killed", duty.LeaderKilled),
    tap("breaks", duty.ClanBreaks),
    tap("challenge", duels.Challenge),
    tap("spend", re_rolls.SpendReRoll),
    tap("play", stratagems.Play, lambda index: (int(index),)),
    tap("take-back", undo.AskToUndo),
    tap("allow", undo.AnswerUndo, _answer),
    ConfirmTap,
    SwitchHonourTap,
    tap("honour_roll", pips.RollPips),
    tap("honour_pips", pips.SetPips),
    tap("honour_combat", pips.SetCombat, _answer),
    tap("honour_misread", signals.AnswerMisreading, _answer),
    tap("honour_receive", seppuku.ReceiveSeppuku, _answer),
    tap("honour_answer", challenges.AnswerChallenge, _answer),
    tap("honour_hold", feats.HoldOn, _answer),
    tap("honour_judge", ledger.Judge, _answer),
)
