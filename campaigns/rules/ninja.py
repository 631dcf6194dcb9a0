"""Ninja: bought in secret, and used in the open (R63, R67)."""

from dataclasses import dataclass

from campaigns.rules.cities import put_out
from campaigns.rules.context import CampaignContext
from campaigns.rules.leaders import leader_dies
from campaigns.rules.state import View
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class BuyNinja:
    pass


def can_buy(seen: View) -> bool:
    return seen.replacements > len(seen.secrets.winter.bought)


def targets(seen: View) -> list[int]:
    """The rivals that a ninja could be sent for this turn. One bought this turn must wait."""
    board, ninja = seen.board, seen.secrets.ninja
    if seen.viewer is None or not ninja or ninja[0] >= board.serial:
        return []
    return [side for side in board.position.in_play if board.position.hostile(seen.viewer, side)]


def buy_ninja(context: CampaignContext, side: int, action: BuyNinja) -> None:
    if not can_buy(context.view(side)):
        raise Refused("campaign.no-replacement-for-ninja", ruling="R67a")
    context.change_secrets(side, ninja=(*context.secrets[side].ninja, context.board.serial))


def strike(context: CampaignContext) -> None:
    falling: set[int] = set()
    for side in context.position.in_play:
        target = context.secrets[side].order.ninja
        if target is None or target not in targets(context.view(side)):
            continue
        context.change_secrets(side, ninja=context.secrets[side].ninja[1:])
        context.change_clan(side, reserve=context.clan(side).reserve - 1)
        ours = context.roll(side, Message("campaign.own-ninja"))
        theirs = context.roll(target, Message("campaign.leaders-life"))
        if ours.face > theirs.face:
            dead, code = target, "campaign.ninja.kills"
        elif ours.face < theirs.face and not context.board.has_rule("ninja-dies-alone"):
            dead, code = side, "campaign.ninja.backfires"
        else:
            dead, code = None, "campaign.ninja.fails"
        context.log(code, side, ours, theirs, clan=context.name(target))
        if dead is not None and dead not in falling:
            falling |= leader_dies(context, dead)
    put_out(context, falling)
