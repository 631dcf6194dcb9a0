"""A hero's five actions (R40), and the honour that each earns (R40b)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from battles.companion.rules import duels
from battles.companion.rules.honour import heroes, ledger, morale
from battles.companion.rules.honour.layer import (
    find_hero,
    honour_of,
    leader_of,
    terms_of,
    with_hero,
    with_honour,
    with_leader,
)
from battles.companion.rules.honour_state import Gauntlet, Hero, Scores
from battles.companion.rules.marks import MOST_CASUALTIES, with_casualties
from battles.companion.rules.moves import acts_for
from battles.companion.rules.state import Board, Name, View, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message, Value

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


@dataclass(frozen=True)
class AnswerChallenge:
    hero: int
    accepted: bool


def outcome_of(total: int, scores: Scores) -> Outcome:
    return (
        "success" if total >= scores.hero_succeeds else "failure" if total <= scores.hero_fails else "nothing"
    )


def has_lost_half(board: Board, side: int) -> bool:
    units = board.units_on(side)
    return 2 * sum(unit.destroyed for unit in units) >= len(units)


def rearguard_modifier(hero: Hero, scores: Scores) -> int:
    return scores.crossing * hero.crossing - TIRES * hero.stands


def attempt(board: Board, actor: int, action: Attempt, context: ActionContext) -> Board:
    if action.feat not in FEATS:
        raise Refused("honour.no-such-feat", "feat")
    board = heroes.step_forward(board, action.hero)
    if not action.placed:
        raise Refused("honour.not-placed", "placed")
    return FEATS[action.feat](board, action, context)


def _roll(
    board: Board,
    hero: int,
    feat: Feat,
    context: ActionContext,
    foe: Name = "",
    modifier: int = 0,
    success: str = "success",
) -> tuple[Board, Outcome]:
    """Rolls for an action, and kills the hero if he fails. `success` picks the sentence for a success."""
    name = heroes.name_of(board, hero)
    dice = context.handful(board.active, Message("honour.for-feat", hero=name), 2)
    total = sum(die.face for die in dice) + modifier
    outcome = outcome_of(total, terms_of(board).scores)
    score: Value = Message("honour.modified", total=total, modifier=modifier) if modifier else total
    variant = success if outcome == "success" else outcome
    context.log(f"honour.feat.{feat}-{variant}", None, *dice, hero=name, foe=foe, score=score)
    if outcome == "failure":
        board = heroes.kill(board, hero, Message(f"honour.fate.{feat}"), context)
    return board, outcome


def _earn(
    board: Board, hero: int, code: str, context: ActionContext, foe: Name = "", points: int = 1
) -> Board:
    deed = Message(code, hero=heroes.name_of(board, hero), foe=foe)
    return ledger.enter(board, board.active, points, deed, context)


def _challenge(board: Board, action: Attempt, context: ActionContext) -> Board:
    """Issues a challenge, which may be refused at a price (R41)."""
    if not board.terms.duels:
        raise Refused("honour.no-duels", "feat", "R41a")
    hero, foe = action.hero, heroes.check_foe(board, action.against)
    context.log("honour.challenge", hero=heroes.name_of(board, hero), foe=heroes.name_of(board, foe))
    return with_honour(board, gauntlet=Gauntlet(hero, foe))


def answer_challenge(board: Board, actor: int, action: AnswerChallenge, context: ActionContext) -> Board:
    gauntlet, side = honour_of(board).gauntlet, board.active
    if gauntlet is None or gauntlet.hero != action.hero:
        raise Refused("honour.challenge-answered")
    board = with_honour(board, gauntlet=None)
    ours, theirs = heroes.name_of(board, gauntlet.hero), heroes.name_of(board, gauntlet.against)
    if not action.accepted:
        board = ledger.enter(board, enemy(side), -1, Message("honour.deed.refuses", hero=theirs), context)
        board = ledger.enter(board, side, 1, Message("honour.deed.refused", hero=ours), context)
        return morale.call_for(board, enemy(side), Message("honour.test.refusal", hero=theirs))
    board, killed = duels.fight(board, side, (ours, theirs), context)
    board = ledger.enter(board, side, 1, Message("honour.deed.challenge", hero=ours, foe=theirs), context)
    for id, dead in zip((gauntlet.hero, gauntlet.against), killed, strict=True):
        if dead:
            board = heroes.kill(board, id, Message("honour.fate.duel"), context)
    return board


def drop_void_challenge(board: Board, context: ActionContext) -> Board:
    gauntlet = honour_of(board).gauntlet
    if gauntlet is None:
        return board
    both = gauntlet.hero, gauntlet.against
    sides = [heroes.command_of(board, id).side for id in both if heroes.is_afield(board, id)]
    if sides == [board.active, enemy(board.active)]:
        return board
    context.log("honour.challenge-void")
    return with_honour(board, gauntlet=None)


def is_challenged(seen: View) -> bool:
    return bool(honour_of(seen.board).gauntlet) and acts_for(
        seen.board, seen.viewer, enemy(seen.board.active)
    )


def _rearguard(board: Board, action: Attempt, context: ActionContext) -> Board:
    retiring = leader_of(board, heroes.command_of(board, action.hero)).order == "retire"
    if not (retiring or board.unit(action.hero).shaken):
        raise Refused("honour.not-retiring", "feat")
    board = _stand(with_hero(board, action.hero, crossing=action.crossing), action.hero, context)
    return _earn(board, action.hero, "honour.deed.rearguard", context)


def _stand(board: Board, id: int, context: ActionContext) -> Board:
    hero = find_hero(board, id)
    modifier = rearguard_modifier(hero, terms_of(board).scores)
    board, outcome = _roll(board, id, "rearguard", context, modifier=modifier)
    holds = outcome == "success" or (outcome == "nothing" and hero.stands)
    return with_hero(board, id, stands=hero.stands + 1) if holds else board


def _charge(board: Board, action: Attempt, context: ActionContext) -> Board:
    unit = heroes.enemy_unit(board, action.against)
    if unit.troops in heroes.BENEATH_HIM:
        raise Refused("honour.beneath-him", "target", "R40a")
    target = board.label(unit)
    board, outcome = _roll(board, action.hero, "charge", context, target)
    if outcome != "success":
        return board
    board = with_hero(board, action.hero, charged=unit.id)
    return _earn(board, action.hero, "honour.deed.charge", context, target, 1 + unit.shaken)


def _head(board: Board, action: Attempt, context: ActionContext) -> Board:
    foe = heroes.check_foe(board, action.against)
    name, commands = heroes.name_of(board, foe), board.is_command(foe)
    board, outcome = _roll(
        board, action.hero, "head", context, name, success="stuns" if commands else "success"
    )
    if outcome == "nothing":
        return board
    if outcome == "failure":
        return _earn(board, action.hero, "honour.deed.dies-seeking", context, name)
    if commands:
        board = with_leader(board, heroes.command_of(board, foe), stunned=True)
    board = heroes.kill(board, foe, Message("honour.fate.beheaded"), context)
    return _earn(board, action.hero, "honour.deed.head", context, name)


def _death(board: Board, action: Attempt, context: ActionContext) -> Board:
    unit = heroes.enemy_unit(board, action.against)
    if not (action.beaten or has_lost_half(board, board.active)):
        raise Refused("honour.not-beaten", "beaten")
    target = board.label(unit)
    board, outcome = _roll(board, action.hero, "death", context, target)
    if outcome != "success":
        return board
    board = board.with_units(with_casualties(board, unit, min(unit.casualties + 1, MOST_CASUALTIES)))
    board = morale.call_for(board, 1 - board.active, Message("honour.test.unit", unit=target), unit.id)
    board = heroes.kill(board, action.hero, Message("honour.fate.honourable"), context)
    return _earn(board, action.hero, "honour.deed.death", context)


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


def hold_on(board: Board, actor: int, action: HoldOn, context: ActionContext) -> Board:
    if find_hero(board, action.hero) not in rearguards_to_roll(board):
        raise Refused("honour.no-rearguard")
    if action.stays:
        return _stand(with_hero(board, action.hero, acted=True), action.hero, context)
    context.log("honour.rejoins", hero=heroes.name_of(board, action.hero))
    return with_hero(board, action.hero, acted=True, stands=0)


def ready_heroes(board: Board) -> list[Hero]:
    free = (hero for hero in heroes.heroes_on(board, board.active) if not (hero.acted or hero.stands))
    return [hero for hero in free if heroes.is_afield(board, hero.unit)]
