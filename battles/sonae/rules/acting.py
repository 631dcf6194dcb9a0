"""What a sonae does with its actions, and the picks that an attack leads to."""

import math
from dataclasses import replace
from functools import reduce

from battles.sonae.rules import attacks, bases, ground, turns
from battles.sonae.rules.actions import Assault, Move, Pick, Rearrange, Shoot
from battles.sonae.rules.state import Bases, Board, Choice, Fight, Kind, Sonae
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

AIMED_COST = 2
ATTACKS = {
    ("shoot", False): "sonae.shot",
    ("shoot", True): "sonae.aimed-shot",
    ("assault", False): "sonae.plain-assault",
    ("assault", True): "sonae.targeted-assault",
}


def move(board: Board, side: int, action: Move, context: ActionContext) -> Board:
    sonae = board.actor
    if not board.mapped:
        spot, leaves = None, action.leaves_melee
        context.log("sonae.move.unmapped-out" if leaves else "sonae.move.unmapped", side, lord=sonae.lord)
    elif action.to is None:
        raise Refused("sonae.no-destination", "to", lord=sonae.lord)
    else:
        spot = ground.judge(board, sonae, action.to, action.facing)
        leaves = bool(ground.touching(board, sonae))
        if inches := round(math.dist(ground.spot_of(sonae).centre, spot.centre), 1):
            context.log("sonae.move.out" if leaves else "sonae.move", side, lord=sonae.lord, inches=inches)
        else:
            context.log("sonae.move.turn-out" if leaves else "sonae.move.turn", side, lord=sonae.lord)
    return turns.spend(board.with_sonae(sonae.id, spot=spot, disengaged=sonae.disengaged or leaves), 1)


def may_rearrange(board: Board) -> bool:
    """R74a: a reaction changes the front row only by attacking."""
    return not board.reaction and not board.actor.rearranged and len(bases.fronts(board.actor)) > 1


def rearrange(board: Board, side: int, action: Rearrange, context: ActionContext) -> Board:
    sonae = board.actor
    if board.reaction:
        raise Refused("sonae.rearranging-in-reaction", "front", "R74a")
    if sonae.rearranged:
        raise Refused("sonae.front-settled", "front", "R74", lord=sonae.lord)
    return _form(board, sonae, attacks.checked_front(sonae, action.front), context)


def _form(board: Board, sonae: Sonae, front: Bases, context: ActionContext, quietly: bool = False) -> Board:
    if front != sonae.front or not quietly:
        context.log("sonae.rearrange", sonae.side, lord=sonae.lord, bases=bases.tally(front))
    behind = bases.ordered(bases.without(sonae.bases, front))
    return board.with_sonae(sonae.id, front=front, behind=behind, rearranged=True)


def attack(board: Board, side: int, action: Shoot | Assault, context: ActionContext) -> Board:
    assert board.acting
    kind: Kind = "shoot" if isinstance(action, Shoot) else "assault"
    sonae, target = board.actor, turns.named(board, action.target, "target")
    cost = AIMED_COST if action.aimed else 1
    if cost > board.acting.actions:
        raise Refused("sonae.too-few-actions", "aimed", lord=sonae.lord)
    declared = attacks.declare(board, sonae, kind, target, action.face, action.front)
    board = _form(turns.spend(board, cost), sonae, declared.front, context, quietly=True)
    if declared.to:
        board = board.with_sonae(sonae.id, spot=declared.to)
    fight = Fight(kind, sonae.id, target.id, declared.face, action.aimed)
    return replace(
        board, choice=Choice("meet", 1 - side, target.id, bases.meetings(target, fight.face), fight)
    )


def pick(board: Board, side: int, action: Pick, context: ActionContext) -> Board:
    choice = board.choice
    assert choice
    picked = next((each for each in choice.options if sorted(each) == sorted(action.bases)), None)
    if picked is None:
        rows = (Message("sonae.row", bases=bases.tally(each)) for each in choice.options)
        options = reduce(lambda some, last: Message("sonae.rows", some=some, last=last), rows)
        raise Refused("sonae.not-an-option", "bases", options=options)
    outcome = {"meet": _roll, "loss": _lose, "gap": _fill}[choice.kind]
    return outcome(replace(board, choice=None), choice, picked, context)


def _roll(board: Board, choice: Choice, meeting: Bases, context: ActionContext) -> Board:
    fight, defender, side = choice.fight, choice.side, 1 - choice.side
    sonae, target = board.sonae[fight.attacker], board.sonae[fight.target]
    attack = Message(ATTACKS[fight.kind, fight.aimed], lord=sonae.lord)
    face = Message(f"sonae.face.{fight.face}")
    if fight.face != "front":
        context.log("sonae.meet", defender, lord=target.lord, face=face, bases=bases.tally(meeting))
    bonus = (bases.attack_bonus(fight.kind, sonae.front), bases.defence_bonus(fight.kind, target, meeting))
    dice = (context.roll(side, attack), context.roll(defender, Message("sonae.defence", lord=target.lord)))
    ours, theirs = dice[0].face + bonus[0], dice[1].face + bonus[1]
    repulsed = board.lower_loses and fight.kind == "assault" and ours < theirs  # R75a
    outcome = "hit" if ours > theirs else "repulsed" if repulsed else "miss"
    context.log(
        f"sonae.shoot.{outcome}" if fight.kind == "shoot" else f"sonae.assault.{outcome}",
        side,
        *dice,
        attack=attack,
        target=target.lord,
        face=face,
        roll=dice[0].face,
        bonus=bonus[0],
        defence_roll=dice[1].face,
        defence_bonus=bonus[1],
    )
    if ours > theirs:
        picker = side if fight.aimed else defender
        return replace(board, choice=Choice("loss", picker, target.id, bases.selections(meeting, 1), fight))
    if repulsed:
        return replace(board, choice=Choice("loss", side, sonae.id, bases.selections(sonae.front, 1), fight))
    return board


def _lose(board: Board, choice: Choice, lost: Bases, context: ActionContext) -> Board:
    sonae, fight = board.sonae[choice.sonae], choice.fight
    assert sonae.side is not None
    from_front = fight.face == "front" or sonae.id == fight.attacker
    front = bases.without(sonae.front, lost) if from_front else sonae.front
    behind = sonae.behind if from_front else bases.without(sonae.behind, lost)
    context.log("sonae.loss", sonae.side, lord=sonae.lord, base=Message(f"sonae.base.{lost[0]}"))
    board = board.with_sonae(sonae.id, front=front, behind=behind, lost=sonae.lost + lost)
    if not bases.survives(front + behind):
        code = "sonae.eliminated.too-few" if "samurai" in front + behind else "sonae.eliminated.no-samurai"
        context.log(code, lord=sonae.lord)
        return turns.after_elimination(board.with_sonae(sonae.id, eliminated=True, spot=None), sonae, context)
    if from_front:  # R72
        return replace(board, choice=Choice("gap", sonae.side, sonae.id, bases.selections(behind, 1), fight))
    return board


def _fill(board: Board, choice: Choice, filler: Bases, context: ActionContext) -> Board:
    sonae = board.sonae[choice.sonae]
    context.log("sonae.gap", sonae.side, lord=sonae.lord, base=Message(f"sonae.base.{filler[0]}"))
    front, behind = bases.ordered(sonae.front + filler), bases.without(sonae.behind, filler)
    return board.with_sonae(sonae.id, front=front, behind=behind)


def foregone(board: Board, choice: Choice) -> bool:
    """Whether a pick has one answer, or every answer eliminates the sonae."""
    if len(choice.options) == 1:
        return True
    held = board.sonae[choice.sonae].bases
    return choice.kind == "loss" and not any(
        bases.survives(bases.without(held, lost)) for lost in choice.options
    )
