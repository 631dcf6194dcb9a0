"""Players who are away until a date, and leave their clan to a deputy or to the computer."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from campaigns.rules import queue, stand_ins
from campaigns.rules.context import CampaignContext
from campaigns.rules.position import Control
from campaigns.rules.seats import next_organiser
from campaigns.rules.state import Absence, Board, Order, Preferences, View
from core.engine.game import Refused
from core.text.messages import Message

LONGEST = 120  # Days.


@dataclass(frozen=True)
class GoAway:
    back: date
    deputy: int | None = None  # A player's id, which only the seating reads. None is the computer.
    deputy_clan: int | None = None


@dataclass(frozen=True)
class ComeBack:
    pass


@dataclass(frozen=True)
class StandDown:
    """A deputy leaves the clan to the computer."""


def can_go(seen: View) -> bool:
    return seen.board.step not in ("gathering", "ballot") and seen.viewer in seen.board.voters


def is_away(seen: View) -> bool:
    return seen.board.absence(seen.viewer) is not None


def has_deputy(seen: View) -> bool:
    absence = seen.board.absence(seen.viewer)
    return absence is not None and absence.deputy


def day_of(board: Board, absence: Absence) -> Message:
    local = absence.until.astimezone(ZoneInfo(board.times.zone))
    return Message("campaign.day-back", at=local.isoformat())


def with_own_wishes(seen: View, order: Order, preferences: Preferences) -> tuple[Order, Preferences]:
    """The computer's choices give way to an absent player's saved or queued order, and preferences."""
    if not is_away(seen):
        return order, preferences
    given = seen.secrets.order != Order() or queue.in_force(seen)
    return seen.secrets.order if given else order, seen.secrets.preferences


def go_away(context: CampaignContext, side: int, action: GoAway) -> None:
    board, zone, own = context.board, ZoneInfo(context.board.times.zone), action.deputy_clan
    if not 1 <= (action.back - context.now.astimezone(zone).date()).days <= LONGEST:
        raise Refused("campaign.bad-day-back", "back", days=LONGEST)
    if board.voters == [side]:
        raise Refused("campaign.everybody-away")
    if own is not None and (own == side or own not in board.voters):
        raise Refused("campaign.deputy-not-here", "deputy")
    if any({side, own} <= set(each.sides) for each in stand_ins.unsettled(board)):
        raise Refused("campaign.deputy-is-the-enemy", "deputy")
    absence = Absence(side, datetime.combine(action.back, time(), zone), action.deputy is not None, own)
    votes = tuple(vote for vote in board.organiser_votes if side not in vote)
    context.change(absences=(*board.absences, absence), organiser_votes=votes)
    code = "campaign.seat.left-to-deputy" if absence.deputy else "campaign.seat.left-to-computer"
    context.log(code, side, day=day_of(board, absence))


def come_back(context: CampaignContext, side: int, action: ComeBack) -> None:
    absence = context.board.absence(side)
    assert absence
    context.change(absences=tuple(each for each in context.board.absences if each != absence))
    context.change_clan(side, control="player")
    context.log("campaign.seat.back", side)
    if absence.role_with == context.board.organiser:
        context.change(organiser=side, challenge=None)
        context.log("campaign.organiser.is-back", side)


def stand_down(context: CampaignContext, side: int, action: StandDown) -> None:
    _change(context, side, deputy=False, deputy_clan=None)
    context.log("campaign.seat.deputy-stands-down", side)


def bring_back(context: CampaignContext) -> None:
    """For the clock alone. After a secret action, a return would signal it to everybody."""
    for absence in context.board.absences:
        if absence.until <= context.now:
            come_back(context, absence.side, ComeBack())


def review(context: CampaignContext) -> None:
    """Settles who runs each absent player's clan just now, and which stand-ins stay."""
    for absence in context.board.absences:
        side, board, own = absence.side, context.board, absence.deputy_clan
        if board.step == "ballot":
            come_back(context, side, ComeBack())
            context.set_ready(side, True)  # They stand for the prize, but nobody waits for their vote.
        elif own is not None and own not in board.voters:
            stand_down(context, side, StandDown())
    stand_ins.review(context)
    if context.board.absence(context.board.organiser):
        _lend_the_role(context)
    for absence in context.board.absences:
        if (control := _control(context.board, absence)) != context.clan(absence.side).control:
            context.change_clan(absence.side, control=control)


def _control(board: Board, absence: Absence) -> Control:
    """What the player saved as final is carried out, and a stand-in's battle is still fought."""
    battles = [each for each in board.battles if absence.side in each.sides and not each.applied]
    stand_ins = [each.side for battle in battles for each in battle.stand_ins]
    if any(absence.deputy_clan in battle.sides for battle in battles):
        return "computer" if absence.side not in stand_ins else "player"
    return "player" if absence.deputy or absence.side in (*board.ready, *stand_ins) else "computer"


def _lend_the_role(context: CampaignContext) -> None:
    """The organiser is always somebody who is here, so that no dispute waits and no deputy has the powers."""
    board = context.board
    if not board.voters:
        come_back(context, board.organiser, ComeBack())
        return
    heir = next_organiser(board, board.voters)
    owner = next((each.side for each in board.absences if each.role_with == board.organiser), board.organiser)
    _change(context, owner, role_with=heir)
    context.change(organiser=heir, challenge=None)
    context.log("campaign.organiser.minds-the-role", heir, clan=context.name(owner))


def _change(context: CampaignContext, side: int, **changes: Any) -> None:
    absences = context.board.absences
    context.change(absences=tuple(replace(a, **changes) if a.side == side else a for a in absences))
