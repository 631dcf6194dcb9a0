"""Clans that start off the table, and how they come on."""

from dataclasses import replace

from battles.companion.rules.moves import find_command
from battles.companion.rules.orders import command_roll, dice_of, in_words
from battles.companion.rules.state import Board, Command, Due
from core.engine.context import ActionContext


def begin_turn(board: Board, context: ActionContext) -> Board:
    for clan in board.clans(board.active):
        if clan.entering:
            context.note("enters", clan.side, f"brings on the clan of {clan.leader}, {clan.entering}.")
            board = on_the_table(board, clan)
        elif clan.delayed:
            board = board.owing(Due("delayed", clan.side, clan.id))
    return board


def on_the_table(board: Board, clan: Command) -> Board:
    board = board.with_units(*(replace(unit, absent=False) for unit in board.units_of(clan)))
    return board.with_commands(replace(clan, absent=False, delayed=False, entering=""))


def roll_for_delayed(board: Board, due: Due, context: ActionContext) -> Board:
    """On the general's rating, and never re-rolled: the maku gives no help."""
    clan = find_command(board, due.command)
    roll = command_roll(context, board.general(due.side), f"the delayed clan of {clan.leader}")
    outcome = "It enters next turn." if roll.passed else "It is still on the road."
    text = f"rolls for the delayed clan of {clan.leader}: {in_words(roll)}. {outcome}"
    context.note("delayed", due.side, text, *dice_of(roll))
    return (
        board.with_commands(replace(clan, entering="anywhere on their long edge")) if roll.passed else board
    )
