"""How the daimyo's order reaches a commander: by messenger, or by a signal that may be misread (R38)."""

from dataclasses import dataclass
from typing import Literal, get_args

from battles.companion.rules.moves import acting_command, find_command, in_the_open, keeps
from battles.companion.rules.state import Board, Command, View
from battles.honour.rules import formations, pips
from battles.honour.rules.cards import Order
from battles.honour.rules.layer import (
    honour_of,
    in_honour_battle,
    leader_of,
    on_own_honour_turn,
    terms_of,
    with_leader,
)
from battles.honour.rules.state import Errand, Scores
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import inches

Means = Literal["messenger", "flag", "drum", "conch"]
FARTHEST = 999


@dataclass(frozen=True)
class SendOrder:
    command: int
    order: Order
    card: int | None = None
    meets: bool = False
    by: Means = "messenger"
    # These two matter only to a signal.
    distance: float | None = None
    in_combat: bool = False


@dataclass(frozen=True)
class AnswerMisreading:
    command: int
    meets: bool


def needs(scores: Scores, distance: float, in_combat: bool) -> int:
    """The least face of the D6 on which a signal is understood."""
    return scores.signal_needs + int(distance // scores.signal_step) + scores.signal_combat * in_combat


def dispatch(board: Board, command: Command) -> Board:
    """R37a: the daimyo pays, and sends each command one order a turn."""
    daimyo, leader = board.general(command.side), leader_of(board, command)
    if daimyo.dead:
        raise Refused(f"{daimyo.leader} is dead, and gives no more orders.", ruling="R39c")
    if leader.ordered:
        raise Refused(f"{command.leader} has been sent his one order this turn.", "command", "R37a")
    if leader.condemned:
        raise Refused(f"First settle the seppuku of {command.leader}.", "command")
    board = pips.close_opening(pips.pay(board, daimyo, terms_of(board).scores.order_cost))
    return with_leader(board, command, ordered=True)


def send_order(board: Board, seat: int, action: SendOrder, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    leader = leader_of(board, command)
    if action.by not in get_args(Means):
        raise Refused("Pick a messenger or a signal.", "by")
    rides = action.by == "messenger" and not command.general
    if reason := formations.bound(board, command, action.order, delay=int(rides)):
        raise Refused(reason, "order", "R37b")
    formations.check_choice(board, command, action.order, action.card, action.meets)
    words = formations.in_words(board, action.order, action.card)
    if (leader.order, leader.card) == (action.order, action.card):
        raise Refused(f"{command.leader} is on {words} already.", "order")
    board = dispatch(board, command)
    if command.general:
        return formations.take(board, command, action.order, action.card, context)
    if rides:
        context.note("messenger", command.side, f"sends a messenger to {command.leader}: {words}.")
        return with_leader(board, command, errand=Errand(action.order, action.card))
    if action.distance is None or not 0 <= action.distance <= FARTHEST:
        raise Refused(f"A signal needs his distance from the daimyo, up to {FARTHEST}.", "distance")
    in_combat = action.in_combat or leader.in_combat
    least = needs(terms_of(board).scores, action.distance, in_combat)
    die = context.roll(command.side, f"the signal to {command.leader}")
    text = (
        f"signals {words} to {command.leader} by {action.by}, at {inches(action.distance)}, needing {least}"
    )
    if die.face < least:
        context.note("signal", command.side, f"{text}: misread.", die)
        return _misread(board, command, context)
    context.note("signal", command.side, f"{text}: understood.", die)
    return formations.take(board, command, action.order, action.card, context)


def _misread(board: Board, command: Command, context: ActionContext) -> Board:
    """R38a."""
    cards, leader = terms_of(board).deck.cards, leader_of(board, command)
    purpose = f"the card that {command.leader} draws"
    dice = [context.roll(command.side, purpose, len(cards))] if len(cards) > 1 else []
    place = dice[0].face - 1 if dice else 0
    card = cards[place]
    context.note("misread", None, f"{command.leader} misreads the signal as {card.name}.", *dice)
    if place == leader.card:
        return _keeps_order(board, command, "He is in it already.", context)
    if reason := formations.bound(board, command, card.order) or formations.unmet(board, command, card):
        return _keeps_order(board, command, reason, context)
    if formations.to_ask(board, command, card):
        return with_leader(board, command, misread=place)
    return formations.take(board, command, card.order, place, context)


def answer_misreading(board: Board, seat: int, action: AnswerMisreading, context: ActionContext) -> Board:
    command = find_command(board, action.command)
    place = leader_of(board, command).misread
    card = formations.card_at(board, place)
    if card is None or not keeps(board, seat, command.side):
        raise Refused("You have no misread signal to answer for there.")
    board = with_leader(board, command, misread=None)
    if not action.meets:
        return _keeps_order(board, command, f"The restrictions of {card.name} are not met.", context)
    return formations.take(board, command, card.order, place, context)


def arrive(board: Board, command: Command, context: ActionContext) -> Board:
    """At the start of his side's turn. What the figures can settle is checked again (R37c)."""
    errand = leader_of(board, command).errand
    if errand is None:
        return board
    board = with_leader(board, command, errand=None)
    context.note("arrives", None, f"A messenger reaches {command.leader}.")
    if errand.order is None:
        return with_leader(board, command, condemned=True)
    card = formations.card_at(board, errand.card)
    if reason := formations.bound(board, command, errand.order) or (
        card and formations.unmet(board, command, card)
    ):
        return _keeps_order(board, command, reason, context)
    return formations.take(board, command, errand.order, errand.card, context)


def _keeps_order(board: Board, command: Command, reason: str, context: ActionContext) -> Board:
    context.note("order-kept", None, f"{reason} {command.leader} keeps his old order.")
    return board


def _may_send(seen: View) -> bool:
    return on_own_honour_turn(seen) and not seen.board.general(seen.board.active).dead


def _must_answer(seen: View) -> bool:
    board = seen.board
    ours = in_honour_battle(seen) and keeps(board, seen.viewer, board.active)
    return ours and any(each.misread is not None for each in honour_of(board).leaders)


MOVES = {
    SendOrder: in_the_open(send_order, _may_send),
    AnswerMisreading: in_the_open(answer_misreading, _must_answer),
}
