"""Marches, armies that cross on a road (R48), and who stands siege (R49, R51)."""

import itertools

from campaigns.rules.cities import lift_sieges
from campaigns.rules.orders import marches_open
from campaigns.rules.position import March
from campaigns.rules.referee import Referee
from core.text.words import listed


def move(referee: Referee) -> set[int]:
    """Carry out every march at once. Gives the armies that sally."""
    before = referee.position
    going = {
        seat: city
        for seat in before.armies
        # The organiser may have moved an army since it was ordered.
        if (city := referee.secrets[seat].order.march) and city in marches_open(referee.board, seat)
    }
    for seat, army in before.armies.items():
        text = f"marches from {army.city} on {going[seat]}." if seat in going else f"holds at {army.city}."
        referee.note("march" if seat in going else "hold", seat, text)
    checked = _cross(referee, going)
    marches = []
    for seat, city in going.items():
        origin = before.armies[seat].city
        marches.append(March(seat, origin, city, "checked" if seat in checked else "march"))
        if seat not in checked:
            referee.change_army(seat, city=city, came_from=origin, arrived=referee.board.serial)
    referee.change(marches=tuple(marches))
    sallying = _take_stances(referee, checked)
    lift_sieges(referee)
    return sallying


def _cross(referee: Referee, going: dict[int, str]) -> set[int]:
    """The armies that are met on the road and fight at the city that they set out from."""
    position, checked = referee.position, set()
    armies = position.armies
    roads: dict[frozenset[str], set[int]] = {}
    for one, other in itertools.combinations(going, 2):
        if (going[one], going[other]) == (armies[other].city, armies[one].city) and position.hostile(
            one, other
        ):
            roads.setdefault(frozenset((going[one], going[other])), set()).update((one, other))
    # R48a: one roll settles a road, or an army could be turned back for a battle that never comes.
    for met in map(sorted, roads.values()):
        road = f"the road between {armies[met[0]].city} and {going[met[0]]}"
        winner = referee.roll_off(met[0], met[1], road) if len(met) == 2 else referee.highest(met, road)
        ahead = referee.secrets[winner].preferences.crossing == "ahead"
        city = going[winner] if ahead else armies[winner].city
        oncoming = listed(referee.name(seat) for seat in met if going[seat] != going[winner])
        referee.note("crossing", winner, f"meets {oncoming}, and names {city}.")
        checked |= {seat for seat in met if armies[seat].city == city}
    return checked


def _take_stances(referee: Referee, checked: set[int]) -> set[int]:
    sallying = set()
    position = referee.position
    for seat, army in position.armies.items():
        order, enemies = referee.secrets[seat].order, position.enemies_in(seat, army.city)
        if not enemies or position.owners[army.city] != seat:
            continue
        if army.inside:
            inside = not order.sally
            if order.sally:
                sallying.add(seat)
                referee.note("sally", seat, f"sallies from {army.city}.")
        else:
            # R49a: nobody gets inside past an enemy who is already at the gates.
            waiting = any(position.armies[enemy].came_from is None for enemy in enemies)
            inside = order.stance == "siege" and not (waiting or seat in checked)
            if inside:
                referee.note("stands-siege", seat, f"stands siege in {army.city}.")
        referee.change_army(seat, inside=inside)
    return sallying
