"""Winter: supply, replacements and quarters (R65 to R68)."""

from dataclasses import dataclass, replace

from campaigns.rules import computer, vassals
from campaigns.rules.cities import put_out, set_kyoto_guard
from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import FIGURES, Element, check_purchase, element_list
from campaigns.rules.leaders import lose, set_elements
from campaigns.rules.ninja import BuyNinja, buy_ninja
from campaigns.rules.position import March
from campaigns.rules.rally import raise_army
from campaigns.rules.state import Board, View, WinterPlan
from campaigns.rules.supply import winter_supply
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class PlanWinter:
    plan: WinterPlan
    ready: bool | None = None  # None keeps it.
    buy_ninja: bool = False  # Now, with a replacement that the plan leaves.


def usual_quarters(board: Board, side: int) -> str | None:
    """The clan's nearest city, which may be the one that the army is in."""
    army = board.position.clans[side].army
    nearest = board.map.marches_from(army.city if army else board.capital(side))
    return next((city for city in nearest if board.position.owners[city] == side), None)


def plan_winter(context: CampaignContext, side: int, action: PlanWinter) -> None:
    quarters = action.plan.quarters
    plan = replace(action.plan, quarters=quarters and context.board.map.spelled(quarters))
    if plan.quarters is not None and context.position.owners.get(plan.quarters) != side:
        raise Refused("campaign.quarters-not-owned", "quarters", "R68")
    _check_bought(context.view(side), plan)
    context.change_secrets(side, winter=plan)
    if action.buy_ninja:
        buy_ninja(context, side, BuyNinja())
    if action.ready is not None:
        context.set_ready(side, action.ready)


def outlasts_its_cities(board: Board) -> bool:
    """Whether a clan with no city stays in play until its capital's clock runs out (R104)."""
    return board.has_rule("vassals") or board.has_rule("rally")


def starve(context: CampaignContext) -> None:
    exposed = () if outlasts_its_cities(context.board) else context.position.in_play
    landless = {side for side in exposed if not context.position.cities_of(side)}
    for side in sorted(landless):
        context.log("campaign.landless", side)
    put_out(context, landless, turn_over=True)
    if len(context.position.in_play) == 1:
        return
    # Every line is traced before any army starves, so that their order does not matter.
    before, falling = context.position, set()
    for side, army in before.armies.items():
        line = winter_supply(context.board, before, side, context.secrets[side].preferences.losses)
        if line.starving:
            lost = element_list(army.elements[place].type for place in line.starving)
            context.log("campaign.starved", side, count=line.supports, elements=lost)
            falling |= lose(context, side, line.starving)
    put_out(context, falling, turn_over=True)


def replenish(context: CampaignContext) -> None:
    context.change_position(sieges=())
    for side in context.position.in_play:
        if context.clan(side).army:
            context.change_army(side, inside=False)
        elif city := usual_quarters(context.board, side):
            raise_army(context, side, city)
        set_kyoto_guard(context, side)
        cities = len(context.position.cities_of(side))
        gained = cities // FIGURES.cities_to_a_replacement
        context.change_clan(side, reserve=context.clan(side).reserve + gained)
        held = Message("campaign.cities", count=cities)
        context.log("campaign.replacements", side, cities=held, count=gained)
        vassals.pay_tribute(context, side)


def go_into_quarters(context: CampaignContext) -> None:
    for side in context.position.armies:
        # A player may have saved a plan before going away.
        if context.board.run_by_computer(side) and context.secrets[side].winter == WinterPlan():
            plan, ninja = computer.winter(context.view(side), context.hidden_random(side))
            hired = (context.board.serial,) * ninja
            context.change_secrets(side, winter=plan, ninja=context.secrets[side].ninja + hired)
    for side, army in context.position.armies.items():
        bought, quarters = _still_legal(context.view(side))
        if bought:
            set_elements(context, side, (*army.elements, *map(Element, bought)))
            context.change_clan(side, reserve=context.clan(side).reserve - len(bought))
            context.log("campaign.bought", side, elements=element_list(bought))
        city = quarters or usual_quarters(context.board, side) or army.city
        if city != army.city:
            context.change_army(side, city=city, arrived=context.board.serial)
            context.change(marches=(*context.board.marches, March(side, army.city, city, "quarters")))
        context.log("campaign.quarters", side, city=city)
        context.change_secrets(side, winter=WinterPlan())
    vassals.free_lasting_rebels(context)


def _still_legal(seen: View) -> tuple[tuple[str, ...], str | None]:
    """The parts of a winter plan that are still legal, since the organiser may have corrected the map."""
    plan = seen.secrets.winter
    quarters = plan.quarters if seen.board.position.owners.get(plan.quarters or "") == seen.viewer else None
    try:
        _check_bought(seen, plan)
    except Refused:
        return (), quarters
    return plan.bought, quarters


def _check_bought(seen: View, plan: WinterPlan) -> None:
    if (needed := len(plan.bought)) > seen.replacements:
        raise Refused("campaign.too-few-replacements", ruling="R67a", count=seen.replacements, needed=needed)
    army = seen.clan.army
    check_purchase(army.elements if army else (), plan.bought)
