"""What a player should know before giving orders: where they can go, and what winter would do."""

from collections.abc import Iterator

from campaigns.rules import ninja, sieges
from campaigns.rules.elements import element_list
from campaigns.rules.orders import marches_open
from campaigns.rules.state import Board, View
from campaigns.rules.supply import Supply, supply
from campaigns.rules.times import turns_before_winter
from core.text.messages import Message


def destinations(seen: View) -> dict[str, list[Message]]:
    """The facts about the army's own city, and then about each that it may march on."""
    if seen.viewer is None or not (army := seen.clan.army):
        return {}
    return {city: list(_facts(seen, city)) for city in (army.city, *marches_open(seen.board, seen.side))}


def has_orders(seen: View) -> bool:
    """Whether to offer the order form. With no army, it only sends a ninja or hurries a turn along."""
    return seen.viewer in seen.board.deciders or not seen.board.deciders or bool(ninja.targets(seen))


def warnings(seen: View) -> Iterator[Message]:
    if seen.viewer is None:
        return
    board, side, clan = seen.board, seen.side, seen.clan
    if clan.out and not board.shogun:
        yield Message("campaign.warning.out")
    if not clan.in_play or board.step not in ("orders", "battles", "spoils"):
        return
    turns = turns_before_winter(board.serial) + 1
    winter = Message("campaign.warning.winter" if turns > 1 else "campaign.warning.winter-next", count=turns)
    if landless := not board.position.cities_of(side):
        yield Message("campaign.warning.landless", winter=winter)
    if clan.capital_clock is not None:
        yield Message("campaign.warning.capital", city=board.capital(side), count=clan.capital_clock)
    kyoto = board.map.kyoto
    siege = board.position.siege_of(kyoto)
    left = sieges.surrenders_in(siege.turns, board.serial - 1) if siege else None
    if siege and board.position.owners[kyoto] == side:
        code = "campaign.warning.kyoto" if left else "campaign.warning.kyoto-holds"
        yield Message(code, city=kyoto, count=left or 0)
    siege = board.position.siege_of(clan.army.city) if clan.army and clan.army.inside else None
    if siege and (left or siege.city != kyoto):
        yield Message("campaign.warning.besieged", clan=board.clan_name(siege.besieger), city=siege.city)
    if not clan.army:
        yield Message("campaign.warning.no-army" if landless else "campaign.warning.no-army-until-winter")
    elif (line := _supply_at(seen, clan.army.city)).starving:
        lost = element_list(clan.army.elements[place].type for place in line.starving)
        yield Message("campaign.warning.hunger", winter=winter, count=line.supports, elements=lost)


def _supply_at(seen: View, city: str) -> Supply:
    position = seen.board.position.with_army_at(seen.side, city)
    return supply(seen.board.map, position, seen.side, seen.secrets.preferences.losses)


def _facts(seen: View, city: str) -> Iterator[Message]:
    board, position, side = seen.board, seen.board.position, seen.side
    if (owner := position.owners[city]) is None:
        yield Message("campaign.fact.neutral")
    elif owner == side:
        yield Message("campaign.fact.your-capital" if city == board.capital(owner) else "campaign.fact.yours")
    else:
        code = "campaign.fact.capital" if city == board.capital(owner) else "campaign.fact.held"
        yield Message(code, clan=board.clan_name(owner))
    outside = []
    for enemy in position.enemies_in(side, city):
        clan, army = board.clan_name(enemy), position.armies[enemy]
        if army.inside:
            yield Message("campaign.fact.inside", clan=clan, size=len(army.elements))
        else:
            outside.append(Message("campaign.fact.army", clan=clan, size=len(army.elements)))
    if outside:
        yield Message("campaign.fact.outside", armies=tuple(outside), count=len(outside))
    elif not position.friendly(side, city):
        yield _siege(board, side, city)
    if starving := _supply_at(seen, city).starving:
        yield Message("campaign.fact.hunger", number=len(starving))


def _siege(board: Board, side: int, city: str) -> Message:
    siege = board.position.siege_of(city)
    if siege and siege.besieger != side:
        return Message("campaign.fact.besieger", clan=board.clan_name(siege.besieger))
    turns = siege.turns if siege else 0
    if city != board.map.kyoto:
        least = sieges.needed(board, board.position, city, turns)
        return Message("campaign.fact.needs", needed=least) if least else Message("campaign.fact.no-roll")
    left = sieges.surrenders_in(turns, board.serial - 1)
    return Message("campaign.fact.surrenders", count=left) if left else Message("campaign.fact.winter-lifts")
