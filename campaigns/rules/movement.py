"""Marches, armies that cross on a road (R48), who stands siege (R49, R51), and retreats (R54)."""

import itertools

from campaigns.rules.cities import lift_sieges, put_out
from campaigns.rules.context import CampaignContext
from campaigns.rules.leaders import destroy, halted
from campaigns.rules.orders import marches_open
from campaigns.rules.position import March
from campaigns.rules.rally import rally, refuge
from campaigns.rules.state import Board
from core.text.messages import Message


def move(context: CampaignContext) -> set[int]:
    """Carries out every march at once, and returns the sides that sally."""
    before = context.position
    going = {
        side: city
        for side in before.armies
        # The organiser may have moved an army since it was ordered.
        if (city := context.secrets[side].order.march) and city in marches_open(context.board, side)
    }
    for side, army in before.armies.items():
        if side in going:
            context.log("campaign.march", side, origin=army.city, city=going[side])
        else:
            context.log("campaign.hold", side, city=army.city)
    checked = _cross(context, going)
    marches = []
    for side, city in going.items():
        origin = before.armies[side].city
        marches.append(March(side, origin, city, "checked" if side in checked else "march"))
        if side not in checked:
            context.change_army(side, city=city, came_from=origin, arrived=context.board.serial)
    context.change(marches=tuple(marches))
    sallying = _take_stances(context, checked)
    lift_sieges(context)
    return sallying


def _cross(context: CampaignContext, going: dict[int, str]) -> set[int]:
    """The armies that are met on the road and fight at the city that they set out from."""
    position, checked = context.position, set()
    armies = position.armies
    roads: dict[frozenset[str], set[int]] = {}
    for one, other in itertools.combinations(going, 2):
        head_on = (going[one], going[other]) == (armies[other].city, armies[one].city)
        if head_on and position.hostile(one, other):
            roads.setdefault(frozenset((going[one], going[other])), set()).update((one, other))
    # R48a: one roll settles a road, or an army could be turned back for a battle that never comes.
    for met in map(sorted, roads.values()):
        road = Message("campaign.road-between", one=armies[met[0]].city, other=going[met[0]])
        winner = context.roll_off(met[0], met[1], road) if len(met) == 2 else context.highest(met, road)
        ahead = context.secrets[winner].preferences.crossing == "ahead"
        city = going[winner] if ahead else armies[winner].city
        oncoming = tuple(context.name(side) for side in met if going[side] != going[winner])
        context.log("campaign.crossing", winner, enemies=oncoming, city=city)
        checked |= {side for side in met if armies[side].city == city}
    return checked


def _take_stances(context: CampaignContext, checked: set[int]) -> set[int]:
    sallying = set()
    position = context.position
    for side, army in position.armies.items():
        order, enemies = context.secrets[side].order, position.enemies_in(side, army.city)
        if not enemies or position.owners[army.city] != side:
            continue
        if army.inside:
            inside = not order.sally or halted(context.board, side)
            if not inside:
                sallying.add(side)
                context.log("campaign.sally", side, city=army.city)
        else:
            # R49a: nobody gets inside past an enemy who is already at the gates.
            waiting = any(position.armies[enemy].came_from is None for enemy in enemies)
            inside = order.stance == "siege" and not (waiting or side in checked)
            if inside:
                context.log("campaign.stands-siege", side, city=army.city)
        context.change_army(side, inside=inside)
    return sallying


def retreat_options(board: Board, side: int) -> list[str]:
    """The way that the army came if that is open, or else every refuge, nearest its capital first."""
    position, army = board.position, board.position.armies[side]
    beaten = any(each.applied and each.loser == side for each in board.battles)
    if beaten and army.city == board.map.kyoto and board.has_rule("vassals"):
        return [refuge(board, side)]  # R100: it keeps its army.
    # R54a: a retreating army blocks nobody.
    cities = [
        city
        for city in board.map.neighbours[army.city]
        if position.friendly(side, city) and set(position.enemies_in(side, city)) <= set(board.retreating)
    ]
    if army.came_from and army.came_from in cities:
        return [army.came_from]
    return sorted(cities, key=board.map.marches_from(board.capital(side)).__getitem__)


def retreat(context: CampaignContext) -> None:
    falling: set[int] = set()
    beaten = [side for side in sorted(context.board.retreating) if context.clan(side).army]
    for side in context.rank(beaten, Message("campaign.retreat-order")):
        army, cities = context.army(side), retreat_options(context.board, side)
        wanted = (context.secrets[side].preferences.retreat, *cities)
        if city := next((city for city in wanted if city in cities), None):
            context.change_army(side, city=city, arrived=context.board.serial)
            context.change(marches=(*context.board.marches, March(side, army.city, city, "retreat")))
            context.log("campaign.retreat", side, origin=army.city, city=city)
        elif context.board.has_rule("rally"):
            rally(context, side)
        else:
            context.log("campaign.destroyed.no-retreat", side, city=army.city)
            falling |= destroy(context, side)
        context.change(retreating=tuple(other for other in context.board.retreating if other != side))
    context.change(retreating=())
    put_out(context, falling)
    lift_sieges(context)
