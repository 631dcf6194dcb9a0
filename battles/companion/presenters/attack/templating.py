"""What the dock's templates for attacks may call."""

from battles.companion.presenters.attack import words
from battles.companion.presenters.attack.aftermath import after_the_fight
from battles.companion.presenters.attack.break_test import break_test_of
from battles.companion.presenters.attack.choosing import aim_of
from battles.companion.presenters.attack.going_on import melees_waiting
from battles.companion.presenters.attack.taps import as_tap
from battles.companion.rules.combat import breaks, engagements
from battles.companion.rules.combat.declared import CallBreakTest
from battles.companion.rules.state import Board, Unit
from core.ui.jinja import template_filter, template_global

template_global(after_the_fight)
template_global(aim_of)
template_global(break_test_of)
template_global(melees_waiting)
template_global(words.told_apart)
template_filter(words.outcome_name)
template_filter(words.what_to_roll)


@template_global
def is_in_melee(board: Board, unit: Unit) -> bool:
    return unit.id in engagements.engaged(board)


@template_global
def call_break_test(board: Board, unit: Unit) -> str:
    return as_tap(CallBreakTest(unit.id, breaks.likely_cause(board, unit)))
