"""A turn's secret orders, and the preferences that go with them (R49, R51)."""

from dataclasses import dataclass, replace

from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import check_types
from campaigns.rules.leaders import halted
from campaigns.rules.ninja import BuyNinja, buy_ninja, targets
from campaigns.rules.state import Board, Order, Preferences
from campaigns.rules.vassals import may_revolt
from core.engine.game import Refused


@dataclass(frozen=True)
class GiveOrder:
    """An order is carried out whether or not its player says that they are ready."""

    order: Order
    preferences: Preferences | None = None  # None keeps them.
    ready: bool | None = None  # None keeps it.
    buy_ninja: bool = False


@dataclass(frozen=True)
class OrderMarch:
    """A tap on the map, which leaves the rest of the order alone. The army's own city means hold."""

    city: str


def marches_open(board: Board, side: int) -> tuple[str, ...]:
    army = board.position.clans[side].army
    return board.map.neighbours[army.city] if army and not (army.inside or halted(board, side)) else ()


def give_order(context: CampaignContext, side: int, action: GiveOrder) -> None:
    spelled, army = context.board.map.spelled, context.clan(side).army
    order = replace(action.order, march=action.order.march and spelled(action.order.march))
    _check_march(context, side, order.march)
    if order.sally and not (army and army.inside):
        raise Refused("campaign.not-besieged", "march", "R51")
    if order.sally and halted(context.board, side):
        raise Refused("campaign.halted", "march", "R103")
    if order.revolt and not may_revolt(context.board, side):
        raise Refused("campaign.cannot-revolt", "revolt", "R102")
    if order.ninja is not None and order.ninja not in targets(context.view(side)):
        raise Refused("campaign.no-ninja-for-that", "ninja", "R63a")
    if preferences := action.preferences:
        preferences = replace(preferences, retreat=preferences.retreat and spelled(preferences.retreat))
        check_types(preferences.losses, "losses")
        check_types([preferences.heir] if preferences.heir else [], "heir")
        if preferences.retreat is not None and preferences.retreat not in context.position.owners:
            raise Refused("campaign.unknown-city", "retreat", city=preferences.retreat)
        context.change_secrets(side, preferences=preferences)
    context.change_secrets(side, order=order)
    if action.buy_ninja:
        buy_ninja(context, side, BuyNinja())
    if action.ready is not None:
        context.set_ready(side, action.ready)
        context.change_secrets(side, dropped=())


def order_march(context: CampaignContext, side: int, action: OrderMarch) -> None:
    city = context.board.map.spelled(action.city)
    march = None if side in context.position.armies_in(city) else city
    _check_march(context, side, march)
    context.change_secrets(side, order=replace(context.secrets[side].order, march=march, sally=False))


def _check_march(context: CampaignContext, side: int, city: str | None) -> None:
    if city is None or city in marches_open(context.board, side):
        return
    army = context.clan(side).army
    if army is None:
        raise Refused("campaign.no-army", "march", "R64")
    if army.inside:
        raise Refused("campaign.besieged", "march", "R51")
    if halted(context.board, side):
        raise Refused("campaign.halted", "march", "R103")
    raise Refused("campaign.no-road", "march", origin=army.city, city=city)
