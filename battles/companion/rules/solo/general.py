"""The solo general's next move, from its own view (R154)."""

import random

from battles.companion.rules import duels, stratagems
from battles.companion.rules.dues import RollDue
from battles.companion.rules.muster import SealPlans
from battles.companion.rules.solo import judgement, questions, raising, targets
from battles.companion.rules.solo.character import character_of, temperament_of
from battles.companion.rules.solo.notes import CLOSE
from battles.companion.rules.solo.turn import GiveOrders
from battles.companion.rules.state import Board, Command, Stratagem, View
from battles.companion.rules.stratagems import COMPUTER, Play

Move = SealPlans | RollDue | Play | GiveOrders | duels.Challenge


def choose(seen: View, rng: random.Random) -> Move | None:
    board = seen.board
    if board.computer and board.step == "plans" and seen.viewer == COMPUTER in board.awaited:
        return raising.plans(seen, rng)
    if seen.viewer != COMPUTER or not questions.is_its_turn(board):
        return None
    stages = questions.notes_of(board).stages
    if board.dues:
        # Once the figures move, a roll is the player's to see coming, and to forestall by taking back.
        own = (due for due in board.dues if due.side == COMPUTER and due.kind != "break")
        return None if "given" in stages else next(map(RollDue, own), None)
    if "given" in stages:
        return challenge(board) if "moved" in stages and not (board.shot or board.fought) else None
    if "decided" in stages:
        return GiveOrders()
    ready = [
        (index, each)
        for index, each in enumerate(seen.secrets.stratagems)
        if not stratagems.why_not_now(board, COMPUTER, each)
    ]
    if marches := [index for index, each in ready if each.id == "flank-march"]:
        return Play(marches[0])
    if questions.must_ask_of_hiding(board):
        return None
    if rising := [index for index, each in ready if _rises(board, each)]:
        return Play(rising[0])
    if questions.question(board):
        return None
    feints = [index for index, each in ready if each.id == "feigned-flight"]
    return (_feint(board, feints[0]) if feints else None) or GiveOrders()


def is_to_give_orders(seen: View) -> bool:
    board = seen.board
    is_free = seen.viewer == COMPUTER and questions.is_its_turn(board) and not board.dues
    return is_free and "given" not in questions.notes_of(board).stages and not questions.question(board)


def _rises(board: Board, stratagem: Stratagem) -> bool:
    """Hidden troops that nobody has come upon join in when patience ends, or a clan has broken."""
    if stratagem.id not in ("ambush", "woodpecker") or stratagem.troops is None:
        return False
    # The woodpecker is a lure, and is given a turn longer.
    waited = board.turn >= character_of(board).patience + (stratagem.id == "woodpecker")
    return waited or any(clan.broken for clan in board.clans(COMPUTER)) or judgement.urgency(board) == "press"


def _feint(board: Board, index: int) -> Play | None:
    """Wind flees from the first enemy to come close, and the others from one that they would not charge."""
    played = sum(each.id == "feigned-flight" for each in board.sides[COMPUTER].played)
    if played > questions.notes_of(board).feints:
        return None  # One in a turn.
    for clan in questions.acting(board):
        gap, foe = questions.sighting(board, clan)
        if gap != CLOSE or foe is None or foe.general or clan.general or clan.broken:
            continue
        if temperament_of(board) == "wind" or not targets.has_good_charge(board, clan, foe):
            return Play(index, (foe.id,), clan.id)
    return None


def challenge(board: Board) -> duels.Challenge | None:
    notes = questions.notes_of(board)
    for clan in questions.acting(board) if board.terms.duels else ():
        its = notes.of(clan.id)
        if its.gap != CLOSE or not (its.foe and its.orders) or its.orders.stance in ("retire", "feign"):
            continue
        rival = board.command(its.foe)
        if _may_meet(clan, rival) and judgement.would_challenge(board, clan, rival):
            return duels.Challenge(clan.id, rival.id)
    return None


def _may_meet(clan: Command, rival: Command) -> bool:
    able = duels.can_duel(clan) and duels.can_duel(rival)
    return able and rival.side != clan.side and not clan.has_challenged
