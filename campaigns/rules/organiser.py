"""The organiser's powers over the position and the role. Each act is logged, and none reads a secret."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from campaigns.rules.cities import hand_over, lift_sieges, set_kyoto_guard
from campaigns.rules.clock import GRACE, LATE, leave_time_to_choose
from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import check_types, element_list, with_leader
from campaigns.rules.position import Army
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


def hand_over_role(context: CampaignContext, side: int, action: HandOver) -> None:
    _check_player(context, action.clan)
    context.change(organiser=action.clan, organiser_votes=())
    context.note("organiser", side, f"hands the role of organiser to {context.name(action.clan)}.")


def propose_organiser(context: CampaignContext, side: int, action: ProposeOrganiser) -> None:
    """A vote for the present organiser takes back an earlier one."""
    _check_player(context, action.clan)
    votes = dict(context.board.organiser_votes) | {side: action.clan}
    context.note("organiser-vote", side, f"votes for {context.name(action.clan)} as organiser.")
    if action.clan == context.board.organiser:
        del votes[side]
    if list(votes.values()).count(action.clan) * 2 > len(context.position.players):
        context.change(organiser=action.clan, organiser_votes=())
        context.note("organiser", action.clan, "is chosen as organiser by a majority.")
    else:
        context.change(organiser_votes=tuple(sorted(votes.items())))
        if _backed_by_the_others(context.board, action.clan) and not _challenge(context.board):
            due = context.now + timedelta(days=context.board.times.dispute_days)
            context.change(challenge=Challenge(action.clan, due))
            text = f"becomes the organiser on {context.when(due)}, unless the present one shows up by then."
            context.note("organiser-vote", action.clan, text)


def stay_on(context: CampaignContext, side: int, action: StayOn) -> None:
    context.note("organiser", side, "is still here, and stays on as organiser.")


def review_challenge(context: CampaignContext, side: int, before: Board) -> None:
    """It lapses with its votes, or on any open act of the organiser. A secret act must leave no trace."""
    if context.board.challenge:
        shown_up = side == before.organiser and (context.events or context.board != before)
        context.change(challenge=None if shown_up else _challenge(context.board))


def close_challenge(context: CampaignContext) -> None:
    challenge = context.board.challenge
    if not challenge or context.now < challenge.due:
        return
    if context.now - challenge.due > LATE and not challenge.grace_given:
        context.change(challenge=replace(challenge, due=context.now + GRACE, grace_given=True))
        return
    context.change(organiser=challenge.candidate, organiser_votes=(), challenge=None)
    context.note(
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


def award_honour(context: CampaignContext, side: int, action: AwardHonour) -> None:
    _check_clan(context, action.clan, action.reason)
    check_range("An award", action.points, -10, 10, "points")
    if not action.points:
        raise Refused("Award some honour, or take some away.", "points")
    context.change_clan(action.clan, honour=context.clan(action.clan).honour + action.points)
    change = f"{'gains' if action.points > 0 else 'loses'} {abs(action.points)} honour"
    context.note("honour", action.clan, f"{change} from the organiser, {context.name(side)}: {action.reason}")


def is_award(text: str) -> bool:
    """Of a line of honour. Stored logs tell an award from honour won in battle only by these words."""
    return bool(re.match(r"(gains|loses) \d+ honour from the organiser, ", text))


def correct_city(context: CampaignContext, side: int, action: CorrectCity) -> None:
    city = _city(context, action.city)
    _check_reason(action.reason)
    if action.owner not in (*context.position.in_play, None):
        raise Refused("A city belongs to a clan that is in the campaign, or to nobody.", "owner")
    hand_over(context, city, action.owner)
    owner = "neutral" if action.owner is None else f"held by {context.name(action.owner)}"
    _corrected(context, side, f"{city} is {owner}: {action.reason}")


def correct_army(context: CampaignContext, side: int, action: CorrectArmy) -> None:
    _check_clan(context, action.clan, action.reason)
    city = _city(context, action.city)
    check_types(action.elements)
    if len(action.elements) > LARGEST_ARMY:
        raise Refused(f"An army has at most {LARGEST_ARMY} elements.")
    was, army, words = context.clan(action.clan), None, "has no army"
    if action.elements:
        if action.leader not in action.elements:
            raise Refused("The leader's element must be one that the army has.", "leader")
        elements = with_leader(action.elements, action.leader)
        if was.army and was.army.city == city:
            army = Army(city, elements, was.army.arrived, inside=was.army.inside)
        else:
            army = Army(city, elements, context.board.serial - 1)
        words = f"{'is back, and ' * was.out}has {element_list(action.elements)} at {city}"
    context.change_clan(action.clan, army=army, out=was.out and not army)
    set_kyoto_guard(context, action.clan)
    _corrected(context, side, f"{context.name(action.clan)} {words}: {action.reason}")


def _corrected(context: CampaignContext, side: int, words: str) -> None:
    lift_sieges(context)
    context.note("organiser", side, f"corrects the map, so that {words}")
    # Orders were given for the old position: everyone gets time to see the new one, and to object.
    context.change(ready=())
    leave_time_to_choose(context)


def _check_player(context: CampaignContext, side: int) -> None:
    if side not in context.position.players:
        raise Refused("Pick a clan that has a player.", "clan")


def _check_clan(context: CampaignContext, side: int, reason: str) -> None:
    if side not in range(len(context.position.clans)) or context.clan(side).control == "neutral":
        raise Refused("Pick a clan of this campaign.", "clan")
    _check_reason(reason)


def _city(context: CampaignContext, name: str) -> str:
    if (city := context.board.map.spelled(name)) not in context.position.owners:
        raise Refused(f"There is no city called {name}.", "city")
    return city


def _check_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused("Give a reason. Everyone will see it.", "reason")
