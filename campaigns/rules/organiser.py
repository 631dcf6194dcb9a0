"""The organiser's powers over the position and the role. Each act is logged, and none reads a secret."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from campaigns.rules.cities import hand_over, lift_sieges, set_kyoto_guard
from campaigns.rules.clock import GRACE, LATE, leave_time_to_choose
from campaigns.rules.elements import check_types, in_words, with_leader
from campaigns.rules.position import Army
from campaigns.rules.referee import Referee
from campaigns.rules.settings import check_range
from campaigns.rules.state import Board, Challenge
from core.engine.game import Refused

LARGEST_ARMY = 999


@dataclass(frozen=True)
class HandOver:
    clan: int


@dataclass(frozen=True)
class ProposeOrganiser:
    clan: int


@dataclass(frozen=True)
class StayOn:
    """The organiser answers a challenge."""


@dataclass(frozen=True)
class AwardHonour:
    clan: int
    points: int
    reason: str


@dataclass(frozen=True)
class CorrectCity:
    city: str
    owner: int | None
    reason: str


@dataclass(frozen=True)
class CorrectArmy:
    """Kyoto's two elements follow its owner, and are not given. An army brings back a clan that is out."""

    clan: int
    city: str
    elements: tuple[str, ...]
    leader: str
    reason: str


def hand_over_role(referee: Referee, seat: int, action: HandOver) -> None:
    _check_player(referee, action.clan)
    referee.change(organiser=action.clan, organiser_votes=())
    referee.note("organiser", seat, f"hands the role of organiser to {referee.name(action.clan)}.")


def propose_organiser(referee: Referee, seat: int, action: ProposeOrganiser) -> None:
    """A vote for the present organiser takes back an earlier one."""
    _check_player(referee, action.clan)
    votes = dict(referee.board.organiser_votes) | {seat: action.clan}
    referee.note("organiser-vote", seat, f"votes for {referee.name(action.clan)} as organiser.")
    if action.clan == referee.board.organiser:
        del votes[seat]
    if list(votes.values()).count(action.clan) * 2 > len(referee.position.players):
        referee.change(organiser=action.clan, organiser_votes=())
        referee.note("organiser", action.clan, "is chosen as organiser by a majority.")
    else:
        referee.change(organiser_votes=tuple(sorted(votes.items())))
        if _backed_by_the_others(referee.board, action.clan) and not _challenge(referee.board):
            due = referee.now + timedelta(days=referee.board.times.dispute_days)
            referee.change(challenge=Challenge(action.clan, due))
            text = f"becomes the organiser on {referee.when(due)}, unless the present one shows up by then."
            referee.note("organiser-vote", action.clan, text)


def stay_on(referee: Referee, seat: int, action: StayOn) -> None:
    referee.note("organiser", seat, "is still here, and stays on as organiser.")


def review_challenge(referee: Referee, seat: int, before: Board) -> None:
    """It lapses with its votes, or on any open act of the organiser. A secret act must leave no trace."""
    if referee.board.challenge:
        shown_up = seat == before.organiser and (referee.events or referee.board != before)
        referee.change(challenge=None if shown_up else _challenge(referee.board))


def close_challenge(referee: Referee) -> None:
    challenge = referee.board.challenge
    if not challenge or referee.now < challenge.due:
        return
    if referee.now - challenge.due > LATE and not challenge.grace_given:
        referee.change(challenge=replace(challenge, due=referee.now + GRACE, grace_given=True))
        return
    referee.change(organiser=challenge.candidate, organiser_votes=(), challenge=None)
    referee.note(
        "organiser", challenge.candidate, "becomes the organiser, since the last one did not show up."
    )


def _challenge(board: Board) -> Challenge | None:
    return (
        board.challenge
        if board.challenge and _backed_by_the_others(board, board.challenge.candidate)
        else None
    )


def _backed_by_the_others(board: Board, candidate: int) -> bool:
    votes = [choice for _, choice in board.organiser_votes].count(candidate)
    return votes * 2 > len(board.position.players) - 1


def award_honour(referee: Referee, seat: int, action: AwardHonour) -> None:
    _check_clan(referee, action.clan, action.reason)
    check_range("An award", action.points, -10, 10, "points")
    if not action.points:
        raise Refused("Award some honour, or take some away.", "points")
    referee.change_clan(action.clan, honour=referee.clan(action.clan).honour + action.points)
    change = f"{'gains' if action.points > 0 else 'loses'} {abs(action.points)} honour"
    referee.note("honour", action.clan, f"{change} from the organiser, {referee.name(seat)}: {action.reason}")


def is_award(text: str) -> bool:
    """Of a line of honour. Stored logs tell an award from honour won in battle only by these words."""
    return bool(re.match(r"(gains|loses) \d+ honour from the organiser, ", text))


def correct_city(referee: Referee, seat: int, action: CorrectCity) -> None:
    city = _city(referee, action.city)
    _check_reason(action.reason)
    if action.owner not in (*referee.position.in_play, None):
        raise Refused("A city belongs to a clan that is in the campaign, or to nobody.", "owner")
    hand_over(referee, city, action.owner)
    owner = "neutral" if action.owner is None else f"held by {referee.name(action.owner)}"
    _corrected(referee, seat, f"{city} is {owner}: {action.reason}")


def correct_army(referee: Referee, seat: int, action: CorrectArmy) -> None:
    _check_clan(referee, action.clan, action.reason)
    city = _city(referee, action.city)
    check_types(action.elements)
    if len(action.elements) > LARGEST_ARMY:
        raise Refused(f"An army has at most {LARGEST_ARMY} elements.")
    was, army, words = referee.clan(action.clan), None, "has no army"
    if action.elements:
        if action.leader not in action.elements:
            raise Refused("The leader's element must be one that the army has.", "leader")
        elements = with_leader(action.elements, action.leader)
        if was.army and was.army.city == city:
            army = Army(city, elements, was.army.arrived, inside=was.army.inside)
        else:
            army = Army(city, elements, referee.board.serial - 1)
        words = f"{'is back, and ' * was.out}has {in_words(action.elements)} at {city}"
    referee.change_clan(action.clan, army=army, out=was.out and not army)
    set_kyoto_guard(referee, action.clan)
    _corrected(referee, seat, f"{referee.name(action.clan)} {words}: {action.reason}")


def _corrected(referee: Referee, seat: int, words: str) -> None:
    lift_sieges(referee)
    referee.note("organiser", seat, f"corrects the map, so that {words}")
    # Orders were given for the old position: everyone gets time to see the new one, and to object.
    referee.change(ready=())
    leave_time_to_choose(referee)


def _check_player(referee: Referee, seat: int) -> None:
    if seat not in referee.position.players:
        raise Refused("Pick a clan that has a player.", "clan")


def _check_clan(referee: Referee, seat: int, reason: str) -> None:
    if seat not in range(len(referee.position.clans)) or referee.clan(seat).control == "neutral":
        raise Refused("Pick a clan of this campaign.", "clan")
    _check_reason(reason)


def _city(referee: Referee, name: str) -> str:
    if (city := referee.board.map.spelled(name)) not in referee.position.owners:
        raise Refused(f"There is no city called {name}.", "city")
    return city


def _check_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused("Give a reason. Everyone will see it.", "reason")
