"""Switching honour and heroes on, with a deck, die scores and a referee."""

from dataclasses import dataclass, replace

from battles.companion.rules.cards import check_deck, check_ranges
from battles.companion.rules.honour.pips import PIP_DICE
from battles.companion.rules.honour_state import HonourTerms, Scores
from battles.companion.rules.state import SIDES, Board
from core.engine.context import ActionContext
from core.engine.game import Refused

RANGES = {
    "award": range(1, 10),
    "order_cost": range(7),
    "signal_needs": range(1, 7),
    "signal_step": range(1, 100),
    "signal_combat": range(6),
    "hero_succeeds": range(3, 13),
    "hero_fails": range(2, 12),
    "crossing": range(7),
}


@dataclass(frozen=True)
class SetHonour:
    terms: HonourTerms | None


def check_scores(scores: Scores) -> None:
    check_ranges(scores, RANGES)
    if scores.hero_fails >= scores.hero_succeeds:
        raise Refused("honour.scores-overlap", "hero_fails", "R40")
    if len(scores.successors) != 6 or not {scores.pip_die, *scores.successors} <= set(PIP_DICE):
        raise Refused("honour.successor-dice", "pip_die", "R39")


def check_honour(terms: HonourTerms | None, companion: bool) -> None:
    if terms:
        check_deck(terms.deck)
        check_scores(terms.scores)
    elif not companion:
        raise Refused("honour.must-stay-on")


def set_honour(board: Board, actor: int, action: SetHonour, context: ActionContext) -> Board:
    check_honour(action.terms, board.terms.companion)
    if action.terms != board.terms.honour:
        side = actor if actor in SIDES else None
        change = "off" if not action.terms else "changed" if board.terms.honour else "on"
        context.log(f"honour.terms.shared-{change}" if side is None else f"honour.terms.{change}", side)
    return replace(board, terms=replace(board.terms, honour=action.terms))
