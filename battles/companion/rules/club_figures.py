"""The figures that a battle with no pregame is fought by (R132)."""

from dataclasses import replace

from armies.rules.combat.figures import STANDARD
from armies.rules.combat.sheet import figure_changes
from battles.companion.rules.state import Board, State
from core.engine.context import ActionContext


def with_figures(state: State, context: ActionContext) -> Board:
    """Freezes them once both forces are in, and tells both players of any that a club changed."""
    brought = (each.force.figures for each in state.secrets if each.force)
    figures = next(filter(None, brought), STANDARD)
    if state.board.terms.companion and (changes := tuple(figure_changes(STANDARD, figures))):
        context.log("battle.club-figures", None, changes=changes)
    return replace(state.board, terms=replace(state.board.terms, figures=figures))
