"""A hero's five actions (R40), and the honour that each earns (R40b)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from battles.companion.rules.forces import label
from battles.companion.rules.marks import MOST_CASUALTIES, with_casualties
from battles.companion.rules.moves import find_unit, in_the_open
from battles.companion.rules.state import Board, View
from battles.honour.rules import challenges, heroes, ledger, morale
from battles.honour.rules.layer import (
    find_hero,
    leader_of,
    on_own_honour_turn,
    terms_of,
    with_hero,
    with_leader,
)
from battles.honour.rules.state import Hero, Scores
from core.engine.context import ActionContext
from core.engine.game import Refused

Feat = Literal["challenge", "rearguard", "charge", "head", "death"]
Outcome = Literal["success", "nothing", "failure"]
TIRES = 2  # What a rearguard loses from each further roll.


@dataclass(frozen=True)
class Attempt:
    hero: int
    feat: Feat
    against: int | None = None
    # The player's word for what only the table shows.
    placed: bool = False
    crossing: bool = False
    beaten: bool = False


@dataclass(frozen=True)
class HoldOn:
    """A rearguard's roll in a later turn, or the end of his stand (R42a)."""

    hero: int
    stays: bool


def outcome_of(total: int, scores: Scores) -> Outcome:
    return (
        "success" if total >= scores.hero_succeeds else "failure" if total <= scores.hero_fails else "nothing"
    )


def has_lost_half(board: Board, side: int) -> bool:
    units = board.units_on(side)
    return 2 * sum(unit.destroyed for unit in units) >= len(units)


def rearguard_modifier(hero: Hero, scores: Scores) -> int:
    return scores.crossing * hero.crossing - TIRES * hero.stands


def attempt(board: Board, seat: int, action: Attempt, context: ActionContext) -> Board:
    if action.feat not in FEATS:
        raise Refused("Pick one of the five actions.", "feat")
    board = heroes.step_forward(board, action.hero)
    if not action.placed:
        raise Refused("Measure on the table, and tick this if he is placed as the action needs.", "placed")
    return FEATS[action.feat](board, action, context)


def _roll(
    board: Board, hero: int, tries: str, success: str, failure: str, context: ActionContext, modifier: int = 0
) -> tuple[Board, Outcome]:
    """Every failure is his death."""
    name = heroes.name_of(board, hero)
    dice = context.handful(board.active, f"the action of {name}", 2)
    total = sum(die.face for die in dice) + modifier
    outcome = outcome_of(total, terms_of(board).scores)
    told = {"success": success, "nothing": "Nothing is settled", "failure": f"He is {failure}"}[outcome]
    score = f"{total} with {modifier:+}" if modifier else total
    context.note("feat", None, f"{name} {tries}, and scores {score}. {told}.", *dice)
    return heroes.kill(board, hero, failure, context) if outcome == "failure" else board, outcome


def _earn(board: Board, hero: int, deed: str, context: ActionContext, points: int = 1) -> Board:
    return ledger.enter(board, board.active, points, f"{heroes.name_of(board, hero)} {deed}", context)


def _challenge(board: Board, action: Attempt, context: ActionContext) -> Board:
    return challenges.call_out(board, action.hero, action.against, context)


def _rearguard(board: Board, action: Attempt, context: ActionContext) -> Board:
    retiring = leader_of(board, heroes.command_of(board, action.hero)).order == "retire"
    if not (retiring or find_unit(board, action.hero).shaken):
        raise Refused("A rearguard needs a unit that has Retire orders, or has retired shaken.", "feat")
    board = _stand(with_hero(board, action.hero, crossing=action.crossing), action.hero, context)
    return _earn(board, action.hero, "stands as rearguard", context)


def _stand(board: Board, id: int, context: ActionContext) -> Board:
    hero = find_hero(board, id)
    modifier = rearguard_modifier(hero, terms_of(board).scores)
    board, outcome = _roll(
        board, id, "holds the rear", "Attackers within 6″ halt", "ridden down", context, modifier
    )
    holds = outcome == "success" or (outcome == "nothing" and hero.stands)
    return with_hero(board, id, stands=hero.stands + 1) if holds else board


def _charge(board: Board, action: Attempt, context: ActionContext) -> Board:
    unit = heroes.enemy_unit(board, action.against)
    if unit.troops in heroes.BENEATH_HIM:
        raise Refused("A hero does not act against ashigaru, peasants or gunners.", "target", "R40a")
    target, follow = label(board, unit), "Unengaged friends within 6″ may charge it for no pips, at +2"
    board, outcome = _roll(board, action.hero, f"charges {target}", follow, "killed in the charge", context)
    if outcome != "success":
        return board
    board = with_hero(board, action.hero, charged=unit.id)
    return _earn(board, action.hero, f"makes a glorious charge on {target}", context, 1 + unit.shaken)


def _head(board: Board, action: Attempt, context: ActionContext) -> Board:
    foe = heroes.check_foe(board, action.against)
    name, commands = heroes.name_of(board, foe), heroes.is_leader(board, foe)
    taken = "He takes it" + ", and that command does nothing next turn" * commands
    board, outcome = _roll(board, action.hero, f"goes for the head of {name}", taken, "cut down", context)
    if outcome == "nothing":
        return board
    if outcome == "failure":
        return _earn(board, action.hero, f"dies seeking the head of {name}", context)
    if commands:
        board = with_leader(board, heroes.command_of(board, foe), stunned=True)
    return _earn(
        heroes.kill(board, foe, "beheaded", context), action.hero, f"takes the head of {name}", context
    )


def _death(board: Board, action: Attempt, context: ActionContext) -> Board:
    unit = heroes.enemy_unit(board, action.against)
    if not (action.beaten or has_lost_half(board, board.active)):
        raise Refused("His army has not lost half its units. Tick this if it is beaten.", "beaten")
    target, done = label(board, unit), "It loses 1 strength, and he takes his own life"
    board, outcome = _roll(
        board, action.hero, f"seeks death against {target}", done, "killed, unknown", context
    )
    if outcome != "success":
        return board
    board = board.with_units(with_casualties(board, unit, min(unit.casualties + 1, MOST_CASUALTIES)))
    board = morale.call_for(board, 1 - board.active, f"{target} tests morale.", unit.id)
    board = heroes.kill(board, action.hero, "dead with honour", context)
    return _earn(board, action.hero, "dies an honourable death", context)


FEATS: dict[Feat, Callable[[Board, Attempt, ActionContext], Board]] = {
    "challenge": _challenge,
    "rearguard": _rearguard,
    "charge": _charge,
    "head": _head,
    "death": _death,
}


def rearguards_to_roll(board: Board) -> list[Hero]:
    holding = (hero for hero in heroes.heroes_on(board, board.active) if hero.stands and not hero.acted)
    return [hero for hero in holding if heroes.is_afield(board, hero.unit)]


def hold_on(board: Board, seat: int, action: HoldOn, context: ActionContext) -> Board:
    if find_hero(board, action.hero) not in rearguards_to_roll(board):
        raise Refused("He has no roll to make as a rearguard.")
    if action.stays:
        return _stand(with_hero(board, action.hero, acted=True), action.hero, context)
    context.note(
        "rejoins", None, f"{heroes.name_of(board, action.hero)} gives up the rear, and rejoins his unit."
    )
    return with_hero(board, action.hero, acted=True, stands=0)


def ready_heroes(board: Board) -> list[Hero]:
    free = (hero for hero in heroes.heroes_on(board, board.active) if not (hero.acted or hero.stands))
    return [hero for hero in free if heroes.is_afield(board, hero.unit)]


def _may_attempt(seen: View) -> bool:
    return on_own_honour_turn(seen) and bool(ready_heroes(seen.board))


MOVES = {
    Attempt: in_the_open(attempt, _may_attempt),
    HoldOn: in_the_open(
        hold_on, lambda seen: on_own_honour_turn(seen) and bool(rearguards_to_roll(seen.board))
    ),
}
