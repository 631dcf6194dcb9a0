"""A bribe from the pregame, which is checked at the first blunder by an enemy clan leader."""

from dataclasses import replace

from battles.companion.rules.state import Board, Command, CommandRoll, Due, State, enemy
from battles.companion.rules.throws import throw_of
from core.engine.context import ActionContext
from core.text.messages import Message
from pregame.rules.odds import BRIBE_TAKES


def may_be_bribed(board: Board, command: Command) -> bool:
    unchecked = board.sides[enemy(command.side)].bribe and all(due.kind != "subversion" for due in board.dues)
    return bool(unchecked) and not (command.general or command.dead or command.absent)


def after(board: Board, command: Command, roll: CommandRoll) -> Board:
    if roll.blunder and may_be_bribed(board, command):
        return board.owing(Due("subversion", enemy(command.side), command.id))
    return board


def check(state: State, due: Due, context: ActionContext) -> State:
    board, briber = state.board, state.board.sides[due.side]
    clan = board.command(due.command)
    die = context.roll(due.side, Message("battle.for-bribe", leader=clan.leader))
    board = board.with_side(due.side, bribe=None)
    if min(6, die.face + throw_of(context).modifier) not in BRIBE_TAKES:
        context.log("battle.subversion", due.side, die, leader=clan.leader)
        return replace(state, board=board)
    if briber.bribe == "defect":
        context.log("battle.defects", due.side, die, leader=clan.leader)
        return _defect(replace(state, board=board), clan)
    turns = context.roll(due.side, Message("battle.for-idle-turns", leader=clan.leader))
    # R33b: they are counted from his side's next turn.
    yet_to_move = clan.side != board.active and clan.side != board.first
    until = board.turn + turns.face - yet_to_move
    context.log("battle.holds-back", due.side, die, turns, leader=clan.leader, count=turns.face, until=until)
    dues = tuple(each for each in board.dues if each.command != clan.id or each.kind != "feigned-flight")
    board = replace(board, dues=dues).with_commands(replace(clan, idle_until=until, maku_dice=0))
    return replace(state, board=board)


def _defect(state: State, clan: Command) -> State:
    """Moves a clan over with its hidden units, whose plans are lost. Its losses stay behind (R33b)."""
    board, secrets, units = state.board, state.secrets[clan.side], state.board.units_of(clan)
    gone, side = {clan.id, -clan.id, *(unit.id for unit in units)}, enemy(clan.side)
    stratagems = tuple(
        replace(each, fate="lost") if each.troops in gone and each.fate == "secret" else each
        for each in secrets.stratagems
    )
    dues = tuple(
        replace(due, side=side) if due.command == clan.id else due
        for due in board.dues
        if due.command != clan.id or due.kind in ("leader-killed", "clan-broken")
    )
    lost = [replace(unit, lost_by=clan.side) for unit in units if unit.destroyed and unit.lost_by is None]
    board = replace(board, dues=dues).with_units(*(replace(unit, absent=False) for unit in units))
    board = board.with_units(*lost)
    if clan.broken and clan.broke_under is None:
        clan = replace(clan, broke_under=clan.side)
    board = board.with_commands(replace(clan, side=side, turncoat=True, maku_dice=0, distance=None))
    return replace(state, board=board).with_secrets(clan.side, replace(secrets, stratagems=stratagems))
