"""Where honour and heroes join a battle: what they do at each of its moments."""

from dataclasses import replace

from battles.companion.rules.honour import feats, heroes, ledger, pips, signals
from battles.companion.rules.honour.layer import honour_of, leader_of, terms_of, with_honour, with_leader
from battles.companion.rules.honour_state import Errand, Honour, Leader
from battles.companion.rules.state import Board, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message


def begin(board: Board, context: ActionContext) -> Board:
    leaders = tuple(Leader(each.id, terms_of(board).scores.pip_die) for each in board.commands)
    return heroes.enlist(replace(board, honour=Honour(leaders)))


def begin_turn(board: Board, context: ActionContext) -> Board:
    for command in board.commands:
        if command.side == board.active:
            board = signals.arrive(board, command, context)
    return board


def end_turn(board: Board, context: ActionContext) -> Board:
    if waiting := _holding_up(board):
        raise Refused(waiting[0][1])
    ours = {each.id for each in board.commands if each.side == board.active}
    leaders = (
        replace(each, turns_held=each.turns_held + 1, stunned=False) if each.command in ours else each
        for each in honour_of(board).leaders
    )
    return with_honour(
        pips.close_opening(board),
        leaders=tuple(
            replace(each, pips=0, rolled=False, ordered=False, free_card=False) for each in leaders
        ),
        heroes=tuple(replace(each, acted=False, charged=None) for each in honour_of(board).heroes),
    )


def follow(before: Board, after: Board, context: ActionContext) -> Board:
    """Runs after every action, for whatever follows from a death, a defection or a new unit."""
    board = heroes.enlist(after)
    for was, now in zip(before.commands, after.commands, strict=True):
        if now.side != was.side:
            board = with_leader(
                board, now, errand=None, condemned=False, misread=None, pips=0, free_card=False
            )
        if now.dead and not was.dead:
            errand = leader_of(board, now).errand
            board = with_leader(
                board, now, condemned=False, errand=None if errand == Errand(None) else errand
            )
            # R36a.
            deed = Message("honour.deed.killing", leader=now.leader)
            board = ledger.claim(board, enemy(now.side), terms_of(board).scores.award, deed, context)
    return feats.drop_void_challenge(board, context)


def unsettled(board: Board) -> Message | None:
    """Says what honour would be dropped if the battle ended now."""
    honour = honour_of(board)
    if honour.claims:
        return Message("honour.judge-first", deed=honour.claims[0].deed)
    return Message("honour.answer-first") if honour.gauntlet else None


def waiting_for(board: Board) -> tuple[int, ...]:
    """The sides that owe an answer."""
    if board.honour is None or board.step != "battle":
        return ()
    judges = (ledger.judge_of(board, each.side, each.points) for each in board.honour.claims)
    return tuple(sorted({*(side for side, _ in _holding_up(board)), *judges}))


def _holding_up(board: Board) -> list[tuple[int, str]]:
    """Each side that keeps the turn from ending, with the code of the refusal."""
    honour, side = honour_of(board), board.active
    owed = (
        (honour.gauntlet, enemy(side), "honour.waits.challenge"),
        (honour.misread, side, "honour.waits.misreading"),
        (honour.condemned, side, "honour.waits.seppuku"),
        (feats.rearguards_to_roll(board), side, "honour.waits.rearguard"),
        *((True, test.side, "honour.waits.morale") for test in honour.tests),
    )
    return [(who, what) for waits, who, what in owed if waits]
