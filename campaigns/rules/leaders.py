"""Losing elements, and a leader's death (R64, R103)."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import FIGURES, Element, in_order
from campaigns.rules.state import Board
from campaigns.rules.times import turns_before_winter
from core.text.messages import Message

HOUSE_FALLS = 6
DISPUTE_COSTS = 2  # Honour.


def set_elements(context: CampaignContext, side: int, elements: Iterable[Element]) -> None:
    """Replaces an army's elements. With none it is gone, and a leader who has lost his takes another."""
    kept = list(elements)
    if not kept:
        context.change_clan(side, army=None)
        return
    if not any(element.leader for element in kept):
        rank = [context.secrets[side].preferences.heir, *FIGURES.usual_heir].index
        taken = min(kept, key=lambda element: (element.kyoto, rank(element.type)))
        kept[kept.index(taken)] = replace(taken, leader=True)
    context.change_army(side, elements=in_order(kept))


def lose(context: CampaignContext, side: int, places: Collection[int], leader_died: bool = False) -> set[int]:
    """Takes elements from an army. Returns {side} if its leader died with no heir, or else an empty set."""
    elements = context.army(side).elements
    set_elements(context, side, (element for place, element in enumerate(elements) if place not in places))
    if leader_died or any(elements[place].leader for place in places):
        return leader_dies(context, side)
    return set()


def destroy(context: CampaignContext, side: int) -> set[int]:
    return lose(context, side, range(len(context.army(side).elements)))


def leader_dies(context: CampaignContext, side: int) -> set[int]:
    die = context.roll(side, Message("campaign.succession"))
    if die.face != HOUSE_FALLS:
        context.log("campaign.heir", side, die)
    elif context.board.has_rule("disputed-succession"):
        serial, clan = context.board.serial, context.clan(side)
        next_turn = serial + (1 if turns_before_winter(serial) else 2)
        turns = (serial, next_turn) if halted(context.board, side) else (next_turn,)
        context.change_clan(side, holds_in=turns, honour=clan.honour - DISPUTE_COSTS)
        context.log("campaign.heir.disputed", side, die)
        context.log("campaign.honour.disputed", side, points=DISPUTE_COSTS)
    else:
        context.log("campaign.no-heir", side, die)
        return {side}
    return set()


def halted(board: Board, side: int) -> bool:
    """Whether a disputed succession keeps the army from marching or sallying this turn."""
    return board.serial in board.position.clans[side].holds_in
