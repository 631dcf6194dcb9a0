"""Sieges (R57), and Kyoto's, which needs no dice (R62)."""

from campaigns.rules.cities import conquer, lift_sieges, put_out
from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import first_to_lose
from campaigns.rules.leaders import destroy, lose
from campaigns.rules.position import Position, Siege
from campaigns.rules.rally import has_fled, rally
from campaigns.rules.state import Board
from campaigns.rules.times import turns_before_winter
from core.text.messages import Message

KYOTO_HOLDS = 3  # The turn in which its siege begins, and two more.


def needed(board: Board, position: Position, city: str, earlier_turns: int) -> int | None:
    """The least roll that takes a city other than Kyoto, or None when there is no roll this turn."""
    owner = position.owners[city]
    if owner is not None and board.has_rule("strong-capitals") and board.capital(owner) == city:
        return max(1, 7 - earlier_turns) if earlier_turns else None
    return max(1, (6 if owner in position.armies_in(city) else 5) - earlier_turns)


def surrenders_in(turns_besieged: int, serial: int) -> int | None:
    """How many turns Kyoto holds out after the turn `serial`, or None if winter lifts the siege first."""
    left = KYOTO_HOLDS - turns_besieged
    return left if left <= turns_before_winter(serial) else None


def besiege(context: CampaignContext) -> None:
    falling: set[int] = set()
    map = context.board.map
    # Kyoto comes last, since its fall takes the guard from an army that may be besieging elsewhere.
    for city in sorted(map.neighbours, key=lambda city: city == map.kyoto):
        if (side := _besieger(context, city)) is None:
            continue
        earlier = context.position.siege_of(city)
        siege = Siege(city, side, earlier.turns + 1 if earlier else 1)
        others = (each for each in context.position.sieges if each != earlier)
        context.change_position(sieges=(*others, siege))
        falling |= _wait_for_kyoto(context, siege) if city == map.kyoto else _assault(context, siege)
    put_out(context, falling)
    lift_sieges(context)


def _besieger(context: CampaignContext, city: str) -> int | None:
    position = context.position
    outside = [
        side
        for side in position.armies_in(city)
        if not position.friendly(side, city)
        and not has_fled(context.board, side)
        # Enemies are still together in the field only if a lord or a city has changed since the battles.
        and all(context.army(enemy).inside for enemy in position.enemies_in(side, city))
    ]
    if not outside:
        return None
    if (siege := position.siege_of(city)) and siege.besieger in outside:
        return siege.besieger
    earliest = min(context.army(side).arrived for side in outside)
    first = (side for side in outside if context.army(side).arrived == earliest)
    return context.highest(first, Message("campaign.siege-lead", city=city))


def _wait_for_kyoto(context: CampaignContext, siege: Siege) -> set[int]:
    if (left := surrenders_in(siege.turns, context.board.serial)) != 0:
        code = "campaign.siege.kyoto" if left else "campaign.siege.kyoto-holds"
        context.log(code, siege.besieger, city=siege.city, count=left or 0)
        return set()
    context.log("campaign.city.surrendered", siege.besieger, city=siege.city)
    return _fall(context, siege)


def _assault(context: CampaignContext, siege: Siege) -> set[int]:
    side, city = siege.besieger, siege.city
    least = needed(context.board, context.position, city, siege.turns - 1)
    if least is None:
        context.log("campaign.siege.capital", side, city=city)
        return set()
    die = context.roll(side, Message("campaign.siege-of", city=city))
    if die.face >= least:
        context.log("campaign.city.stormed", side, die, city=city, needed=least)
        return _fall(context, siege)
    if context.board.has_rule("cheap-sieges") and die.face != 1:
        context.log("campaign.siege.failed", side, die, city=city, needed=least)
        return set()
    elements = context.army(side).elements
    place = first_to_lose(elements, context.secrets[side].preferences.losses)[0]
    type = elements[place].type
    context.log("campaign.siege.failed-with-loss", side, die, city=city, needed=least, type=type)
    return lose(context, side, [place])


def _fall(context: CampaignContext, siege: Siege) -> set[int]:
    owner, falling = context.position.owners[siege.city], set()
    trapped = owner is not None and owner in context.position.armies_in(siege.city)
    if owner is not None and trapped and not context.board.has_rule("rally"):
        context.log("campaign.destroyed.inside", owner, city=siege.city)
        falling = destroy(context, owner)
    conquer(context, siege.city, siege.besieger)
    if owner is not None and trapped and context.clan(owner).army:
        rally(context, owner)
    return falling
