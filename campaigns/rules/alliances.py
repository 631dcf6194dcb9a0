"""Alliances, made and ended in the open, from the next turn (R50)."""

import itertools
from dataclasses import dataclass

from campaigns.rules import computer
from campaigns.rules.context import CampaignContext
from campaigns.rules.position import pair
from core.engine.game import Refused


@dataclass(frozen=True)
class OfferAlliance:
    """An offer to a clan that has made one accepts it."""

    clan: int


@dataclass(frozen=True)
class EndAlliance:
    """Ends an alliance, withdraws an offer, or turns one down."""

    clan: int


def offer_alliance(context: CampaignContext, side: int, action: OfferAlliance) -> None:
    board, other = context.board, action.clan
    if other == side or other not in board.position.in_play:
        raise Refused("campaign.ally-not-in-play", "clan")
    if board.position.bound(side, other):
        raise Refused("campaign.lord-and-vassal", "clan", "R101")
    if pair(side, other) in board.next_alliances or (side, other) in board.offers:
        raise Refused("campaign.word-already-given", "clan", clan=context.name(other))
    if len(board.position.in_play) == 2:
        raise Refused("campaign.last-two-clans", "clan", "R50")
    if (other, side) in board.offers:
        offers = tuple(offer for offer in board.offers if offer != (other, side))
        agreed = tuple(sorted((*board.next_alliances, pair(side, other))))
        context.change(offers=offers, next_alliances=agreed)
        context.log("campaign.alliance.made", side, clan=context.name(other))
        return
    context.change(offers=(*board.offers, (side, other)))
    context.log("campaign.offer.made", side, clan=context.name(other))
    if context.board.run_by_computer(other):
        if computer.accepts_alliance(context.view(other), side):
            offer_alliance(context, other, OfferAlliance(side))
        else:
            end_alliance(context, other, EndAlliance(side))


def end_alliance(context: CampaignContext, side: int, action: EndAlliance) -> None:
    board, other = context.board, action.clan
    if pair(side, other) in board.next_alliances:
        context.log("campaign.alliance.ended", side, clan=context.name(other))
    elif (side, other) in board.offers:
        context.log("campaign.offer.withdrawn", side, clan=context.name(other))
    elif (other, side) in board.offers:
        context.log("campaign.offer.declined", side, clan=context.name(other))
    else:
        raise Refused("campaign.no-alliance", "clan")
    context.change(
        next_alliances=tuple(each for each in board.next_alliances if each != pair(side, other)),
        offers=tuple(offer for offer in board.offers if set(offer) != {side, other}),
    )


def bring_into_force(context: CampaignContext) -> None:
    context.change_position(alliances=context.board.next_alliances)
    position = context.position
    pairs = itertools.combinations(position.in_play, 2)
    if position.alliances and all(itertools.starmap(position.allied, pairs)):
        context.log("campaign.alliance.all-ended")
        context.change(next_alliances=())
        context.change_position(alliances=())
