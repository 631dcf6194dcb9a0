"""Orders that are given ahead, one for each of the next turns.

A queued order never makes its clan ready. Readiness is public, so it would show who has queued
and whose order was dropped, and a club of queues would play whole turns that nobody saw.
"""

from dataclasses import dataclass, replace

from campaigns.rules.context import CampaignContext
from campaigns.rules.orders import marches_open
from campaigns.rules.state import Board, Order, QueuedOrder, View
from campaigns.rules.times import TURNS_A_YEAR, turn_name, turn_phrase
from campaigns.rules.winter import usual_quarters
from core.engine.game import Refused
from core.text.messages import Message

MOST_QUEUED = 7


@dataclass(frozen=True)
class QueueOrder:
    """Adds an order to the queue, or changes the one that is there for that turn."""

    order: QueuedOrder


@dataclass(frozen=True)
class Unqueue:
    """Takes back that turn's order, and those after it."""

    serial: int


@dataclass(frozen=True)
class Leg:
    """A turn of the route: where the army would begin it, and its order if one is queued."""

    serial: int
    origin: str
    order: QueuedOrder | None
    has_road: bool = True

    @property
    def name(self) -> Message:
        return turn_name(self.serial)


def turns_ahead(board: Board) -> list[int]:
    later = range(board.serial + 1, board.settings.years * TURNS_A_YEAR)
    return [serial for serial in later if serial % TURNS_A_YEAR][:MOST_QUEUED]


def may_queue(seen: View) -> bool:
    return bool(seen.clan.army and turns_ahead(seen.board))


def route(seen: View) -> list[Leg]:
    """The queued turns and then the first free one, supposing that the army is never turned back."""
    board, army = seen.board, seen.clan.army
    if army is None:
        return []
    march = seen.secrets.order.march if board.step == "orders" else None
    city = march if march and march in marches_open(board, seen.side) else army.city
    queued, legs = {order.serial: order for order in seen.secrets.queue}, []
    for serial in turns_ahead(board):
        if serial % TURNS_A_YEAR == 1:
            city = _quarters(seen, city)
        order = queued.get(serial)
        target = order and order.march
        has_road = not target or target in (city, *board.map.neighbours[city])
        legs.append(Leg(serial, city, order, has_road))
        if order is None:
            break
        city = target if target and has_road else city
    return legs


def _quarters(seen: View, city: str) -> str:
    board = replace(seen.board, position=seen.board.position.with_army_at(seen.side, city))
    return seen.secrets.winter.quarters or usual_quarters(board, seen.side) or city


def in_force(seen: View) -> bool:
    """Whether this turn's order is one that was queued."""
    board, order = seen.board, seen.secrets.order
    return (
        board.step == "orders" and QueuedOrder(board.serial, order.march, order.stance) in seen.secrets.queue
    )


def queue_order(context: CampaignContext, side: int, action: QueueOrder) -> None:
    board, serial = context.board, action.order.serial
    leg = next((leg for leg in route(context.view(side)) if leg.serial == serial), None)
    if serial <= board.serial:
        raise Refused("campaign.queue.begun")
    if leg is None:
        raise Refused("campaign.queue.not-next", most=MOST_QUEUED)
    march = action.order.march and board.map.spelled(action.order.march)
    if march is not None and march not in board.map.neighbours[leg.origin]:
        raise Refused("campaign.queue.no-road", turn=turn_phrase(serial), origin=leg.origin, city=march)
    queue = {order.serial: order for order in context.secrets[side].queue}
    queue[serial] = replace(action.order, march=march)
    context.change_secrets(side, queue=tuple(queue[turn] for turn in sorted(queue)))


def unqueue(context: CampaignContext, side: int, action: Unqueue) -> None:
    if action.serial <= context.board.serial:
        raise Refused("campaign.queue.begun")
    kept = tuple(order for order in context.secrets[side].queue if order.serial < action.serial)
    context.change_secrets(side, queue=kept)


def bring_forward(context: CampaignContext) -> None:
    """As a turn opens, each clan's order for it is saved if it is legal, and dropped if not.

    Nothing is logged, not even in secret, since whoever takes the clan over would read it.
    """
    board = context.board
    for side, secrets in enumerate(context.secrets):
        if not secrets.queue:
            continue
        army, dropped = context.clan(side).army, secrets.dropped
        queue = [order for order in secrets.queue if order.serial >= board.serial]
        if queue and (order := queue[0]).serial == board.serial:
            if army and order.march in (None, army.city, *marches_open(board, side)):
                queue[0] = order = replace(order, march=None if order.march == army.city else order.march)
                context.change_secrets(side, order=Order(order.march, order.stance))
            else:
                dropped = (*dropped, queue.pop(0))[-MOST_QUEUED:]
        context.change_secrets(side, queue=tuple(queue), dropped=dropped)
