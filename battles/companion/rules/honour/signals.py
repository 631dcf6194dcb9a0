"""How the daimyo's order reaches a commander: by messenger, or by a signal that may be misread (R38)."""

from dataclasses import dataclass
from typing import Literal, get_args

from battles.companion.rules.cards import Order
from battles.companion.rules.honour import formations, pips
from battles.companion.rules.honour.layer import leader_of, terms_of, with_leader
from battles.companion.rules.honour_state import Errand, Scores
from battles.companion.rules.moves import acting_command, acts_for
from battles.companion.rules.state import Board, Command
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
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
    """Makes the daimyo pay for an order, of which each command gets one a turn (R37a)."""
    daimyo, leader = board.general(command.side), leader_of(board, command)
    if daimyo.dead:
        raise Refused("honour.daimyo-dead", ruling="R39c", leader=daimyo.leader)
    if leader.ordered:
        raise Refused("honour.one-order", "command", "R37a", leader=command.leader)
    if leader.condemned:
        raise Refused("honour.seppuku-first", "command", leader=command.leader)
    board = pips.close_opening(pips.pay(board, daimyo, terms_of(board).scores.order_cost))
    return with_leader(board, command, ordered=True)


def send_order(board: Board, actor: int, action: SendOrder, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    leader = leader_of(board, command)
    if action.by not in get_args(Means):
        raise Refused("honour.no-such-means", "by")
    rides = action.by == "messenger" and not command.general
    if reason := formations.bound(board, command, action.order, delay=int(rides)):
        raise Refused(reason, "order", "R37b")
    formations.check_choice(board, command, action.order, action.card, action.meets)
    order = formations.describe_order(board, action.order, action.card)
    if (leader.order, leader.card) == (action.order, action.card):
        raise Refused("honour.same-order", "order", leader=command.leader, order=order)
    board = dispatch(board, command)
    if command.general:
        return formations.take(board, command, action.order, action.card, context)
    if rides:
        context.log("honour.messenger", command.side, leader=command.leader, order=order)
        return with_leader(board, command, errand=Errand(action.order, action.card))
    if action.distance is None or not 0 <= action.distance <= FARTHEST:
        raise Refused("honour.distance-needed", "distance", most=FARTHEST)
    in_combat = action.in_combat or leader.in_combat
    least = needs(terms_of(board).scores, action.distance, in_combat)
    die = context.roll(command.side, Message("honour.for-signal", leader=command.leader))
    code = "honour.signal.misread" if die.face < least else "honour.signal.understood"
    means, distance = Message(f"honour.means.{action.by}"), inches(action.distance)
    context.log(
        code,
        command.side,
        die,
        order=order,
        leader=command.leader,
        means=means,
        distance=distance,
        least=least,
    )
    if die.face < least:
        return _misread(board, command, context)
    return formations.take(board, command, action.order, action.card, context)


def _misread(board: Board, command: Command, context: ActionContext) -> Board:
    """Draws a card at random, which the commander takes if he can (R38a)."""
    cards, leader = terms_of(board).deck.cards, leader_of(board, command)
    purpose = Message("honour.for-card", leader=command.leader)
    dice = [context.roll(command.side, purpose, len(cards))] if len(cards) > 1 else []
    place = dice[0].face - 1 if dice else 0
    card = cards[place]
    context.log("honour.misread", None, *dice, leader=command.leader, card=card.name)
    if place == leader.card:
        return _keeps_order(board, command, Message("honour.in-it-already"), context)
    if reason := formations.bound(board, command, card.order) or formations.unmet(board, command, card):
        return _keeps_order(board, command, reason, context)
    if formations.to_ask(board, command, card):
        return with_leader(board, command, misread=place)
    return formations.take(board, command, card.order, place, context)


def answer_misreading(board: Board, actor: int, action: AnswerMisreading, context: ActionContext) -> Board:
    command = board.command(action.command)
    place = leader_of(board, command).misread
    card = formations.card_at(board, place)
    if card is None or not acts_for(board, actor, command.side):
        raise Refused("honour.no-misreading")
    board = with_leader(board, command, misread=None)
    if not action.meets:
        return _keeps_order(board, command, Message("honour.not-met", card=card.name), context)
    return formations.take(board, command, card.order, place, context)


def arrive(board: Board, command: Command, context: ActionContext) -> Board:
    """Delivers a messenger's order, checking again what the figures can settle (R37c)."""
    errand = leader_of(board, command).errand
    if errand is None:
        return board
    board = with_leader(board, command, errand=None)
    context.log("honour.arrives", leader=command.leader)
    if errand.order is None:
        return with_leader(board, command, condemned=True)
    card = formations.card_at(board, errand.card)
    if reason := formations.bound(board, command, errand.order) or (
        card and formations.unmet(board, command, card)
    ):
        return _keeps_order(board, command, reason, context)
    return formations.take(board, command, errand.order, errand.card, context)


def _keeps_order(board: Board, command: Command, reason: Message, context: ActionContext) -> Board:
    context.log("honour.order-kept", reason=reason, leader=command.leader)
    return board
