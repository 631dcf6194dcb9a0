"""Who runs each clan. Whoever takes one over starts with none of its secrets."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from campaigns.rules.clock import leave_time_to_choose
from campaigns.rules.context import CampaignContext
from campaigns.rules.gathering import LEAST_PLAYERS
from campaigns.rules.position import Control
from campaigns.rules.stand_ins import unsettled
from campaigns.rules.state import Board, Secrets, View
from campaigns.rules.times import LONGEST_GATHERING
from core.engine.game import Refused


@dataclass(frozen=True)
class TakeClan:
    """A newcomer takes the clan for which they act."""


@dataclass(frozen=True)
class SwitchClan:
    clan: int


@dataclass(frozen=True)
class Leave:
    pass


@dataclass(frozen=True)
class ReplacePlayer:
    clan: int


@dataclass(frozen=True)
class StopWaiting:
    """No substitute is coming, so the computer may play every vacant seat."""


@dataclass(frozen=True)
class Depart:
    """The server removes a deleted player. Unlike leaving, it is open at every step, and to organisers."""

    clan: int
    organiser: int  # Who has the role afterwards.


@dataclass(frozen=True)
class TakePartner:
    """A second player joins the clan, by its player's own link."""


@dataclass(frozen=True)
class PartWays:
    """One of a clan's two players goes. The other stays, with its secrets, its votes and any role."""

    player: int  # An id, which only the seating reads.
    dismissed: bool = False


@dataclass(frozen=True)
class RemovePartner:
    clan: int
    player: int


def is_shared(seen: View) -> bool:
    return seen.viewer in seen.board.shared and seen.board.step != "over"


def can_leave(seen: View) -> bool:
    return not seen.is_organiser and seen.board.step != "ballot" and not is_shared(seen)


def can_share(board: Board, side: int | None) -> bool:
    return board.step not in ("ballot", "over") and side in board.voters and side not in board.shared


def free_clans(board: Board) -> list[int]:
    if board.step in ("ballot", "over"):
        return []
    seated = board.seated
    return [side for side in board.position.in_play if side not in seated]


def take_clan(context: CampaignContext, side: int, action: TakeClan) -> None:
    _take(context, side)
    context.log("campaign.seat.taken", side)
    _leave_time(context, side)


def switch_clan(context: CampaignContext, side: int, action: SwitchClan) -> None:
    _take(context, action.clan)
    if context.board.organiser == side:
        context.change(organiser=action.clan)
    if side in context.board.shared:
        context.change(shared=(*context.board.shared, action.clan))
    _vacate(context, side)
    context.log("campaign.seat.switched", action.clan, clan=context.name(side))
    _leave_time(context, action.clan)


def leave(context: CampaignContext, side: int, action: Leave) -> None:
    _vacate(context, side)
    context.log("campaign.seat.left", side)


def replace_player(context: CampaignContext, side: int, action: ReplacePlayer) -> None:
    _check_removal(context.board, side, action.clan)
    _vacate(context, action.clan)
    if action.clan in free_clans(context.board) and context.board.step != "gathering":
        context.change(vacant=tuple(sorted((*context.board.vacant, action.clan))))
    context.log("campaign.organiser.removes-player", side, clan=context.name(action.clan))


def take_partner(context: CampaignContext, side: int, action: TakePartner) -> None:
    context.change(shared=(*context.board.shared, side))
    context.log("campaign.seat.shared", side)


def part_ways(context: CampaignContext, side: int, action: PartWays) -> None:
    _unshare(context, side)
    context.log("campaign.seat.partner-dismissed" if action.dismissed else "campaign.seat.partner-left", side)


def remove_partner(context: CampaignContext, side: int, action: RemovePartner) -> None:
    _check_removal(context.board, side, action.clan)
    if action.clan not in context.board.shared:
        raise Refused("campaign.not-shared", "clan")
    _unshare(context, action.clan)
    context.log("campaign.organiser.removes-partner", side, clan=context.name(action.clan))


def stop_waiting(context: CampaignContext, side: int, action: StopWaiting) -> None:
    clans = tuple(map(context.name, context.board.vacant))
    context.log("campaign.organiser.stops-waiting", side, clans=clans)
    context.change(vacant=())


def give_up_on(context: CampaignContext, sides: Collection[int]) -> None:
    """At a deadline, the computer steps in for those of these seats that no substitute has taken."""
    context.change(vacant=tuple(side for side in context.board.vacant if side not in sides))


def depart(context: CampaignContext, side: int, action: Depart) -> None:
    if action.organiser != context.board.organiser:
        context.change(organiser=action.organiser, organiser_votes=())
        context.log("campaign.organiser.succeeds", action.organiser)
    if context.board.step == "ballot":
        # The clan abstains, but still stands, so that no vote already cast for it is lost.
        context.secrets[action.clan] = Secrets()
        context.set_ready(action.clan, True)
        context.log("campaign.seat.abstains", action.clan)
    else:
        leave(context, action.clan, Leave())


def next_organiser(board: Board, staying: Collection[int]) -> int:
    """The organiser if they stay, or else who is here, has most votes, is in play, and comes first."""
    if board.organiser in staying:
        return board.organiser
    votes = Counter(candidate for voter, candidate in board.organiser_votes if voter in staying)
    clans = board.position.clans
    return max(staying, key=lambda side: (not board.absence(side), votes[side], clans[side].in_play, -side))


def _check_removal(board: Board, organiser: int, clan: int) -> None:
    if clan == organiser or clan not in board.seated:
        raise Refused("campaign.not-another-player", "clan")
    if clan in dict(board.organiser_votes):
        raise Refused("campaign.player-is-voting", "clan")


def _unshare(context: CampaignContext, side: int) -> None:
    context.change(shared=tuple(each for each in context.board.shared if each != side))


def _take(context: CampaignContext, side: int) -> None:
    if side not in free_clans(context.board):
        raise Refused("campaign.clan-not-free", "clan")
    _change_hands(context, side, "player")
    give_up_on(context, [side])


def _leave_time(context: CampaignContext, side: int) -> None:
    """R44b: whatever a newcomer is asked for, they get at least the time for a choice."""
    board = context.board
    until = context.waits_from + timedelta(hours=board.times.choice_hours)
    for battle in unsettled(board):
        if side in battle.sides:
            context.change_battle(battle, due=max(battle.due, until))
    deciding = board.step in ("muster", "orders", "winter") and side in board.deciders
    if deciding or (board.spoils and board.spoils.winner == side):
        leave_time_to_choose(context)
    if (due := _due_for(context.board, side)) and due != _due_for(board, side) and not board.paused:
        context.log("campaign.deadline.new-player", side, until=context.when(due))


def _due_for(board: Board, side: int) -> datetime | None:
    return next((battle.due for battle in board.open_battles if side in battle.sides), board.due)


def _vacate(context: CampaignContext, side: int) -> None:
    _change_hands(context, side, "open" if context.board.step == "gathering" else "computer")
    _unshare(context, side)
    context.change(
        organiser_votes=tuple(vote for vote in context.board.organiser_votes if side not in vote),
        absences=tuple(each for each in context.board.absences if each.side != side),
    )


def _change_hands(context: CampaignContext, side: int, control: Control) -> None:
    # R44a: unused ninja become replacements again, which leaves the public figure as it was.
    context.secrets[side] = Secrets()
    context.change_clan(side, control=control)
    context.set_ready(side, False)
    # Nobody is held to what the last player agreed.
    context.change(always_help=tuple(each for each in context.board.always_help if each != side))
    for battle in unsettled(context.board):
        if side in battle.involved:
            agreed = tuple(each for each in battle.date_agreed_by if each != side)
            context.change_battle(
                battle,
                stand_ins=tuple(each for each in battle.stand_ins if side not in (each.side, each.own_clan)),
                dice_offered_by=tuple(each for each in battle.dice_offered_by if each != side),
                date_agreed_by=agreed,
                date=battle.date if agreed else None,
            )
    if context.board.step == "gathering":
        enough = len(context.position.players) >= LEAST_PLAYERS
        due = max(context.now + LONGEST_GATHERING, context.board.due or context.now)
        context.change(due=due if enough else None, grace_given=False)
