"""A hero's challenge, which may be refused at a price (R41)."""

from dataclasses import dataclass

from battles.companion.rules import duels
from battles.companion.rules.honour import heroes, ledger, morale
from battles.companion.rules.honour.layer import changed, honour_of
from battles.companion.rules.honour_state import Gauntlet
from battles.companion.rules.moves import keeps
from battles.companion.rules.state import Board, View, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class AnswerChallenge:
    hero: int
    accepted: bool


def call_out(board: Board, hero: int, against: int | None, context: ActionContext) -> Board:
    if not board.terms.duels:
        raise Refused("honour.no-duels", "feat", "R41a")
    foe = heroes.check_foe(board, against)
    context.log("honour.challenge", hero=heroes.name_of(board, hero), foe=heroes.name_of(board, foe))
    return changed(board, gauntlet=Gauntlet(hero, foe))


def answer_challenge(board: Board, actor: int, action: AnswerChallenge, context: ActionContext) -> Board:
    gauntlet, side = honour_of(board).gauntlet, board.active
    if gauntlet is None or gauntlet.hero != action.hero:
        raise Refused("honour.challenge-answered")
    board = changed(board, gauntlet=None)
    ours, theirs = heroes.name_of(board, gauntlet.hero), heroes.name_of(board, gauntlet.against)
    if not action.accepted:
        board = ledger.enter(board, enemy(side), -1, Message("honour.deed.refuses", hero=theirs), context)
        board = ledger.enter(board, side, 1, Message("honour.deed.refused", hero=ours), context)
        return morale.call_for(board, enemy(side), Message("honour.test.refusal", hero=theirs))
    board, killed = duels.fight(board, side, (ours, theirs), context)
    board = ledger.enter(board, side, 1, Message("honour.deed.challenge", hero=ours, foe=theirs), context)
    for id, dead in zip((gauntlet.hero, gauntlet.against), killed, strict=True):
        if dead:
            board = heroes.kill(board, id, Message("honour.fate.duel"), context)
    return board


def drop_if_void(board: Board, context: ActionContext) -> Board:
    gauntlet = honour_of(board).gauntlet
    if gauntlet is None:
        return board
    both = gauntlet.hero, gauntlet.against
    sides = [heroes.command_of(board, id).side for id in both if heroes.is_afield(board, id)]
    if sides == [board.active, enemy(board.active)]:
        return board
    context.log("honour.challenge-void")
    return changed(board, gauntlet=None)


def is_challenged(seen: View) -> bool:
    return bool(honour_of(seen.board).gauntlet) and keeps(seen.board, seen.viewer, enemy(seen.board.active))
