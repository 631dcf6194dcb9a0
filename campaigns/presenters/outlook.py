"""What a player should know before giving orders: where they can go, and what winter would do."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.rules import ninja, sieges
from campaigns.rules.elements import element_list
from campaigns.rules.orders import marches_open
from campaigns.rules.state import Board, View
from campaigns.rules.supply import Supply, supply
from campaigns.rules.times import turns_before_winter
from core.text.messages import listed


class Destination(NamedTuple):
    city: str
    facts: str


def destinations(seen: View) -> list[Destination]:
    """Where the army stands, and then each city that it may march on."""
    if seen.viewer is None or not (army := seen.clan.army):
        return []
    cities = (army.city, *marches_open(seen.board, seen.side))
    return [Destination(city, " ".join(_facts(seen, city))) for city in cities]


def has_orders(seen: View) -> bool:
    """Whether to offer the order form. With no army, it only sends a ninja or hurries a turn along."""
    return seen.viewer in seen.board.deciders or not seen.board.deciders or bool(ninja.targets(seen))


def warnings(seen: View) -> list[str]:
    if seen.viewer is None:
        return []
    if seen.clan.out and not seen.board.shogun:
        return [_("Your clan is out. You still vote for the spirit prize at the end.")]
    if not seen.clan.in_play or seen.board.step not in ("orders", "battles", "spoils"):
        return []
    return list(_dangers(seen))


def _dangers(seen: View) -> Iterator[str]:
    board, side, clan = seen.board, seen.side, seen.clan
    landless = not board.position.cities_of(side)
    if landless:
        yield _winter(board) + " " + _("If you hold no city then, you are out.")
    if (turns := clan.capital_clock) is not None:
        yield ngettext(
            "Retake %(city)s within %(count)d turn, or you are out.",
            "Retake %(city)s within %(count)d turns, or you are out.",
            turns,
        ) % {"city": board.capital(side), "count": turns}
    kyoto = board.map.kyoto
    siege = board.position.siege_of(kyoto)
    left = sieges.surrenders_in(siege.turns, board.serial - 1) if siege else None
    if left and board.position.owners[kyoto] == side:
        yield ngettext(
            "%(city)s surrenders in %(count)d turn, unless you drive off the besieger.",
            "%(city)s surrenders in %(count)d turns, unless you drive off the besieger.",
            left,
        ) % {"city": kyoto, "count": left}
    elif siege and board.position.owners[kyoto] == side:
        yield _("%(city)s is besieged, but will hold out until winter lifts the siege.") % {"city": kyoto}
    siege = board.position.siege_of(clan.army.city) if clan.army and clan.army.inside else None
    if siege and (left or siege.city != kyoto):
        names = {"clan": board.clan_name(siege.besieger), "city": siege.city}
        yield _("%(clan)s besieges %(city)s. If it falls, your army is destroyed.") % names
    if not clan.army and landless:
        yield _("You have no army, so no turn waits for you.")
    elif not clan.army:
        yield _("You have no army, so no turn waits for you. In winter your leader gets a samurai element.")
    elif (line := _supply_at(seen, clan.army.city)).starving:
        lost = element_list(clan.army.elements[place].type for place in line.starving)
        hunger = ngettext(
            "Where it stands, your army has supply for %(count)d element, and %(lost)s would starve.",
            "Where it stands, your army has supply for %(count)d elements, and %(lost)s would starve.",
            line.supports,
        ) % {"count": line.supports, "lost": lost}
        yield f"{_winter(board)} {hunger}"


def _winter(board: Board) -> str:
    if (turns := turns_before_winter(board.serial) + 1) == 1:
        return _("Winter comes after this turn.")
    return ngettext("Winter comes in %d turn.", "Winter comes in %d turns.", turns) % turns


def _supply_at(seen: View, city: str) -> Supply:
    position = seen.board.position.with_army_at(seen.side, city)
    return supply(seen.board.map, position, seen.side, seen.secrets.preferences.losses)


def _facts(seen: View, city: str) -> Iterator[str]:
    board, position, side = seen.board, seen.board.position, seen.side
    if (owner := position.owners[city]) is None:
        yield _("Neutral.")
    elif owner == side:
        yield _("Yours, and your capital.") if city == board.capital(owner) else _("Yours.")
    else:
        held = _("Held by %s, and its capital.") if city == board.capital(owner) else _("Held by %s.")
        yield held % board.clan_name(owner)
    outside = []
    for enemy in position.enemies_in(side, city):
        army = {"clan": board.clan_name(enemy), "size": len(position.armies[enemy].elements)}
        if position.armies[enemy].inside:
            yield _("%(clan)s is inside with %(size)d.") % army
        else:
            outside.append(_("%(clan)s with %(size)d") % army)
    if outside:
        yield ngettext("%s stands there.", "%s stand there.", len(outside)) % listed(outside)
    elif not position.friendly(side, city):
        yield _siege(board, side, city)
    if starving := len(_supply_at(seen, city).starving):
        yield ngettext("%d would starve in winter.", "%d would starve in winter.", starving) % starving


def _siege(board: Board, side: int, city: str) -> str:
    siege = board.position.siege_of(city)
    if siege and siege.besieger != side:
        return _("%s leads its siege.") % board.clan_name(siege.besieger)
    turns = siege.turns if siege else 0
    if city != board.map.kyoto:
        least = sieges.needed(board, board.position, city, turns)
        return _("A siege needs %d+.") % least if least else _("No siege roll in the first turn.")
    if left := sieges.surrenders_in(turns, board.serial - 1):
        return (
            ngettext("Besieged, it surrenders in %d turn.", "Besieged, it surrenders in %d turns.", left)
            % left
        )
    return _("Winter would lift a siege before it surrenders.")
