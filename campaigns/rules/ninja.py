"""Ninja: bought in secret, and used in the open (R63, R67)."""

from dataclasses import dataclass

from campaigns.rules.cities import put_out
from campaigns.rules.leaders import leader_dies
from campaigns.rules.referee import Referee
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
    return [seat for seat in board.position.in_play if board.position.hostile(seen.viewer, seat)]


def check_target(seen: View, target: int) -> None:
    if target not in targets(seen):
        raise Refused(
            "That takes a ninja bought on an earlier turn, and a rival who is no ally.", "ninja", "R63a"
        )


def buy_ninja(referee: Referee, seat: int, action: BuyNinja) -> None:
    if not can_buy(referee.view(seat)):
        raise Refused("That leaves no replacement for a ninja.", ruling="R67a")
    referee.change_secrets(seat, ninja=(*referee.secrets[seat].ninja, referee.board.serial))


def strike(referee: Referee) -> None:
    falling: set[int] = set()
    for seat in referee.position.in_play:
        target = referee.secrets[seat].order.ninja
        if target is None or target not in targets(referee.view(seat)):
            continue
        referee.change_secrets(seat, ninja=referee.secrets[seat].ninja[1:])
        referee.change_clan(seat, reserve=referee.clan(seat).reserve - 1)
        ours, theirs = referee.roll(seat, "your ninja"), referee.roll(target, "your leader's life")
        if ours.face > theirs.face:
            dead, end = target, "who kills him"
        elif ours.face < theirs.face and not referee.has_rule("ninja-dies-alone"):
            dead, end = seat, "and pays for it with its own"
        else:
            dead, end = None, "and loses only the ninja"
        referee.note(
            "ninja", seat, f"sends a ninja for the leader of {referee.name(target)}, {end}.", ours, theirs
        )
        if dead is not None and dead not in falling:
            falling |= leader_dies(referee, dead)
    put_out(referee, falling)
