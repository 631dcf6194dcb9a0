"""Orders and formations: what a command may take, and what follows when it does. Yoke is here (R37)."""

from dataclasses import dataclass

from battles.companion.rules.moves import acting_command, find_command, in_the_open, keeps
from battles.companion.rules.state import Board, Command, View, enemy
from battles.honour.rules.cards import ORDERS, Card, Order
from battles.honour.rules.layer import (
    check_not_stunned,
    honour_of,
    in_honour_battle,
    leader_of,
    on_own_honour_turn,
    standing,
    strength,
    terms_of,
    with_leader,
)
from battles.honour.rules.pips import PIP_DICE
from battles.honour.rules.state import PipDie
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted


@dataclass(frozen=True)
class SetOpening:
    """R37a: free, until the side first rolls its pips."""

    command: int
    order: Order
    card: int | None = None
    meets: bool = False  # The player's word for the restriction that only the table shows.
    die: PipDie | None = None


@dataclass(frozen=True)
class PlayCard:
    """The one that leaving Yoke allows."""

    command: int
    card: int
    meets: bool = False


def card_at(board: Board, place: int | None) -> Card | None:
    return None if place is None else terms_of(board).deck.cards[place]


def in_words(board: Board, order: Order, place: int | None) -> str:
    card = card_at(board, place)
    return f"{order.title()} in {card.name}" if card else order.title()


def unmet(board: Board, command: Command, card: Card) -> str | None:
    """The first restriction that the figures rule out. A command on paper has no figures."""
    if not board.units_of(command):
        return None
    units = [unit for unit in board.units_of(command) if not unit.destroyed]
    lost, full = strength(board, command)
    ours, theirs = (len(standing(board.units_on(side))) for side in (command.side, enemy(command.side)))
    needs = (
        (len(units) < card.least_units, counted(card.least_units, "unit")),
        (sum(u.horse for u in units) < card.least_horse, f"{counted(card.least_horse, 'unit')} of horse"),
        (100 * lost < card.least_lost * full, f"losses of {card.least_lost}%"),
        (card.outnumbered and board.units_on(enemy(command.side)) and ours >= theirs, "an outnumbered army"),
        (card.steady and any(unit.shaken for unit in units), "a command with no shaken unit"),
    )
    return next((f"{card.name} needs {what}." for fails, what in needs if fails), None)


def to_ask(board: Board, command: Command, card: Card) -> str:
    """What the figures cannot settle."""
    counts = card.least_units or card.least_horse or card.least_lost or card.outnumbered or card.steady
    unseen = (counts and not board.units_of(command)) or (
        card.outnumbered and not board.units_on(enemy(command.side))
    )
    return " ".join(card.restrictions) if unseen else card.restriction


def bound(board: Board, command: Command, order: Order, delay: int = 0) -> str | None:
    """Why his formation forbids an order that takes effect in `delay` turns."""
    leader = leader_of(board, command)
    card = card_at(board, leader.card)
    if card and (left := card.turns - leader.turns_held) > delay:
        return f"{card.name} keeps {command.leader} on {card.order.title()} for {counted(left, 'more turn')}."
    if card and card.then and order != card.then:
        return f"After {card.name} the next order must be {card.then.title()}."
    return None


def check_choice(board: Board, command: Command, order: Order, place: int | None, meets: bool) -> None:
    if order not in ORDERS:
        raise Refused("Pick one of the four orders.", "order")
    if place is not None and place not in range(len(terms_of(board).deck.cards)):
        raise Refused("There is no such card in this battle's deck.", "order")
    if card := card_at(board, place):
        if card.order != order:
            raise Refused(f"{card.name} needs the order {card.order.title()}.", "order")
        if reason := unmet(board, command, card):
            raise Refused(reason, "order", "R37c")
        if (question := to_ask(board, command, card)) and not meets:
            raise Refused(f"Tick this if it is true, as {card.name} needs: {question}", "meets")


def take(board: Board, command: Command, order: Order, place: int | None, context: ActionContext) -> Board:
    leader = leader_of(board, command)
    old = card_at(board, leader.card)
    context.note("order", None, f"{command.leader} is now on {in_words(board, order, place)}.")
    board = with_leader(board, command, order=order, card=place, turns_held=0, free_card=False)
    if not (old and old.then) or leader.stunned:
        return board
    free = f", and may play any {order.title()} card at once" * (place is None)
    context.note("released", None, f"Out of {old.name}, he has +{counted(old.pips, 'pip')} this turn{free}.")
    return with_leader(board, command, pips=leader.pips + old.pips, free_card=place is None)


def set_opening(board: Board, seat: int, action: SetOpening, context: ActionContext) -> Board:
    command = find_command(board, action.command)
    if command.side not in honour_of(board).opening or not keeps(board, seat, command.side):
        raise Refused("You set your own opening orders, before you first roll pips.", "command", "R37a")
    check_choice(board, command, action.order, action.card, action.meets)
    die = action.die or leader_of(board, command).die
    if die not in PIP_DICE:
        raise Refused("Pick one of the pip dice.", "die")
    order = in_words(board, action.order, action.card)
    context.note(
        "opening", command.side, f"starts {command.leader} on {order}. His pip die: {PIP_DICE[die][0]}."
    )
    return with_leader(
        board, command, order=action.order, card=action.card, die=die, turns_held=0, free_card=False
    )


def play_card(board: Board, seat: int, action: PlayCard, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    leader = leader_of(board, command)
    check_not_stunned(board, command)
    if not leader.free_card:
        raise Refused(f"{command.leader} needs an order from the daimyo to change formation.", "command")
    check_choice(board, command, leader.order, action.card, action.meets)
    return take(board, command, leader.order, action.card, context)


def _opening(seen: View) -> bool:
    board = seen.board
    return in_honour_battle(seen) and any(
        keeps(board, seen.viewer, side) for side in honour_of(board).opening
    )


def _released(seen: View) -> bool:
    return on_own_honour_turn(seen) and any(each.free_card for each in honour_of(seen.board).leaders)


MOVES = {SetOpening: in_the_open(set_opening, _opening), PlayCard: in_the_open(play_card, _released)}
