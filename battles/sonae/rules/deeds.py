"""What a sonae does with its actions, and the picks that an attack leads to."""

import math
from dataclasses import dataclass, replace

from battles.sonae.rules import attacks, bases, ground, turns
from battles.sonae.rules.actions import Assault, Move, Pick, Rearrange, Shoot
from battles.sonae.rules.state import Bases, Board, Choice, Fight, Kind, Sonae
from core.engine.context import ActionContext
from core.engine.game import Event, Refused
from core.text.messages import Message

AIMED_COST = 2
NAMES = {
    ("shoot", False): "shot",
    ("shoot", True): "aimed shot",
    ("assault", False): "assault",
    ("assault", True): "targeted assault",
}


@dataclass(frozen=True)
class Clash(Event):
    """An attack's line in the log, with its figures for a simulation to read."""

    bonus: tuple[int, int] = (0, 0)
    hit: bool = False


def actor(board: Board) -> Sonae:
    assert board.acting
    return board.sonae[board.acting.sonae]


def move(board: Board, seat: int, action: Move, context: ActionContext) -> Board:
    sonae = actor(board)
    if not board.mapped:
        spot, leaves, text = None, action.leaves_melee, f"moves {sonae.lord}"
    elif action.to is None:
        raise Refused(f"Say where {sonae.lord} is to go.", "to")
    else:
        spot, leaves = (
            ground.judge(board, sonae, action.to, action.facing),
            bool(ground.touching(board, sonae)),
        )
        length = round(math.dist(ground.spot_of(sonae).centre, spot.centre), 1)
        text = f"moves {sonae.lord} {length:g}″" if length else f"turns {sonae.lord}"
    context.note("move", seat, text + (" out of the melee." if leaves else "."))
    return turns.spend(board.with_sonae(sonae.id, spot=spot, disengaged=sonae.disengaged or leaves), 1)


def may_rearrange(board: Board) -> bool:
    """R74a: a reaction changes the front row only by attacking."""
    return not board.reaction and not actor(board).rearranged and len(bases.fronts(actor(board))) > 1


def rearrange(board: Board, seat: int, action: Rearrange, context: ActionContext) -> Board:
    sonae = actor(board)
    if board.reaction:
        raise Refused("A reaction brings bases forward only to shoot or assault.", "front", "R74a")
    if sonae.rearranged:
        raise Refused(f"{sonae.lord}'s front row is settled for this turn.", "front", "R74")
    return _form(board, sonae, attacks.checked_front(sonae, action.front), context)


def _form(board: Board, sonae: Sonae, front: Bases, context: ActionContext, quietly: bool = False) -> Board:
    if front != sonae.front or not quietly:
        context.note("rearrange", sonae.seat, f"puts {bases.words(front)} in {sonae.lord}'s front row.")
    behind = bases.ordered(bases.without(sonae.bases, front))
    return board.with_sonae(sonae.id, front=front, behind=behind, rearranged=True)


def attack(board: Board, seat: int, action: Shoot | Assault, context: ActionContext) -> Board:
    assert board.acting
    kind: Kind = "shoot" if isinstance(action, Shoot) else "assault"
    sonae, target = actor(board), turns.named(board, action.target, "target")
    cost = AIMED_COST if action.aimed else 1
    if cost > board.acting.actions:
        raise Refused(f"That takes two actions, and {sonae.lord} has one.", "aimed")
    declared = attacks.declare(board, sonae, kind, target, action.face, action.front)
    board = _form(turns.spend(board, cost), sonae, declared.front, context, quietly=True)
    if declared.to:
        board = board.with_sonae(sonae.id, spot=declared.to)
    fight = Fight(kind, sonae.id, target.id, declared.face, action.aimed)
    return replace(
        board, choice=Choice("meet", 1 - seat, target.id, bases.meetings(target, fight.face), fight)
    )


def pick(board: Board, seat: int, action: Pick, context: ActionContext) -> Board:
    choice = board.choice
    assert choice
    picked = next((each for each in choice.options if sorted(each) == sorted(action.bases)), None)
    if picked is None:
        raise Refused(f"Pick one of these: {'; '.join(map(bases.words, choice.options))}.", "bases")
    outcome = {"meet": _roll, "loss": _lose, "gap": _fill}[choice.kind]
    return outcome(replace(board, choice=None), choice, picked, context)


def _roll(board: Board, choice: Choice, meeting: Bases, context: ActionContext) -> Board:
    fight, defender, seat = choice.fight, choice.seat, 1 - choice.seat
    sonae, target = board.sonae[fight.attacker], board.sonae[fight.target]
    name = NAMES[fight.kind, fight.aimed]
    if fight.face != "front":
        context.note("meet", defender, f"guards {target.lord}'s {fight.face} with {bases.words(meeting)}.")
    bonus = (bases.attack_bonus(fight.kind, sonae.front), bases.defence_bonus(fight.kind, target, meeting))
    dice = (context.roll(seat, f"{sonae.lord}'s {name}"), context.roll(defender, f"{target.lord}'s defence"))
    ours, theirs = dice[0].face + bonus[0], dice[1].face + bonus[1]
    repulsed = board.lower_loses and fight.kind == "assault" and ours < theirs  # R75a
    text = (
        f"rolls for {sonae.lord}'s {name} on {target.lord}'s {fight.face}: "
        f"{dice[0].face} + {bonus[0]} against {dice[1].face} + {bonus[1]}, "
        f"{'a hit' if ours > theirs else 'thrown back' if repulsed else 'no effect'}."
    )
    context.events.append(
        Clash(Message(f"old.{fight.kind}", text=text), seat, dice, bonus=bonus, hit=ours > theirs)
    )
    if ours > theirs:
        picker = seat if fight.aimed else defender
        return replace(board, choice=Choice("loss", picker, target.id, bases.selections(meeting, 1), fight))
    if repulsed:
        return replace(board, choice=Choice("loss", seat, sonae.id, bases.selections(sonae.front, 1), fight))
    return board


def _lose(board: Board, choice: Choice, lost: Bases, context: ActionContext) -> Board:
    sonae, fight = board.sonae[choice.sonae], choice.fight
    assert sonae.seat is not None
    from_front = fight.face == "front" or sonae.id == fight.attacker
    front = bases.without(sonae.front, lost) if from_front else sonae.front
    behind = sonae.behind if from_front else bases.without(sonae.behind, lost)
    context.note("loss", sonae.seat, f"loses {bases.words(lost)} base from {sonae.lord}.")
    board = board.with_sonae(sonae.id, front=front, behind=behind, lost=sonae.lost + lost)
    if not bases.survives(front + behind):
        why = "fewer than three bases" if "samurai" in front + behind else "no samurai"
        context.note("eliminated", None, f"{sonae.lord} is eliminated, with {why} left.")
        return turns.after_elimination(board.with_sonae(sonae.id, eliminated=True, spot=None), sonae, context)
    if from_front:  # R72
        return replace(board, choice=Choice("gap", sonae.seat, sonae.id, bases.selections(behind, 1), fight))
    return board


def _fill(board: Board, choice: Choice, filler: Bases, context: ActionContext) -> Board:
    sonae = board.sonae[choice.sonae]
    context.note(
        "gap", sonae.seat, f"fills the gap in {sonae.lord}'s front row with {bases.words(filler)} base."
    )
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
