"""What a player should know before giving orders: where they can go, and what winter would do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from campaigns.presenters.raids import reinforcements
from campaigns.rules import ninja, sieges, vassals
from campaigns.rules.cities import lord_in_waiting
from campaigns.rules.elements import element_list
from campaigns.rules.leaders import halted
from campaigns.rules.orders import marches_open
from campaigns.rules.rally import refuge
from campaigns.rules.state import Board, View
from campaigns.rules.supply import Supply, winter_supply
from campaigns.rules.times import turns_before_winter
from campaigns.rules.victory import claim
from campaigns.rules.winter import outlasts_its_cities
from core.text.messages import Message


def destinations(seen: View) -> dict[str, list[Message]]:
    """The facts about the army's own city, and then about each that it may march on."""
    if seen.viewer is None or not (army := seen.clan.army):
        return {}
    seen = replace(seen, board=replace(seen.board, position=vassals.foreseen(seen)))
    return {city: list(_facts(seen, city)) for city in (army.city, *marches_open(seen.board, seen.side))}


def has_orders(seen: View) -> bool:
    """Whether to offer the order form. With no army, it sends a ninja, revolts or hurries a turn along."""
    board = seen.board
    if seen.viewer in board.deciders or not board.deciders or ninja.targets(seen):
        return True
    return seen.viewer is not None and vassals.may_revolt(board, seen.side)


def lordship(seen: View) -> dict[str, Any]:
    """What the Clans page says of claims, and of the viewer's right to revolt."""
    board, side = seen.board, seen.viewer
    return {
        "claims": [claim(board.position, each) for each in range(len(board.position.clans))],
        "may_revolt": side is not None and vassals.may_revolt(board, side),
        "revolt_year": side is not None and vassals.revolt_year(board, side),
    }


def warnings(seen: View) -> Iterator[Message]:
    if seen.viewer is None:
        return
    board, side, clan = seen.board, seen.side, seen.clan
    if clan.out and not board.shogun:
        yield Message("campaign.warning.out")
    if clan.in_play and not board.shogun:
        yield from _revolts(board, side)
    if not clan.in_play or board.step not in ("orders", "battles", "spoils"):
        return
    turns = turns_before_winter(board.serial) + 1
    winter = Message("campaign.warning.winter" if turns > 1 else "campaign.warning.winter-next", count=turns)
    landless = not board.position.cities_of(side)
    if landless and not outlasts_its_cities(board):
        yield Message("campaign.warning.landless", winter=winter)
    if clan.capital_clock is not None:
        yield _capital(board, side, clan.capital_clock)
    if board.step == "orders" and clan.army and halted(board, side):
        yield Message("campaign.warning.halted")
    kyoto = board.map.kyoto
    siege = board.position.siege_of(kyoto)
    left = sieges.surrenders_in(siege.turns, board.serial - 1) if siege else None
    if siege and board.position.owners[kyoto] == side:
        code = "campaign.warning.kyoto" if left else "campaign.warning.kyoto-holds"
        yield Message(code, city=kyoto, count=left or 0)
    siege = board.position.siege_of(clan.army.city) if clan.army and clan.army.inside else None
    if siege and (left or siege.city != kyoto):
        names = {"clan": board.clan_name(siege.besieger), "city": siege.city}
        if board.has_rule("rally"):
            yield Message("campaign.warning.besieged-rally", refuge=refuge(board, side), **names)
        else:
            yield Message("campaign.warning.besieged", **names)
    if not clan.army and board.has_rule("rally"):
        yield Message("campaign.warning.levy")
    elif not clan.army:
        yield Message("campaign.warning.no-army" if landless else "campaign.warning.no-army-until-winter")
    elif (line := _supply_at(seen, clan.army.city)).starving:
        lost = element_list(clan.army.elements[place].type for place in line.starving)
        yield Message("campaign.warning.hunger", winter=winter, count=line.supports, elements=lost)


def _revolts(board: Board, side: int) -> Iterator[Message]:
    for rebel, clan in enumerate(board.position.clans):
        if clan.in_revolt and clan.lord is not None and side in (rebel, clan.lord):
            code = "campaign.warning.in-revolt" if rebel == side else "campaign.warning.rebel"
            names = {"clan": board.clan_name(rebel), "lord": board.clan_name(clan.lord)}
            yield Message(code, city=board.capital(rebel), **names)


def _capital(board: Board, side: int, turns: int) -> Message:
    city = board.capital(side)
    if not board.has_rule("vassals"):
        return Message("campaign.warning.capital", city=city, count=turns)
    if (lord := lord_in_waiting(board, side)) is None:
        return Message("campaign.warning.capital-returns", city=city, count=turns)
    return Message("campaign.warning.capital-or-serve", city=city, count=turns, lord=board.clan_name(lord))


def _supply_at(seen: View, city: str) -> Supply:
    position = vassals.foreseen(seen).with_army_at(seen.side, city)
    return winter_supply(seen.board, position, seen.side, seen.secrets.preferences.losses)


def _facts(seen: View, city: str) -> Iterator[Message]:
    board, position, side = seen.board, seen.board.position, seen.side
    if (owner := position.owners[city]) is None:
        yield Message("campaign.fact.neutral")
    elif owner == side:
        yield Message("campaign.fact.your-capital" if city == board.capital(owner) else "campaign.fact.yours")
    elif position.bound(side, owner):
        code = "campaign.fact.lords" if seen.clan.lord == owner else "campaign.fact.vassals"
        yield Message(code, clan=board.clan_name(owner))
        if seen.clan.in_revolt and seen.clan.lord == owner:
            yield Message("campaign.fact.frees")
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
        if city == board.map.kyoto and board.has_rule("vassals"):
            yield Message("campaign.fact.kyoto-stake")
        yield from reinforcements(board, side, city)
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
