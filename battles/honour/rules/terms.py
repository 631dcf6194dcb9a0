"""Switching the layer on, with its deck, its die scores and its referee."""

from dataclasses import dataclass, replace

from battles.companion.rules.moves import in_the_open, is_playing
from battles.companion.rules.state import SIDES, Board
from battles.honour.rules.cards import check_deck
from battles.honour.rules.pips import PIP_DICE
from battles.honour.rules.state import HonourTerms, Scores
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
    for part, allowed in RANGES.items():
        if getattr(scores, part) not in allowed:
            raise Refused(f"Enter a number from {allowed[0]} to {allowed[-1]}.", part)
    if scores.hero_fails >= scores.hero_succeeds:
        raise Refused("A hero must fail on a lower score than he succeeds on.", "hero_fails", "R40")
    if len(scores.successors) != 6 or not {scores.pip_die, *scores.successors} <= set(PIP_DICE):
        raise Refused("Pick a pip die for each face of the D6.", "pip_die", "R39")


def check_honour(terms: HonourTerms | None, companion: bool) -> None:
    if terms:
        check_deck(terms.deck)
        check_scores(terms.scores)
    elif not companion:
        raise Refused("Honour and heroes are all that this battle keeps, so they stay on.")


def set_honour(board: Board, seat: int, action: SetHonour, context: ActionContext) -> Board:
    check_honour(action.terms, board.terms.companion)
    if action.terms != board.terms.honour:
        now = "off" if not action.terms else "on new terms" if board.terms.honour else "on"
        context.note(
            "terms",
            seat if seat in SIDES else None,
            f"{'p' if seat in SIDES else 'P'}uts honour and heroes {now}.",
        )
    return replace(board, terms=replace(board.terms, honour=action.terms))


MOVES = {SetHonour: in_the_open(set_honour, lambda seen: seen.board.step == "ready" and is_playing(seen))}
