"""A hero's challenge, which may be refused at a price (R41)."""

from dataclasses import dataclass

from battles.companion.rules import duels
from battles.companion.rules.moves import in_the_open, keeps
from battles.companion.rules.state import Board, View, enemy
from battles.honour.rules import heroes, ledger, morale
from battles.honour.rules.layer import changed, honour_of, in_honour_battle
from battles.honour.rules.state import Gauntlet
from core.engine.context import ActionContext
from core.engine.game import Refused


@dataclass(frozen=True)
class AnswerChallenge:
    hero: int
    accepted: bool


def call_out(board: Board, hero: int, against: int | None, context: ActionContext) -> Board:
    if not board.terms.duels:
        raise Refused("This battle is fought without duels.", "feat", "R41a")
    foe = heroes.check_foe(board, against)
    context.note("challenge", None, f"{heroes.name_of(board, hero)} challenges {heroes.name_of(board, foe)}.")
    return changed(board, gauntlet=Gauntlet(hero, foe))


def answer_challenge(board: Board, seat: int, action: AnswerChallenge, context: ActionContext) -> Board:
    gauntlet, side = honour_of(board).gauntlet, board.active
    if gauntlet is None or gauntlet.hero != action.hero:
        raise Refused("That challenge has been answered.")
    board = changed(board, gauntlet=None)
    ours, theirs = heroes.name_of(board, gauntlet.hero), heroes.name_of(board, gauntlet.against)
    if not action.accepted:
        board = ledger.enter(board, enemy(side), -1, f"{theirs} refuses a challenge", context)
        board = ledger.enter(board, side, 1, f"{ours} finds his challenge refused", context)
        return morale.call_for(
            board, enemy(side), f"{theirs} refused a challenge. Units within 4″ test morale."
        )
    board, killed = duels.fight(board, side, (ours, theirs), context)
    board = ledger.enter(board, side, 1, f"{ours} challenges {theirs}", context)
    for id, dead in zip((gauntlet.hero, gauntlet.against), killed, strict=True):
        if dead:
            board = heroes.kill(board, id, "killed in a duel", context)
    return board


def drop_if_void(board: Board, context: ActionContext) -> Board:
    gauntlet = honour_of(board).gauntlet
    if gauntlet is None:
        return board
    both = gauntlet.hero, gauntlet.against
    sides = [heroes.command_of(board, id).side for id in both if heroes.is_afield(board, id)]
    if sides == [board.active, enemy(board.active)]:
        return board
    context.note("challenge-void", None, "The challenge can no longer be fought.")
    return changed(board, gauntlet=None)


def _challenged(seen: View) -> bool:
    board = seen.board
    waits = in_honour_battle(seen) and honour_of(board).gauntlet is not None
    return waits and keeps(board, seen.viewer, enemy(board.active))


MOVES = {AnswerChallenge: in_the_open(answer_challenge, _challenged)}
