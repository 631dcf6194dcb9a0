"""Clans that start off the table, and how they come on."""

from dataclasses import replace

from battles.companion.rules.orders import command_roll, describe_roll, dice_of
from battles.companion.rules.state import Board, Command, Due
from core.engine.context import ActionContext
from core.text.messages import Message


def begin_turn(board: Board, context: ActionContext) -> Board:
    for clan in board.clans(board.active):
        if clan.entering:
            context.log("battle.enters", clan.side, leader=clan.leader, where=clan.entering)
            board = on_the_table(board, clan)
        elif clan.delayed:
            board = board.owing(Due("delayed", clan.side, clan.id))
    return board


def on_the_table(board: Board, clan: Command) -> Board:
    board = board.with_units(*(replace(unit, absent=False) for unit in board.units_of(clan)))
    return board.with_commands(replace(clan, absent=False, delayed=False, entering=""))


def roll_for_delayed(board: Board, due: Due, context: ActionContext) -> Board:
    """The roll is on the general's rating, and the maku gives no re-roll."""
    clan = board.command(due.command)
    roll = command_roll(context, board.general(due.side), Message("battle.for-delayed", leader=clan.leader))
    code = "battle.delayed.passed" if roll.passed else "battle.delayed.failed"
    context.log(code, due.side, *dice_of(roll), leader=clan.leader, roll=describe_roll(roll))
    return board.with_commands(replace(clan, entering=Message("battle.long-edge"))) if roll.passed else board
