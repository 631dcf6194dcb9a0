"""Whose dice a battle is fought with (R146), and a tray for any roll that it has no button for (R147)."""

from dataclasses import dataclass, replace

from battles.companion.rules.moves import acts_for
from battles.companion.rules.state import SIDES, Board, State
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

MOST_DICE = 30


@dataclass(frozen=True)
class ChooseDice:
    own: bool


@dataclass(frozen=True)
class RollTray:
    dice: int


def choose_dice(board: Board, actor: int, action: ChooseDice, context: ActionContext) -> Board:
    if action.own != board.own_dice:
        context.log("battle.dice.own" if action.own else "battle.dice.server")
    return replace(board, own_dice=action.own)


def roll_tray(board: Board, actor: int, action: RollTray, context: ActionContext) -> Board:
    if not 1 <= action.dice <= MOST_DICE:
        raise Refused("battle.tray-range", "dice", most=MOST_DICE)
    side = board.active if acts_for(board, actor, board.active) or actor not in SIDES else actor
    dice = context.handful(side, Message("battle.for-the-tray"), action.dice)
    faces = [die.face for die in dice]
    # Named by score, since whoever rolled knows which score they need.
    scores = {f"on_{score}": sum(face >= score for face in faces) for score in range(2, 7)}
    in_order = sorted(dice, key=lambda die: -die.face)
    context.log("battle.tray", side, *in_order, count=len(dice), total=sum(faces), **scores)
    return board


def begun_with(state: State, real_dice: bool) -> State:
    """A game of real dice begins with the players' own, since typing in every face is slow."""
    return replace(state, board=replace(state.board, own_dice=real_dice))
