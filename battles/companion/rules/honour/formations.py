"""Orders and formations: what a command may take, and what follows when it does. Yoke is here (R37)."""

from dataclasses import dataclass

from battles.companion.rules.cards import ORDER_NAMES, ORDERS, Card, Order
from battles.companion.rules.honour.layer import honour_of, leader_of, terms_of, with_leader
from battles.companion.rules.honour.pips import PIP_DICE, PIP_DIE_NAMES
from battles.companion.rules.honour_state import PipDie
from battles.companion.rules.moves import acting_command, acts_for, check_not_stunned, own_sides
from battles.companion.rules.state import Board, Command, View, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class SetOpening:
    """Sets a command's first order, which is free until its side first rolls pips (R37a)."""

    command: int
    order: Order
    card: int | None = None
    meets: bool = False  # The player's word for the restriction that only the table shows.
    die: PipDie | None = None


@dataclass(frozen=True)
class PlayCard:
    """Plays the free card that leaving Yoke allows."""

    command: int
    card: int
    meets: bool = False


def card_at(board: Board, place: int | None) -> Card | None:
    return None if place is None else terms_of(board).deck.cards[place]


def describe_order(board: Board, order: Order, place: int | None) -> Message:
    name, card = ORDER_NAMES[order], card_at(board, place)
    return Message("honour.in-formation", order=name, card=card.name) if card else name


def unmet(board: Board, command: Command, card: Card) -> Message | None:
    """The first restriction that the figures rule out. A command on paper has no figures."""
    if not board.units_of(command):
        return None
    units = [unit for unit in board.units_of(command) if not unit.destroyed]
    lost, full = board.strength(command)
    ours, theirs = (len(board.standing(side)) for side in (command.side, enemy(command.side)))
    if len(units) < card.least_units:
        return Message("honour.needs.units", card=card.name, count=card.least_units)
    if sum(unit.horse for unit in units) < card.least_horse:
        return Message("honour.needs.horse", card=card.name, count=card.least_horse)
    if 100 * lost < card.least_lost * full:
        return Message("honour.needs.losses", card=card.name, percent=card.least_lost)
    if card.outnumbered and board.units_on(enemy(command.side)) and ours >= theirs:
        return Message("honour.needs.outnumbered", card=card.name)
    if card.steady and any(unit.shaken for unit in units):
        return Message("honour.needs.steady", card=card.name)
    return None


def to_ask(board: Board, command: Command, card: Card) -> tuple[str | Message, ...]:
    """The restrictions that the figures cannot settle, for which the player's word is taken."""
    counts = card.least_units or card.least_horse or card.least_lost or card.outnumbered or card.steady
    enemy_on_paper = not board.units_on(enemy(command.side))
    if (counts and not board.units_of(command)) or (card.outnumbered and enemy_on_paper):
        return card.restrictions
    return (card.prose("restriction"),) if card.restriction else ()


def bound(board: Board, command: Command, order: Order, delay: int = 0) -> Message | None:
    """Why a commander's formation forbids an order that takes effect in `delay` turns."""
    leader = leader_of(board, command)
    card = card_at(board, leader.card)
    if card and (left := card.turns - leader.turns_held) > delay:
        held = ORDER_NAMES[card.order]
        return Message("honour.bound", card=card.name, leader=command.leader, order=held, count=left)
    if card and card.then and order != card.then:
        return Message("honour.next-order", card=card.name, order=ORDER_NAMES[card.then])
    return None


def check_choice(board: Board, command: Command, order: Order, place: int | None, meets: bool) -> None:
    if order not in ORDERS:
        raise Refused("honour.no-such-order", "order")
    if place is not None and place not in range(len(terms_of(board).deck.cards)):
        raise Refused("honour.no-such-card", "order")
    if card := card_at(board, place):
        if card.order != order:
            raise Refused("honour.needs.order", "order", card=card.name, order=ORDER_NAMES[card.order])
        if reason := unmet(board, command, card):
            raise Refused(reason, "order", "R37c")
        if (question := to_ask(board, command, card)) and not meets:
            raise Refused("honour.needs.word", "meets", card=card.name, restrictions=question)


def take(board: Board, command: Command, order: Order, place: int | None, context: ActionContext) -> Board:
    leader = leader_of(board, command)
    old = card_at(board, leader.card)
    context.log("honour.order", leader=command.leader, order=describe_order(board, order, place))
    board = with_leader(board, command, order=order, card=place, turns_held=0, free_card=False)
    if not (old and old.then) or leader.stunned:
        return board
    code = "honour.released.free" if place is None else "honour.released"
    context.log(code, card=old.name, count=old.pips, order=ORDER_NAMES[order])
    return with_leader(board, command, pips=leader.pips + old.pips, free_card=place is None)


def set_opening(board: Board, actor: int, action: SetOpening, context: ActionContext) -> Board:
    command = board.command(action.command)
    if command.side not in honour_of(board).opening or not acts_for(board, actor, command.side):
        raise Refused("honour.opening-closed", "command", "R37a")
    check_choice(board, command, action.order, action.card, action.meets)
    die = action.die or leader_of(board, command).die
    if die not in PIP_DICE:
        raise Refused("honour.no-such-pip-die", "die")
    order = describe_order(board, action.order, action.card)
    context.log("honour.opening", command.side, leader=command.leader, order=order, die=PIP_DIE_NAMES[die])
    return with_leader(
        board, command, order=action.order, card=action.card, die=die, turns_held=0, free_card=False
    )


def play_card(board: Board, actor: int, action: PlayCard, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    leader = leader_of(board, command)
    check_not_stunned(board, command)
    if not leader.free_card:
        raise Refused("honour.needs.daimyo", "command", leader=command.leader)
    check_choice(board, command, leader.order, action.card, action.meets)
    return take(board, command, leader.order, action.card, context)


def may_open(seen: View) -> list[Command]:
    sides = set(own_sides(seen)) & set(honour_of(seen.board).opening)
    return [each for each in seen.board.commands if each.side in sides]


def released(seen: View) -> list[Command]:
    return [each for each in seen.board.commands if leader_of(seen.board, each).free_card]
