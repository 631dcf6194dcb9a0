"""What a player should know before giving orders: where they can go, and what winter would do."""

from dataclasses import dataclass, replace

from campaigns.rules import ninja, sieges
from campaigns.rules.elements import element_list
from campaigns.rules.orders import marches_open
from campaigns.rules.state import Board, View
from campaigns.rules.supply import Supply, supply
from campaigns.rules.times import turns_before_winter
from core.text.words import counted, listed


@dataclass(frozen=True)
class Destination:
    city: str
    hold: bool
    chosen: bool
    owner: int | None
    facts: str


def destinations(seen: View) -> list[Destination]:
    board, seat = seen.board, seen.viewer
    if seat is None or not (army := board.position.clans[seat].army):
        return []
    open_to = marches_open(board, seat)
    chosen = seen.secrets.order.march if seen.secrets.order.march in open_to else army.city
    return [
        Destination(
            city, city == army.city, city == chosen, board.position.owners[city], _facts(seen, seat, city)
        )
        for city in (army.city, *open_to)
    ]


def has_orders(seen: View) -> bool:
    """With no army there is only a ninja to send, or a turn to hurry along that waits for nobody."""
    return seen.viewer in seen.board.deciders or not seen.board.deciders or bool(ninja.targets(seen))


def warnings(seen: View) -> list[str]:
    board, seat = seen.board, seen.viewer
    if seat is not None and board.position.clans[seat].out and not board.shogun:
        return ["Your clan is out. You still vote for the spirit prize at the end."]
    if (
        seat is None
        or not board.position.clans[seat].in_play
        or board.step not in ("orders", "battles", "spoils")
    ):
        return []
    clan, found = board.position.clans[seat], []
    landless = not board.position.cities_of(seat)
    if landless:
        found.append(f"Winter comes {_winter(board)}. If you hold no city then, you are out.")
    if clan.capital_clock is not None:
        found.append(
            f"Retake {board.capital(seat)} within {counted(clan.capital_clock, 'turn')}, or you are out."
        )
    siege = board.position.siege_of(board.map.kyoto)
    left = sieges.surrenders_in(siege.turns, board.serial - 1) if siege else None
    if siege and board.position.owners[siege.city] == seat:
        found.append(
            f"{siege.city} surrenders in {counted(left, 'turn')}, unless you drive off the besieger."
            if left
            else f"{siege.city} is besieged, but will hold out until winter lifts the siege."
        )
    siege = board.position.siege_of(clan.army.city) if clan.army and clan.army.inside else None
    if siege and (left or siege.city != board.map.kyoto):
        found.append(
            f"{board.clan_name(siege.besieger)} besieges {siege.city}. If it falls, your army is destroyed."
        )
    if not clan.army:
        raised = " In winter your leader gets a samurai element." * (not landless)
        found.append(f"You have no army, so no turn waits for you.{raised}")
    elif (line := _supply_at(seen, seat, clan.army.city)).starving:
        found.append(
            f"Winter comes {_winter(board)}. Where it stands, "
            f"your army has supply for {counted(line.supports, 'element')}, and "
            f"{element_list(clan.army.elements[place].type for place in line.starving)} would starve."
        )
    return found


def _winter(board: Board) -> str:
    later = turns_before_winter(board.serial)
    return f"in {later + 1} turns" if later else "after this turn"


def _supply_at(seen: View, seat: int, city: str) -> Supply:
    position = seen.board.position
    clans = list(position.clans)
    clans[seat] = replace(clans[seat], army=replace(position.armies[seat], city=city))
    return supply(
        seen.board.map, replace(position, clans=tuple(clans)), seat, seen.secrets.preferences.losses
    )


def _facts(seen: View, seat: int, city: str) -> str:
    board, position = seen.board, seen.board.position
    owner = position.owners[city]
    facts = [
        "Yours" if owner == seat else "Neutral" if owner is None else f"Held by {board.clan_name(owner)}"
    ]
    if owner is not None and city == board.capital(owner):
        facts[0] += ", and your capital" if owner == seat else ", and its capital"
    enemies = position.enemies_in(seat, city)
    walled_in = [enemy for enemy in enemies if position.armies[enemy].inside]
    for enemy in walled_in:
        facts.append(f"{board.clan_name(enemy)} is inside with {len(position.armies[enemy].elements)}")
    if enemies := [enemy for enemy in enemies if enemy not in walled_in]:
        armies = (
            f"{board.clan_name(enemy)} with {len(position.armies[enemy].elements)}" for enemy in enemies
        )
        facts.append(f"{listed(armies)} {'stands' if len(enemies) == 1 else 'stand'} there")
    elif not position.friendly(seat, city):
        facts.append(_siege(board, seat, city))
    if starving := _supply_at(seen, seat, city).starving:
        facts.append(f"{len(starving)} would starve in winter")
    return ". ".join(facts) + "."


def _siege(board: Board, seat: int, city: str) -> str:
    siege = board.position.siege_of(city)
    if siege and siege.besieger != seat:
        return f"{board.clan_name(siege.besieger)} leads its siege"
    turns = siege.turns if siege else 0
    if city != board.map.kyoto:
        least = sieges.needed(board, board.position, city, turns)
        return f"A siege needs {least}+" if least else "No siege roll in the first turn"
    left = sieges.surrenders_in(turns, board.serial - 1)
    return (
        f"Besieged, it surrenders in {counted(left, 'turn')}"
        if left
        else "Winter would lift a siege before it surrenders"
    )
