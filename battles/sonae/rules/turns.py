"""Activations, reactions, the change of turn, and the end of the battle."""

from dataclasses import replace
from fractions import Fraction

from battles.sonae.rules import ground
from battles.sonae.rules.actions import Activate, Concede, Decline, EndTurn, Finish, React
from battles.sonae.rules.geometry import bearing
from battles.sonae.rules.state import REACTION, SEATS, Activation, Board, Ending, Result, Sonae
from core.engine.context import ActionContext
from core.engine.game import Refused

DICE = (1, 2, 3)
FAILURES_THAT_END_A_TURN = 2


def named(board: Board, id: int, part: str = "sonae") -> Sonae:
    if not 0 <= id < len(board.sonae):
        raise Refused("There is no such sonae.", part)
    return board.sonae[id]


def own(board: Board, seat: int, id: int) -> Sonae:
    sonae = named(board, id)
    if sonae.seat != seat or sonae.eliminated:
        raise Refused("Pick one of your own sonae that is in the battle.", "sonae")
    return sonae


def may_activate(board: Board) -> list[Sonae]:
    return [each for each in board.army(board.active) if not each.activated]


def may_react(board: Board) -> list[Sonae]:
    return [each for each in board.army(1 - board.active) if not each.reacted]


def activate(board: Board, seat: int, action: Activate, context: ActionContext) -> Board:
    sonae = own(board, seat, action.sonae)
    if sonae.activated:
        raise Refused(f"{sonae.lord} has already activated this turn.", "sonae", "R73")
    if action.dice not in DICE:
        raise Refused("Roll one, two or three dice.", "dice")
    dice = context.handful(seat, f"{sonae.lord}'s activation", action.dice)
    won = sum(die.face >= sonae.quality for die in dice)
    failed = action.dice - won
    outcome = _counted(won, "action") + (f" and {_counted(failed, 'failure')}" if failed else "")
    ending = " The turn ends with this activation." if failed >= FAILURES_THAT_END_A_TURN else ""
    context.note("activation", seat, f"activates {sonae.lord} on {sonae.quality}+: {outcome}.{ending}", *dice)
    board = board.with_sonae(sonae.id, activated=True)
    return replace(board, activation=Activation(sonae.id, won, failed), offers=failed)


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' if count > 1 else ''}"


def react(board: Board, seat: int, action: React, context: ActionContext) -> Board:
    sonae = own(board, seat, action.sonae)
    if sonae.reacted:
        raise Refused(f"{sonae.lord} has already tried to react this turn.", "sonae", "R73")
    die = context.roll(seat, f"{sonae.lord}'s reaction")
    won = die.face >= REACTION
    text = f"reacts with {sonae.lord}: 1 action." if won else f"fails to react with {sonae.lord}."
    context.note("reaction", seat, text, die)
    reaction = Activation(sonae.id, 1, reaction=True) if won else None
    return replace(board.with_sonae(sonae.id, reacted=True), offers=board.offers - 1, reaction=reaction)


def decline(board: Board, seat: int, action: Decline, context: ActionContext) -> Board:
    context.note("decline", seat, "does not react.")
    return replace(board, offers=0)


def spend(board: Board, actions: int) -> Board:
    assert board.acting
    left = replace(board.acting, actions=board.acting.actions - actions)
    return replace(board, reaction=left) if left.reaction else replace(board, activation=left)


def finish(board: Board, seat: int, action: Finish, context: ActionContext) -> Board:
    assert board.acting
    context.note("pass", seat, f"halts {board.sonae[board.acting.sonae].lord}.")
    return spend(board, board.acting.actions)


def end_turn(board: Board, seat: int, action: EndTurn, context: ActionContext) -> Board:
    context.note("pass", seat, "ends the turn.")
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
    context.note("turn", board.active, f"begins turn {board.turn}.")
    return board if board.active else _waver(board, context)


def _waver(board: Board, context: ActionContext) -> Board:
    """R80."""
    lord = next((each for each in board.sonae if each.seat is None), None)
    if not lord or not board.wavering or board.turn < board.wavering.from_turn:
        return board
    die = context.roll(board.active, f"{lord.lord}'s choice of side")
    seat = next((seat for seat in SEATS if die.face in board.wavering.joins[seat]), None)
    if seat is None:
        context.note("waverer", None, f"{lord.lord} waits.", die)
        return board
    context.note("waverer", None, f"{lord.lord} takes the field for {board.sides[seat].name}.", die)
    lord, near, spot = replace(lord, seat=seat), board.wavering.near, None
    if board.mapped:
        # R80a. Square to the table and facing in, so that he fits wherever there is room for a sonae.
        facing = round(bearing(near, (board.table.width / 2, board.table.depth / 2)) / 90) * 90 % 360
        spot = ground.nearest_spot(
            near, facing, board.table.box, lambda s: not ground.why_not_there(board, lord, s)
        )
    return board.with_sonae(lord.id, seat=seat, spot=spot)


def _loyal(board: Board, seat: int) -> list[Sonae]:
    return [each for each in board.sonae if each.seat == seat and not each.waverer]


def losses(board: Board, seat: int) -> tuple[int, int]:
    """R79: the sonae eliminated, and the number at which the army breaks."""
    army = _loyal(board, seat)
    return sum(each.eliminated for each in army), (len(army) + 1) // 2


def after_elimination(board: Board, fallen: Sonae, context: ActionContext) -> Board:
    assert fallen.seat is not None
    lost, limit = losses(board, fallen.seat)
    if fallen.commander:
        return _end(board, 1 - fallen.seat, "commander", f"wins: {fallen.lord} has fallen.", context)
    if lost >= limit:
        return _end(board, 1 - fallen.seat, "half", "wins: half the enemy's sonae are gone.", context)
    return board


def share_lost(board: Board, seat: int) -> Fraction:
    """Of the bases that the army began with. An eliminated sonae has lost them all."""
    army = _loyal(board, seat)
    standing = sum(len(each.bases) for each in army if not each.eliminated)
    return 1 - Fraction(standing, sum(len(each.bases + each.lost) for each in army))


def _nightfall(board: Board, context: ActionContext) -> Board:
    """R79a."""
    first, second = (share_lost(board, seat) for seat in SEATS)
    if first == second:
        return _end(
            board, None, "nightfall", "Night falls on equal losses, and the battle is drawn.", context
        )
    return _end(
        board, int(second < first), "nightfall", "wins at nightfall, with the lighter losses.", context
    )


def concede(board: Board, seat: int, action: Concede, context: ActionContext) -> Board:
    return _end(board, 1 - seat, "conceded", "wins: the enemy concedes.", context)


def _end(board: Board, winner: int | None, ending: Ending, text: str, context: ActionContext) -> Board:
    context.note("result", winner, text)
    return replace(
        board, result=Result(winner, ending), activation=None, offers=0, reaction=None, choice=None
    )
