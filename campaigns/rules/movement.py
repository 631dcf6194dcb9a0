"""Marches, armies that cross on a road (R48), and who stands siege (R49, R51)."""

import itertools

from campaigns.rules.cities import lift_sieges
from campaigns.rules.context import CampaignContext
from campaigns.rules.orders import marches_open
from campaigns.rules.position import March
from core.text.messages import Message


def move(context: CampaignContext) -> set[int]:
    """Carry out every march at once. Gives the armies that sally."""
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
        if (going[one], going[other]) == (armies[other].city, armies[one].city) and position.hostile(
            one, other
        ):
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
            inside = not order.sally
            if order.sally:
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
