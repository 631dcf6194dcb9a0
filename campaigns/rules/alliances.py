"""Alliances, made and ended in the open, from the next turn (R50)."""

import itertools
from dataclasses import dataclass

from campaigns.rules import computer
from campaigns.rules.position import pair
from campaigns.rules.referee import Referee
from core.engine.game import Refused


@dataclass(frozen=True)
class OfferAlliance:
    """An offer to a clan that has made one accepts it."""

    clan: int


@dataclass(frozen=True)
class EndAlliance:
    """Also withdraws an offer, or turns one down."""

    clan: int


def offer_alliance(referee: Referee, seat: int, action: OfferAlliance) -> None:
    board, other = referee.board, action.clan
    if other == seat or other not in board.position.in_play:
        raise Refused("Pick another clan that is still in the campaign.", "clan")
    if pair(seat, other) in board.next_alliances or (seat, other) in board.offers:
        raise Refused(f"You have already given {referee.name(other)} your word.", "clan")
    if len(board.position.in_play) == 2:
        raise Refused("The last two clans cannot ally.", "clan", "R50")
    if (other, seat) in board.offers:
        offers = tuple(offer for offer in board.offers if offer != (other, seat))
        referee.change(
            offers=offers, next_alliances=tuple(sorted((*board.next_alliances, pair(seat, other))))
        )
        referee.note("alliance", seat, f"allies with {referee.name(other)} from the next turn.")
        return
    referee.change(offers=(*board.offers, (seat, other)))
    referee.note("offer", seat, f"offers {referee.name(other)} an alliance.")
    if referee.is_computer(other):
        if computer.accepts_alliance(referee.view(other), seat):
            offer_alliance(referee, other, OfferAlliance(seat))
        else:
            end_alliance(referee, other, EndAlliance(seat))


def end_alliance(referee: Referee, seat: int, action: EndAlliance) -> None:
    board, other = referee.board, action.clan
    if pair(seat, other) in board.next_alliances:
        referee.note("alliance", seat, f"ends its alliance with {referee.name(other)} from the next turn.")
    elif (seat, other) in board.offers:
        referee.note("offer", seat, f"withdraws its offer to {referee.name(other)}.")
    elif (other, seat) in board.offers:
        referee.note("offer", seat, f"turns down {referee.name(other)}.")
    else:
        raise Refused("There is no alliance or offer between you.", "clan")
    referee.change(
        next_alliances=tuple(each for each in board.next_alliances if each != pair(seat, other)),
        offers=tuple(offer for offer in board.offers if set(offer) != {seat, other}),
    )


def bring_into_force(referee: Referee) -> None:
    if referee.board.next_alliances and all(
        each in referee.board.next_alliances for each in itertools.combinations(referee.position.in_play, 2)
    ):
        referee.note("alliance", None, "Only allies remain, so every alliance ends.")
        referee.change(next_alliances=())
    referee.change_position(alliances=referee.board.next_alliances)
