"""Lords and vassals: what the bond brings (R101), and revolt (R102)."""

from campaigns.rules.context import CampaignContext
from campaigns.rules.position import Position, pair
from campaigns.rules.state import Board, View
from campaigns.rules.times import year_and_turn


def master_of(position: Position, side: int) -> int:
    """Who gains a clan that this one brings down. A vassal has no vassals, so its lord does (R100a)."""
    clan = position.clans[side]
    return side if clan.lord is None or clan.in_revolt else clan.lord


def swear(context: CampaignContext, side: int, lord: int, code: str) -> None:
    """Makes the bond, which takes the place of any alliance between the two."""
    context.change_clan(side, lord=lord, sworn=context.board.serial, in_revolt=False, freed_next_turn=False)
    context.log(code, side, lord=context.name(lord))
    release_all(context, side)
    board, both = context.board, pair(side, lord)
    context.change_position(alliances=tuple(each for each in board.position.alliances if each != both))
    context.change(
        next_alliances=tuple(each for each in board.next_alliances if each != both),
        offers=tuple(each for each in board.offers if pair(*each) != both),
    )


def set_free(context: CampaignContext, side: int, code: str) -> None:
    lord = context.clan(side).lord
    assert lord is not None
    context.change_clan(side, lord=None, sworn=0, in_revolt=False, freed_next_turn=False, pledge=None)
    context.log(code, side, lord=context.name(lord))


def release_all(context: CampaignContext, lord: int) -> None:
    """Frees the vassals of a clan that has fallen, and drops every offer of service by it or to it."""
    for side, clan in enumerate(context.position.clans):
        if clan.lord == lord:
            set_free(context, side, "campaign.vassal.released")
        elif clan.pledge and lord in (side, clan.pledge.lord):
            context.change_clan(side, pledge=None)


def revolt_year(board: Board, side: int) -> int:
    """The first year in which a vassal may revolt."""
    return year_and_turn(board.position.clans[side].sworn)[0] + 1


def may_revolt(board: Board, side: int) -> bool:
    clan = board.position.clans[side]
    serving = clan.lord is not None and not clan.in_revolt
    return serving and year_and_turn(board.serial)[0] >= revolt_year(board, side)


def foreseen(seen: View) -> Position:
    """The position as the viewer's own order will leave it: with its revolt, if it has one."""
    position = seen.board.position
    rising = seen.secrets.order.revolt and may_revolt(seen.board, seen.side)
    return position.with_clan(seen.side, in_revolt=True) if rising else position


def declare_revolts(context: CampaignContext) -> None:
    for side in context.position.in_play:
        lord = context.clan(side).lord
        if lord is not None and context.secrets[side].order.revolt and may_revolt(context.board, side):
            context.change_clan(side, in_revolt=True)
            context.log("campaign.revolt.declared", side, lord=context.name(lord))


def defy(context: CampaignContext, side: int, beaten: int | None) -> None:
    """Frees a rebel if the clan that it has beaten, or taken a city from, is its lord."""
    clan = context.clan(side)
    if clan.in_revolt and clan.lord == beaten:
        set_free(context, side, "campaign.revolt.won")


def free_lasting_rebels(context: CampaignContext) -> None:
    for side, clan in enumerate(context.position.clans):
        if clan.in_revolt and context.position.owners[context.board.capital(side)] == side:
            set_free(context, side, "campaign.revolt.lasted")


def pay_tribute(context: CampaignContext, side: int) -> None:
    if vassals := context.position.vassals_of(side):
        clan, count = context.clan(side), len(vassals)
        context.change_clan(side, honour=clan.honour + count, reserve=clan.reserve + count)
        context.log("campaign.honour.tribute", side, count=count, clans=tuple(map(context.name, vassals)))
