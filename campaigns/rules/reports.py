"""Getting a battle's result: a date, a report and its confirmation, a dispute, or dice (R53)."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from campaigns.rules.context import CampaignContext
from campaigns.rules.contingents import sent_by, shares
from campaigns.rules.dice_battle import roll_battle
from campaigns.rules.elements import element_list, places_of
from campaigns.rules.meetings import last_date
from campaigns.rules.stand_ins import may_judge, unsettled
from campaigns.rules.state import Battle, Board, Outcome
from core.engine.game import Refused
from core.text.messages import Message

# R53b: each one starts the wait again, so without a limit one player could hold up the club for ever.
MOST_AMENDMENTS = 3
RAID_CODES = {
    "campaign.dice-offer.made": "campaign.dice-offer.made-for-raid",
    "campaign.dice-offer.withdrawn": "campaign.dice-offer.withdrawn-for-raid",
    "campaign.organiser.settles": "campaign.organiser.settles-raid",
    "campaign.organiser.settles-by-dice": "campaign.organiser.settles-raid-by-dice",
}


@dataclass(frozen=True)
class ProposeDate:
    """Proposing the date that the enemy proposed agrees it."""

    battle: int
    date: datetime


@dataclass(frozen=True)
class OfferDice:
    battle: int
    offered: bool = True


@dataclass(frozen=True)
class Report:
    """A report that matches the enemy's confirms it, and any other disputes it."""

    battle: int
    outcome: Outcome


@dataclass(frozen=True)
class Confirm:
    battle: int
    outcome: Outcome  # As it was shown, in case it has been changed since.


@dataclass(frozen=True)
class Settle:
    battle: int
    outcome: Outcome | None  # None sends it to the dice.


@dataclass(frozen=True)
class BackReport:
    battle: int
    clan: int | None  # None votes for dice.


@dataclass(frozen=True)
class Reopen:
    battle: int


def moves_in(board: Board, battle: Battle, side: int) -> list[type]:
    fights, status = side in battle.sides, battle.status
    if battle.applied or side not in board.position.players:
        return []
    waiting = [by for by, report in zip(battle.sides, battle.reports, strict=True) if not report]
    # R53a: the computer cannot have seen the table, so another player answers for it.
    sent = sent_by(battle, side)
    is_fair = sent.helps in waiting if sent else may_judge(board, battle, side)
    witness = is_fair and any(map(board.run_by_computer, waiting))
    judge = side == board.organiser and may_judge(board, battle, side) and not battle.by_dice
    conditions = {
        ProposeDate: fights and status == "open",
        OfferDice: fights and status != "settled",
        Report: (fights and status != "settled") or (status == "reported" and witness),
        Confirm: (status == "reported" and (side in waiting or witness)) or (status == "disputed" and fights),
        Settle: judge and status != "open",
        BackReport: status == "disputed" and side in jurors(board, battle),
        Reopen: judge and status == "settled",
    }
    return [action for action, allowed in conditions.items() if allowed]


def awaited(board: Board, battle: Battle) -> list[int]:
    if battle.status == "disputed":
        voted = [voter for voter, _ in battle.votes]
        if may_judge(board, battle, board.organiser):
            return [board.organiser]
        sides = [side for side in jurors(board, battle) if side not in voted] or list(battle.sides)
    elif battle.status == "reported":
        sides = [side for side in board.position.players if Confirm in moves_in(board, battle, side)]
        sides += [side for side in board.vacant if side in battle.sides and report_to_confirm(battle, side)]
    else:
        sides = [side for side in battle.sides if side not in battle.dice_offered_by and not battle.outcome]
    return [side for side in sides if side in board.people]


def left_to_dice(board: Board, battle: Battle) -> bool:
    return all(side in battle.dice_offered_by or board.run_by_computer(side) for side in battle.sides)


def jurors(board: Board, battle: Battle) -> list[int]:
    """Those who settle a dispute that involves the organiser."""
    involved = not may_judge(board, battle, board.organiser)
    return [side for side in board.voters if involved and may_judge(board, battle, side)]


def organiser_is_party(board: Board) -> bool:
    """Whether a report of the organiser's own battle or raid has yet to be settled."""
    return any(any(each.reports) and not may_judge(board, each, board.organiser) for each in unsettled(board))


def report_to_confirm(battle: Battle, side: int) -> Outcome | None:
    reports = zip(battle.sides, battle.reports, strict=True)
    return next((each for by, each in reports if each and by != side), None)


def describe(board: Board, battle: Battle, outcome: Outcome) -> Message:
    if battle.is_raid:
        return result_of(board, outcome)
    losses = []
    for index in (0, 1):
        (clan, elements), *lent = (
            (board.clan_name(side), element_list(element.type for element in lost))
            for side, lost in shares(battle, outcome, index).items()
            if lost or side in battle.sides
        )
        code = "campaign.loses-with-leader" if outcome.leader_died[index] else "campaign.loses"
        loss = Message(code, clan=clan, elements=elements)
        for clan, elements in lent:
            share = Message("campaign.contingent-loses", clan=clan, elements=elements)
            loss = Message("campaign.outcome-shared", outcome=loss, losses=share)
        losses.append(loss)
    return Message("campaign.outcome", result=result_of(board, outcome), first=losses[0], second=losses[1])


def result_of(board: Board, outcome: Outcome) -> Message:
    if outcome.winner is None:
        return Message("campaign.a-draw")
    return Message("campaign.a-win", clan=board.clan_name(outcome.winner))


def propose_date(context: CampaignContext, side: int, action: ProposeDate) -> None:
    battle = _battle(context, side, action)
    if action.date > last_date(battle):
        code = "campaign.raid.date-too-late" if battle.is_raid else "campaign.date-too-late"
        raise Refused(code, "date", due=context.when(last_date(battle)))
    if action.date < context.now - timedelta(hours=12):
        raise Refused("campaign.date-passed", "date")
    enemy = battle.enemy_of(side)
    accepts = action.date == battle.date and enemy in battle.date_agreed_by
    agreed = accepts or context.board.run_by_computer(enemy)
    context.change_battle(battle, date=action.date, date_agreed_by=battle.sides if agreed else (side,))
    code = "campaign.date.agreed" if agreed else "campaign.date.proposed"
    context.log(code, side, city=battle.city, date=context.when(action.date))


def offer_dice(context: CampaignContext, side: int, action: OfferDice) -> None:
    battle = _battle(context, side, action)
    if action.offered != (side in battle.dice_offered_by):
        context.change_battle(battle, dice_offered_by=tuple(sorted(set(battle.dice_offered_by) ^ {side})))
        code = "campaign.dice-offer.made" if action.offered else "campaign.dice-offer.withdrawn"
        context.log(_worded_for(battle, code), side, city=battle.city)


def report(context: CampaignContext, side: int, action: Report) -> None:
    battle = _battle(context, side, action)
    outcome, theirs = _checked(battle, action.outcome), report_to_confirm(battle, side)
    if outcome == theirs:
        confirm(context, side, Confirm(battle.number, outcome))
        return
    index = battle.sides.index(side) if side in battle.sides else battle.reports.index(None)
    reports = (theirs, outcome) if index else (outcome, theirs)
    if reports == battle.reports:
        return
    amendments = battle.amendments + 1 if battle.reports[index] and not theirs else 0
    if amendments > MOST_AMENDMENTS:
        raise Refused("campaign.too-many-amendments", ruling="R53b", most=MOST_AMENDMENTS)
    reported = replace(battle, reports=reports)
    due = _due_after(context, battle, reported)
    # Votes for the other report stand, or a side that was losing could wipe them by amending its own.
    votes = tuple(vote for vote in battle.votes if vote[1] != battle.sides[index])
    context.change_battle(reported, amendments=amendments, due=due, votes=votes, dice_offered_by=())
    lone = "campaign.report.amended" if battle.reports[index] else "campaign.report"
    described = describe(context.board, battle, outcome)
    context.log("campaign.dispute" if theirs else lone, side, city=battle.city, outcome=described)


def _due_after(context: CampaignContext, battle: Battle, reported: Battle) -> datetime:
    """An amended report gets its full time to be answered. A dispute cannot be put off by either side."""
    if battle.status == "disputed":
        return battle.due
    due = context.waits_from + reported.wait(context.board.times)
    return max(due, battle.due) if battle.status == reported.status else due


def confirm(context: CampaignContext, side: int, action: Confirm) -> None:
    battle = _battle(context, side, action)
    if action.outcome != report_to_confirm(battle, side):
        raise Refused("campaign.report-changed")
    context.log("campaign.confirmed", side, city=battle.city)
    context.change_battle(battle, outcome=action.outcome)


def settle(context: CampaignContext, side: int, action: Settle) -> None:
    battle = _battle(context, side, action)
    outcome = action.outcome and _checked(battle, action.outcome)
    if outcome:
        described = describe(context.board, battle, outcome)
        context.log(
            _worded_for(battle, "campaign.organiser.settles"), side, city=battle.city, outcome=described
        )
    else:
        context.log(_worded_for(battle, "campaign.organiser.settles-by-dice"), side, city=battle.city)
    conclude(context, battle, outcome)


def back_report(context: CampaignContext, side: int, action: BackReport) -> None:
    battle = _battle(context, side, action)
    if action.clan not in (*battle.sides, None):
        raise Refused("campaign.not-a-report", "clan")
    others = (vote for vote in battle.votes if vote[0] != side)
    context.change_battle(battle, votes=(*others, (side, action.clan)))
    if action.clan is None:
        context.log("campaign.vote.dice", side, city=battle.city)
    else:
        context.log("campaign.vote.report", side, city=battle.city, clan=context.name(action.clan))


def reopen(context: CampaignContext, side: int, action: Reopen) -> None:
    battle = _battle(context, side, action)
    due = context.waits_from + timedelta(days=context.board.times.battle_days)
    context.change_battle(battle, outcome=None, reports=(None, None), votes=(), dice_offered_by=(), due=due)
    context.log("campaign.organiser.reopens", side, city=battle.city)


def settle_the_agreed(context: CampaignContext, raids: bool = False) -> None:
    """Rolls each battle that both sides leave to dice, and closes each dispute that jurors have decided."""
    for battle in context.board.open_raids if raids else context.board.open_battles:
        if left_to_dice(context.board, battle):
            conclude(context, battle, None)
        elif battle.status == "disputed" and (voters := jurors(context.board, battle)):
            tally = _tally(context.board, battle)
            if tally and (max(tally.values()) * 2 > len(voters) or tally.total() == len(voters)):
                _verdict(context, battle)


def time_out(context: CampaignContext, battle: Battle) -> None:
    if battle.status == "reported":
        context.log("campaign.deadline.report", city=battle.city)
        conclude(context, battle, battle.reports[0] or battle.reports[1])
    elif battle.status == "disputed":
        _verdict(context, battle)
    else:
        context.log("campaign.deadline.battle", city=battle.city)
        conclude(context, battle, None)


def _worded_for(battle: Battle, code: str) -> str:
    return RAID_CODES[code] if battle.is_raid else code


def _tally(board: Board, battle: Battle) -> Counter[int | None]:
    return Counter(backed for voter, backed in battle.votes if voter in jurors(board, battle))


def _verdict(context: CampaignContext, battle: Battle) -> None:
    tally = _tally(context.board, battle)
    leading = [backed for backed, votes in tally.items() if votes == max(tally.values())]
    upheld = leading[0] if len(leading) == 1 else None
    if upheld is None:
        context.log("campaign.verdict.dice", city=battle.city)
    else:
        context.log("campaign.verdict.report", city=battle.city, clan=context.name(upheld))
    conclude(context, battle, None if upheld is None else battle.reports[battle.sides.index(upheld)])


def conclude(context: CampaignContext, battle: Battle, outcome: Outcome | None) -> None:
    context.change_battle(battle, outcome=outcome or roll_battle(context, battle), by_dice=outcome is None)


def _battle(context: CampaignContext, side: int, action: Any) -> Battle:
    for battle in (*context.board.battles, *context.board.raids):
        if battle.number == action.battle and type(action) in moves_in(context.board, battle, side):
            return battle
    raise Refused("campaign.not-in-this-battle")


def _checked(battle: Battle, outcome: Outcome) -> Outcome:
    """The outcome in one standard form, so that two accounts of the same losses are equal."""
    if outcome.winner not in (*battle.sides, None):
        raise Refused("campaign.winner-not-a-side", "winner")
    if battle.is_raid:
        return Outcome(outcome.winner)
    lost, died = [], []
    for army, places, leader_died in zip(battle.armies, outcome.lost, outcome.leader_died, strict=True):
        if len(set(places)) != len(places) or not set(places) <= set(range(len(army))):
            raise Refused("campaign.losses-not-in-army")
        counts = Counter(army[place] for place in places)
        lost.append(places_of(army, counts))
        died.append(leader_died or any(element.leader for element in counts))
    standing = [battle.sides[index] for index in (0, 1) if len(lost[index]) < len(battle.armies[index])]
    if len(standing) < 2 and outcome.winner != (standing[0] if standing else None):
        raise Refused("campaign.wiped-out-but-not-beaten", "winner", "R53a")
    return Outcome(outcome.winner, (lost[0], lost[1]), (died[0], died[1]))
