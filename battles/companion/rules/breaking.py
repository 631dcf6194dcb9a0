"""Broken clans, and a beaten army."""

from armies.rules.combat.breaking import army_is_beaten, clan_is_broken
from battles.companion.rules import duty
from battles.companion.rules.combat import troops
from battles.companion.rules.state import Board, Command
from core.engine.context import ActionContext


def is_spent(board: Board, clan: Command) -> bool:
    """Whether over half of its units are lost or shaken. Cannon count only where they are most of it."""
    units = [(troops.kind(unit), unit.destroyed or unit.shaken) for unit in board.units_of(clan)]
    return clan_is_broken(board.figures, units)


def begin_turn(board: Board, context: ActionContext) -> Board:
    was_beaten = is_beaten(board, board.active)
    for clan in board.clans(board.active):
        if not (clan.broken or clan.absent) and is_spent(board, clan):
            board = duty.clan_breaks(board, board.active, duty.ClanBreaks(clan.id), context)
    if is_beaten(board, board.active) and not was_beaten:
        context.log("battle.beaten", board.active)
    return board


def is_beaten(board: Board, side: int) -> bool:
    """Whether half its clans or more are broken. One that broke counts for the side it broke under (R33b)."""
    clans = [
        each
        for each in board.commands
        if not each.general and (each.side if each.broke_under is None else each.broke_under) == side
    ]
    return army_is_beaten(board.figures, sum(clan.broken for clan in clans), len(clans))
