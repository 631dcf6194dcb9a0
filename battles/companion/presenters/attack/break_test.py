"""The break test that is owed next, with its odds."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from django.http import QueryDict
from django.utils.translation import gettext as _

from armies.rules.combat.breaking import break_outcome
from battles.companion.presenters.attack.chips import Chips
from battles.companion.presenters.attack.taps import as_tap
from battles.companion.presenters.attack.words import outcome_name
from battles.companion.rules.combat import breaks, troops
from battles.companion.rules.combat.declared import EnterBreakTest, RollBreakTest
from battles.companion.rules.combat_state import OwedTest
from battles.companion.rules.state import Board, Unit
from core.text.messages import Message

MODIFIERS = range(-10, 11)


@dataclass(frozen=True)
class Row:
    """One outcome, and the totals of the dice alone that give it."""

    name: str
    totals: str
    tap: str


@dataclass(frozen=True)
class BreakTest:
    unit: Unit
    test: OwedTest
    dice: int
    modifier: int
    reasons: tuple[Message, ...]
    chips: Chips
    tap: str
    chances: tuple[tuple[str, Fraction], ...]
    rows: tuple[Row, ...]


def break_test_of(board: Board, options: QueryDict) -> BreakTest | None:
    test = next((due.test for due in breaks.owed(board) if due.test), None)
    if test is None:
        return None
    unit, ours = board.unit(test.unit), breaks.modified(board, test)
    chips, arm, changed = Chips(options, f"test-{unit.id}-"), troops.kind(unit), None
    dice = None
    if "change" in options:
        choices = {each: f"{each:+d}" for each in MODIFIERS}
        changed = chips.menu("modifier", _("Modifier"), choices, f"({ours.modifier:+d})")
        if not board.own_dice:
            handfuls = {count: str(count) for count in breaks.DICE}
            dice = chips.menu("dice", _("Dice"), handfuls, f"({breaks.USUAL_DICE})")
    modifier = ours.modifier if changed is None else changed
    rows = []
    if board.own_dice:
        valiant = breaks.is_valiant(board, test) and chips.tick("valiant", _("Valiant re-roll used"))
        for outcome, run in groupby(
            range(2, 13), lambda total: break_outcome(board.figures, total + modifier, test.cause, arm)
        ):
            low, *more = run
            totals = f"{low}–{more[-1]}" if more else str(low)
            rows.append(Row(outcome_name(outcome), totals, as_tap(EnterBreakTest(unit.id, outcome, valiant))))
    dice = dice or breaks.USUAL_DICE
    odds = breaks.odds(board, test, modifier, dice)
    chances = tuple((outcome_name(outcome), chance) for outcome, chance in odds.items() if chance)
    tap = as_tap(RollBreakTest(unit.id, changed, dice))
    return BreakTest(unit, test, dice, modifier, ours.reasons, chips, tap, chances, tuple(rows))
