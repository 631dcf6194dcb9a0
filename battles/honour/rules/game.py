"""Where honour and heroes join a battle."""

from dataclasses import replace

from battles.companion.rules.moves import Move
from battles.companion.rules.state import Board, enemy
from battles.honour.rules import (
    challenges,
    feats,
    formations,
    heroes,
    ledger,
    morale,
    pips,
    seppuku,
    signals,
    terms,
)
from battles.honour.rules.layer import changed, honour_of, leader_of, terms_of, with_leader
from battles.honour.rules.state import Errand, Honour, Leader
from core.engine.context import ActionContext
from core.engine.game import Refused

TOPICS = (terms, pips, ledger, formations, signals, morale, seppuku, heroes, challenges, feats)
MOVES: dict[type, Move] = {kind: move for topic in TOPICS for kind, move in topic.MOVES.items()}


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
        raise Refused(f"The turn cannot end yet: {waiting[0][1]}.")
    ours = {each.id for each in board.commands if each.side == board.active}
    leaders = (
        replace(each, turns_held=each.turns_held + 1, stunned=False) if each.command in ours else each
        for each in honour_of(board).leaders
    )
    return changed(
        pips.close_opening(board),
        leaders=tuple(
            replace(each, pips=0, rolled=False, ordered=False, free_card=False) for each in leaders
        ),
        heroes=tuple(replace(each, acted=False, charged=None) for each in honour_of(board).heroes),
    )


def follow(before: Board, after: Board, context: ActionContext) -> Board:
    """After every action, for whatever follows from a death, a defection or a new unit."""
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
            board = ledger.claim(
                board, enemy(now.side), terms_of(board).scores.award, f"Killing {now.leader}", context
            )
    return challenges.drop_if_void(board, context)


def totals(board: Board) -> tuple[int, int]:
    return ledger.totals(board)


def unsettled(board: Board) -> str | None:
    """Honour that would be dropped if the battle ended now."""
    honour = honour_of(board)
    if honour.claims:
        return f"First a claim of honour must be judged: {honour.claims[0].deed}."
    return "First a challenge must be answered." if honour.gauntlet else None


def waiting_for(board: Board) -> tuple[int, ...]:
    """The seats that owe an answer."""
    if board.honour is None or board.step != "battle":
        return ()
    judges = (ledger.judge_of(board, each.side, each.points) for each in board.honour.claims)
    return tuple(sorted({*(side for side, _ in _holding_up(board)), *judges}))


def _holding_up(board: Board) -> list[tuple[int, str]]:
    honour, side = honour_of(board), board.active
    owed = (
        (honour.gauntlet, enemy(side), "a challenge waits for its answer"),
        (any(each.misread is not None for each in honour.leaders), side, "a misread signal is not settled"),
        (any(each.condemned for each in honour.leaders), side, "an order of seppuku has arrived"),
        (feats.rearguards_to_roll(board), side, "a rearguard must roll again"),
        *((True, test.side, "a morale test is not reported") for test in honour.tests),
    )
    return [(who, what) for waits, who, what in owed if waits]
