"""Ninja: bought in secret, and used in the open (R63, R67)."""

from dataclasses import dataclass

from campaigns.rules.cities import put_out
from campaigns.rules.context import CampaignContext
from campaigns.rules.leaders import leader_dies
from campaigns.rules.state import View
from core.engine.game import Refused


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


def check_target(seen: View, target: int) -> None:
    if target not in targets(seen):
        raise Refused(
            "That takes a ninja bought on an earlier turn, and a rival who is no ally.", "ninja", "R63a"
        )


def buy_ninja(context: CampaignContext, side: int, action: BuyNinja) -> None:
    if not can_buy(context.view(side)):
        raise Refused("That leaves no replacement for a ninja.", ruling="R67a")
    context.change_secrets(side, ninja=(*context.secrets[side].ninja, context.board.serial))


def strike(context: CampaignContext) -> None:
    falling: set[int] = set()
    for side in context.position.in_play:
        target = context.secrets[side].order.ninja
        if target is None or target not in targets(context.view(side)):
            continue
        context.change_secrets(side, ninja=context.secrets[side].ninja[1:])
        context.change_clan(side, reserve=context.clan(side).reserve - 1)
        ours, theirs = context.roll(side, "your ninja"), context.roll(target, "your leader's life")
        if ours.face > theirs.face:
            dead, end = target, "who kills him"
        elif ours.face < theirs.face and not context.has_rule("ninja-dies-alone"):
            dead, end = side, "and pays for it with its own"
        else:
            dead, end = None, "and loses only the ninja"
        context.note(
            "ninja", side, f"sends a ninja for the leader of {context.name(target)}, {end}.", ours, theirs
        )
        if dead is not None and dead not in falling:
            falling |= leader_dies(context, dead)
    put_out(context, falling)
