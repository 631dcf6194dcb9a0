"""The clans, their players and their armies."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.rules.elements import Element, troops
from campaigns.rules.position import Clan, pair
from campaigns.rules.state import Board, View
from campaigns.rules.turn import awaited


@dataclass(frozen=True)
class Chip:
    element: Element
    count: int
    words: str


@dataclass(frozen=True)
class Row:
    side: int
    name: str
    player: str
    own: bool
    clan: Clan
    capital: str
    cities: list[str]
    ready: bool
    awaited: bool
    allies: list[str]


@dataclass(frozen=True)
class Relation:
    """How the viewer stands with another clan, and what each of the two alliance buttons would do."""

    side: int
    name: str
    words: str
    offer: str | None
    end: str | None


def chips(board: Board, elements: Iterable[Element]) -> list[Chip]:
    words = {
        (False, False): "%(troops)s",
        (True, False): _("%(troops)s, with the leader"),
        (False, True): _("%(troops)s, from %(kyoto)s"),
        (True, True): _("%(troops)s, with the leader, from %(kyoto)s"),
    }
    return [
        Chip(
            each,
            count,
            words[each.leader, each.kyoto] % {"troops": troops(each.type), "kyoto": board.map.kyoto},
        )
        for each, count in Counter(elements).items()
    ]


def rows(seen: View, players: Sequence[str]) -> list[Row]:
    board, position = seen.board, seen.board.position
    waiting = awaited(board)
    unplayed = {"open": _("Free"), "computer": _("The computer"), "neutral": _("Neutral")}
    return [
        Row(
            side=side,
            name=board.clan_name(side),
            player=_("Waiting for a new player")
            if side in board.vacant
            else unplayed.get(clan.control) or players[side],
            own=side == seen.viewer,
            clan=clan,
            capital=board.capital(side),
            cities=position.cities_of(side),
            ready=side in board.ready,
            awaited=side in waiting,
            allies=[board.clan_name(sum(each) - side) for each in position.alliances if side in each],
        )
        for side, clan in enumerate(position.clans)
    ]


def relations(seen: View) -> list[Relation]:
    board, side, found = seen.board, seen.viewer, []
    for other in board.position.in_play:
        if side is None or other == side:
            continue
        now, later = pair(side, other) in board.position.alliances, pair(side, other) in board.next_alliances
        state: tuple[str, str | None, str | None]
        if later:
            state = (_("Allied") if now else _("Allied from the next turn"), None, _("End the alliance"))
        elif (other, side) in board.offers:
            state = (_("Offers you an alliance"), _("Accept"), _("Turn down"))
        elif (side, other) in board.offers:
            state = (_("You have offered an alliance"), None, _("Withdraw the offer"))
        else:
            state = (_("Allied until the next turn") if now else _("At war"), _("Offer an alliance"), None)
        found.append(Relation(other, board.clan_name(other), *state))
    return found
