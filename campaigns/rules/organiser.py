"""The organiser's powers over the position and the role. Each act is logged, and none reads a secret."""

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
from core.text.messages import Message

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
    context.log("campaign.organiser.hands-over", side, clan=context.name(action.clan))


def propose_organiser(context: CampaignContext, side: int, action: ProposeOrganiser) -> None:
    """A vote for the present organiser takes back an earlier one."""
    _check_player(context, action.clan)
    votes = dict(context.board.organiser_votes) | {side: action.clan}
    context.log("campaign.organiser-vote.cast", side, clan=context.name(action.clan))
    if action.clan == context.board.organiser:
        del votes[side]
    if list(votes.values()).count(action.clan) >= context.board.majority:
        context.change(organiser=action.clan, organiser_votes=())
        context.log("campaign.organiser.elected", action.clan)
    else:
        context.change(organiser_votes=tuple(sorted(votes.items())))
        if _backed_by_the_others(context.board, action.clan) and not _challenge(context.board):
            due = context.now + timedelta(days=context.board.times.dispute_days)
            context.change(challenge=Challenge(action.clan, due))
            context.log("campaign.organiser-vote.challenge", action.clan, due=context.when(due))


def stay_on(context: CampaignContext, side: int, action: StayOn) -> None:
    context.log("campaign.organiser.stays-on", side)


def review_challenge(context: CampaignContext, side: int, before: Board) -> None:
    """Drops a challenge that has lost its votes, or on an open act of the organiser, never a secret one."""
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
    context.log("campaign.organiser.takes-over", challenge.candidate)


def _challenge(board: Board) -> Challenge | None:
    challenge = board.challenge
    return challenge if challenge and _backed_by_the_others(board, challenge.candidate) else None


def _backed_by_the_others(board: Board, candidate: int) -> bool:
    votes = [choice for _, choice in board.organiser_votes].count(candidate)
    # One who minds the role for an organiser who is away may still have votes.
    return candidate != board.organiser and votes * 2 > len(board.voters) - 1


def award_honour(context: CampaignContext, side: int, action: AwardHonour) -> None:
    _check_clan(context, action.clan, action.reason)
    check_range(Message("campaign.an-award"), action.points, -10, 10, "points")
    if not action.points:
        raise Refused("campaign.empty-award", "points")
    context.change_clan(action.clan, honour=context.clan(action.clan).honour + action.points)
    code = "campaign.honour.awarded" if action.points > 0 else "campaign.honour.taken"
    points, organiser = abs(action.points), context.name(side)
    context.log(code, action.clan, points=points, organiser=organiser, reason=action.reason)


def correct_city(context: CampaignContext, side: int, action: CorrectCity) -> None:
    city = _city(context, action.city)
    _check_reason(action.reason)
    if action.owner not in (*context.position.in_play, None):
        raise Refused("campaign.owner-not-in-play", "owner")
    hand_over(context, city, action.owner)
    if action.owner is None:
        context.log("campaign.organiser.city-neutral", side, city=city, reason=action.reason)
    else:
        owner = context.name(action.owner)
        context.log("campaign.organiser.city-held", side, city=city, clan=owner, reason=action.reason)
    _after_correction(context)


def correct_army(context: CampaignContext, side: int, action: CorrectArmy) -> None:
    _check_clan(context, action.clan, action.reason)
    city = _city(context, action.city)
    check_types(action.elements)
    if len(action.elements) > LARGEST_ARMY:
        raise Refused("campaign.army-too-large", most=LARGEST_ARMY)
    was, army, code = context.clan(action.clan), None, "campaign.organiser.no-army"
    if action.elements:
        if action.leader not in action.elements:
            raise Refused("campaign.leader-not-in-army", "leader")
        elements = with_leader(action.elements, action.leader)
        if was.army and was.army.city == city:
            army = Army(city, elements, was.army.arrived, inside=was.army.inside)
        else:
            army = Army(city, elements, context.board.serial - 1)
        code = "campaign.organiser.army-back" if was.out else "campaign.organiser.army"
    context.change_clan(action.clan, army=army, out=was.out and not army)
    set_kyoto_guard(context, action.clan)
    clan, listed = context.name(action.clan), element_list(action.elements)
    context.log(code, side, clan=clan, elements=listed, city=city, reason=action.reason)
    _after_correction(context)


def _after_correction(context: CampaignContext) -> None:
    lift_sieges(context)
    # Orders were given for the old position: everyone gets time to see the new one, and to object.
    context.change(ready=())
    leave_time_to_choose(context)


def _check_player(context: CampaignContext, side: int) -> None:
    if context.board.absence(side):
        raise Refused("campaign.clan-is-away", "clan")
    if side not in context.position.players:
        raise Refused("campaign.clan-has-no-player", "clan")


def _check_clan(context: CampaignContext, side: int, reason: str) -> None:
    if side not in context.position.fielded:
        raise Refused("campaign.not-a-clan", "clan")
    _check_reason(reason)


def _city(context: CampaignContext, name: str) -> str:
    if (city := context.board.map.spelled(name)) not in context.position.owners:
        raise Refused("campaign.unknown-city", "city", city=name)
    return city


def _check_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused("campaign.no-reason", "reason")
