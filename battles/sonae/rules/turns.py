"""Activations, reactions, the change of turn, and the end of the battle."""

from dataclasses import replace
from fractions import Fraction

from battles.sonae.rules import ground
from battles.sonae.rules.actions import Activate, Concede, Decline, EndTurn, Finish, React
from battles.sonae.rules.geometry import bearing
from battles.sonae.rules.state import REACTION, SIDES, Activation, Board, Ending, Result, Sonae
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

DICE = (1, 2, 3)
FAILURES_THAT_END_A_TURN = 2


def named(board: Board, id: int, part: str = "sonae") -> Sonae:
    if not 0 <= id < len(board.sonae):
        raise Refused("sonae.no-such-sonae", part)
    return board.sonae[id]


def own(board: Board, side: int, id: int) -> Sonae:
    sonae = named(board, id)
    if sonae.side != side or sonae.eliminated:
        raise Refused("sonae.not-your-own", "sonae")
    return sonae


def may_activate(board: Board) -> list[Sonae]:
    return [each for each in board.army(board.active) if not each.activated]


def may_react(board: Board) -> list[Sonae]:
    return [each for each in board.army(1 - board.active) if not each.reacted]


def activate(board: Board, side: int, action: Activate, context: ActionContext) -> Board:
    sonae = own(board, side, action.sonae)
    if sonae.activated:
        raise Refused("sonae.already-activated", "sonae", "R73", lord=sonae.lord)
    if action.dice not in DICE:
        raise Refused("sonae.wrong-dice", "dice")
    dice = context.handful(side, Message("sonae.to-activate", lord=sonae.lord), action.dice)
    won = sum(die.face >= sonae.quality for die in dice)
    failed = action.dice - won
    actions = Message("sonae.actions", count=won) if won else Message("sonae.no-action")
    results = (actions, Message("sonae.failures", count=failed)) if failed else (actions,)
    code = "sonae.activation.last" if failed >= FAILURES_THAT_END_A_TURN else "sonae.activation"
    context.log(code, side, *dice, lord=sonae.lord, quality=sonae.quality, results=results)
    board = board.with_sonae(sonae.id, activated=True)
    return replace(board, activation=Activation(sonae.id, won, failed), offers=failed)


def react(board: Board, side: int, action: React, context: ActionContext) -> Board:
    sonae = own(board, side, action.sonae)
    if sonae.reacted:
        raise Refused("sonae.already-reacted", "sonae", "R73", lord=sonae.lord)
    die = context.roll(side, Message("sonae.to-react", lord=sonae.lord))
    won = die.face >= REACTION
    context.log("sonae.reaction" if won else "sonae.reaction.failed", side, die, lord=sonae.lord)
    reaction = Activation(sonae.id, 1, reaction=True) if won else None
    return replace(board.with_sonae(sonae.id, reacted=True), offers=board.offers - 1, reaction=reaction)


def decline(board: Board, side: int, action: Decline, context: ActionContext) -> Board:
    context.log("sonae.decline", side)
    return replace(board, offers=0)


def spend(board: Board, actions: int) -> Board:
    assert board.acting
    left = replace(board.acting, actions=board.acting.actions - actions)
    return replace(board, reaction=left) if left.reaction else replace(board, activation=left)


def finish(board: Board, side: int, action: Finish, context: ActionContext) -> Board:
    assert board.acting
    context.log("sonae.pass.halt", side, lord=board.actor.lord)
    return spend(board, board.acting.actions)


def end_turn(board: Board, side: int, action: EndTurn, context: ActionContext) -> Board:
    context.log("sonae.pass.turn", side)
    return _next_turn(board, context)


def carry_on(board: Board, context: ActionContext) -> Board:
    """Closes each reaction, activation and turn that has nothing left in it."""
    if board.result or board.choice or board.step == "deploy":
        return board
    if board.reaction:
        if _goes_on(board, board.reaction):
            return board
        board = replace(board, reaction=None)
    if board.offers:
        if may_react(board):
            return board
        board = replace(board, offers=0)
    if activation := board.activation:
        if _goes_on(board, activation):
            return board
        board = replace(board, activation=None)
        if activation.failures >= FAILURES_THAT_END_A_TURN:
            return _next_turn(board, context)
    return board if may_activate(board) else _next_turn(board, context)


def _goes_on(board: Board, activation: Activation) -> bool:
    return activation.actions > 0 and not board.sonae[activation.sonae].eliminated


def _next_turn(board: Board, context: ActionContext) -> Board:
    if board.active and board.turn >= board.last_turn:
        return _nightfall(board, context)
    rested = tuple(
        replace(each, activated=False, reacted=False, rearranged=False, disengaged=False)
        for each in board.sonae
    )
    board = replace(board, sonae=rested, turn=board.turn + board.active, active=1 - board.active)
    context.log("sonae.turn", board.active, turn=board.turn)
    return board if board.active else _waver(board, context)


def _waver(board: Board, context: ActionContext) -> Board:
    """Rolls for the side that a waiting lord joins, if any (R80)."""
    lord = board.undecided
    if not lord or not board.wavering or board.turn < board.wavering.from_turn:
        return board
    die = context.roll(board.active, Message("sonae.choice-of-side", lord=lord.lord))
    side = next((side for side in SIDES if die.face in board.wavering.joins[side]), None)
    if side is None:
        context.log("sonae.waverer.waits", None, die, lord=lord.lord)
        return board
    context.log("sonae.waverer.joins", None, die, lord=lord.lord, army=board.sides[side].name)
    lord, near, spot = replace(lord, side=side), board.wavering.near, None
    if board.mapped:
        # R80a. Square to the table and facing in, so that he fits wherever there is room for a sonae.
        facing = round(bearing(near, (board.table.width / 2, board.table.depth / 2)) / 90) * 90 % 360
        spot = ground.nearest_spot(
            near, facing, board.table.box, lambda s: not ground.why_not_there(board, lord, s)
        )
    return board.with_sonae(lord.id, side=side, spot=spot)


def _loyal(board: Board, side: int) -> list[Sonae]:
    return [each for each in board.sonae if each.side == side and not each.waverer]


def losses(board: Board, side: int) -> tuple[int, int]:
    """Counts a side's eliminated sonae, and the number at which its army breaks (R79)."""
    army = _loyal(board, side)
    return sum(each.eliminated for each in army), (len(army) + 1) // 2


def after_elimination(board: Board, fallen: Sonae, context: ActionContext) -> Board:
    assert fallen.side is not None
    lost, limit = losses(board, fallen.side)
    winner = 1 - fallen.side
    if fallen.commander:
        context.log("sonae.result.commander", winner, lord=fallen.lord)
        return _end(board, winner, "commander")
    if lost >= limit:
        context.log("sonae.result.half", winner)
        return _end(board, winner, "half")
    return board


def share_lost(board: Board, side: int) -> Fraction:
    """The share of its first bases that an army has lost. An eliminated sonae has lost them all."""
    army = _loyal(board, side)
    standing = sum(len(each.bases) for each in army if not each.eliminated)
    return 1 - Fraction(standing, sum(len(each.bases + each.lost) for each in army))


def _nightfall(board: Board, context: ActionContext) -> Board:
    """Ends the battle in favour of the side that has lost the smaller share of its bases (R79a)."""
    first, second = (share_lost(board, side) for side in SIDES)
    winner = None if first == second else int(second < first)
    context.log("sonae.result.draw" if winner is None else "sonae.result.nightfall", winner)
    return _end(board, winner, "nightfall")


def concede(board: Board, side: int, action: Concede, context: ActionContext) -> Board:
    context.log("sonae.result.conceded", 1 - side)
    return _end(board, 1 - side, "conceded")


def _end(board: Board, winner: int | None, ending: Ending) -> Board:
    return replace(
        board, result=Result(winner, ending), activation=None, offers=0, reaction=None, choice=None
    )
