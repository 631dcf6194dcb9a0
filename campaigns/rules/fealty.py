"""Offering oneself as a vassal, and freeing one: in the open, and from the next turn (R100c)."""

from dataclasses import dataclass

from campaigns.rules import computer, vassals
from campaigns.rules.cities import exchange_capitals
from campaigns.rules.context import CampaignContext
from campaigns.rules.position import Pledge
from campaigns.rules.state import Board
from core.engine.game import Refused


@dataclass(frozen=True)
class OfferFealty:
    clan: int


@dataclass(frozen=True)
class AcceptFealty:
    clan: int


@dataclass(frozen=True)
class DropFealty:
    """Withdraws an offer or turns one down, accepted or not, before it comes into force."""

    clan: int


@dataclass(frozen=True)
class FreeVassal:
    clan: int


@dataclass(frozen=True)
class KeepVassal:
    """Takes back the promise to free a vassal."""

    clan: int


def lords_open(board: Board, side: int) -> list[int]:
    """Whom a clan may offer to serve: any free clan if it is free itself, and its lord if it is a rebel."""
    clans = board.position.clans
    if not board.has_rule("vassals") or clans[side].pledge:
        return []
    if (lord := clans[side].lord) is not None:
        return [lord] if clans[side].in_revolt and not clans[side].freed_next_turn else []
    return [other for other in board.position.in_play if other != side and clans[other].lord is None]


def offer_fealty(context: CampaignContext, side: int, action: OfferFealty) -> None:
    if pledge := context.clan(side).pledge:
        raise Refused("campaign.already-pledged", "clan", clan=context.name(pledge.lord))
    if action.clan not in lords_open(context.board, side):
        raise Refused("campaign.cannot-serve", "clan", "R100c")
    context.change_clan(side, pledge=Pledge(action.clan))
    context.log("campaign.fealty.offered", side, clan=context.name(action.clan))
    if context.board.run_by_computer(action.clan):
        _answer_for_computer(context, action.clan)


def accept_fealty(context: CampaignContext, side: int, action: AcceptFealty) -> None:
    if _pledge(context, action.clan) != Pledge(side):
        raise Refused("campaign.no-pledge", "clan")
    if _is_bound(context, side):
        raise Refused("campaign.vassal-has-no-vassals", "clan", "R100a")
    for other, clan in enumerate(context.position.clans):
        if clan.pledge and clan.pledge.lord == action.clan:
            drop_fealty(context, action.clan, DropFealty(other))
    context.change_clan(action.clan, pledge=Pledge(side, accepted=True))
    context.log("campaign.fealty.accepted", side, clan=context.name(action.clan))


def drop_fealty(context: CampaignContext, side: int, action: DropFealty) -> None:
    theirs, ours = _pledge(context, action.clan), context.clan(side).pledge
    if theirs and theirs.lord == side:
        context.change_clan(action.clan, pledge=None)
        context.log("campaign.fealty.declined", side, clan=context.name(action.clan))
    elif ours and ours.lord == action.clan:
        context.change_clan(side, pledge=None)
        context.log("campaign.fealty.withdrawn", side, clan=context.name(action.clan))
    else:
        raise Refused("campaign.no-pledge", "clan")


def free_vassal(context: CampaignContext, side: int, action: FreeVassal) -> None:
    _promise_freedom(context, side, action.clan, True)


def keep_vassal(context: CampaignContext, side: int, action: KeepVassal) -> None:
    _promise_freedom(context, side, action.clan, False)


def offer_for_computer(context: CampaignContext, side: int) -> None:
    _answer_for_computer(context, side)  # Offers that were made to the clan's last player.
    lord = computer.lord_to_seek(context.view(side))
    # An absent player could never take it back.
    if lord is not None and lord in lords_open(context.board, side) and not context.board.absence(side):
        offer_fealty(context, side, OfferFealty(lord))


def bring_into_force(context: CampaignContext) -> None:
    for side in context.position.in_play:
        if context.clan(side).freed_next_turn:
            vassals.set_free(context, side, "campaign.vassal.freed")
    for side in context.position.in_play:
        if (pledge := context.clan(side).pledge) and pledge.accepted:
            vassals.swear(context, side, pledge.lord, "campaign.vassal.sworn")
            exchange_capitals(context, side, pledge.lord)
        elif pledge and context.board.run_by_computer(side) and not context.clan(side).capital_clock:
            drop_fealty(context, side, DropFealty(pledge.lord))


def _answer_for_computer(context: CampaignContext, side: int) -> None:
    """It takes every vassal that it can."""
    for other in context.position.in_play:
        if context.clan(other).pledge != Pledge(side):
            continue
        if _is_bound(context, side):
            drop_fealty(context, side, DropFealty(other))
        else:
            accept_fealty(context, side, AcceptFealty(other))


def _promise_freedom(context: CampaignContext, side: int, vassal: int, freed: bool) -> None:
    if vassal not in context.position.in_play or context.clan(vassal).lord != side:
        raise Refused("campaign.not-your-vassal", "clan")
    if context.clan(vassal).freed_next_turn != freed:
        context.change_clan(vassal, freed_next_turn=freed, pledge=None)
        code = "campaign.fealty.freeing" if freed else "campaign.fealty.keeping"
        context.log(code, side, clan=context.name(vassal))


def _pledge(context: CampaignContext, side: int) -> Pledge | None:
    return context.clan(side).pledge if side in context.position.in_play else None


def _is_bound(context: CampaignContext, side: int) -> bool:
    """Whether a clan will be a vassal itself from the next turn."""
    pledge = context.clan(side).pledge
    return bool(pledge and pledge.accepted)
