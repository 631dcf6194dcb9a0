"""The clans, their players and their armies."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaigns.rules.elements import TYPES, Element
from campaigns.rules.position import Clan, pair
from campaigns.rules.state import View
from campaigns.rules.turn import awaited
from core.engine.models import Seat


@dataclass(frozen=True)
class Chip:
    element: Element
    count: int

    @property
    def name(self) -> str:
        return TYPES[self.element.type]


@dataclass(frozen=True)
class Row:
    seat: int
    name: str
    player: str
    own: bool
    organiser: bool
    clan: Clan
    capital: str
    cities: list[str]
    chips: list[Chip]
    ready: bool
    awaited: bool
    allies: list[str]


@dataclass(frozen=True)
class Relation:
    """How the viewer stands with another clan, and what each of the two alliance buttons would do."""

    seat: int
    name: str
    words: str
    offer: str | None
    end: str | None


def chips(elements: Iterable[Element]) -> list[Chip]:
    return [Chip(element, count) for element, count in Counter(elements).items()]


def rows(seen: View, seats: Sequence[Seat]) -> list[Row]:
    board, position = seen.board, seen.board.position
    waiting = awaited(board)
    unplayed = {"open": "Free", "computer": "The computer", "neutral": "Neutral"}
    return [
        Row(
            seat=seat,
            name=board.clan_name(seat),
            player="Waiting for a new player"
            if seat in board.vacant
            else unplayed.get(clan.control) or str(seats[seat]),
            own=seat == seen.viewer,
            organiser=seat == board.organiser,
            clan=clan,
            capital=board.capital(seat),
            cities=position.cities_of(seat),
            chips=chips(clan.army.elements) if clan.army else [],
            ready=seat in board.ready,
            awaited=seat in waiting,
            allies=[board.clan_name(sum(each) - seat) for each in position.alliances if seat in each],
        )
        for seat, clan in enumerate(position.clans)
    ]


def relations(seen: View) -> list[Relation]:
    board, seat, found = seen.board, seen.viewer, []
    for other in board.position.in_play:
        if seat is None or other == seat:
            continue
        now, later = pair(seat, other) in board.position.alliances, pair(seat, other) in board.next_alliances
        state: tuple[str, str | None, str | None]
        if later:
            state = ("Allied" if now else "Allied from the next turn", None, "End the alliance")
        elif (other, seat) in board.offers:
            state = ("Offers you an alliance", "Accept", "Turn down")
        elif (seat, other) in board.offers:
            state = ("You have offered an alliance", None, "Withdraw the offer")
        else:
            state = ("Allied until the next turn" if now else "At war", "Offer an alliance", None)
        found.append(Relation(other, board.clan_name(other), *state))
    return found
