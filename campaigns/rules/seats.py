"""Who runs each clan. Whoever takes one over starts with none of its secrets."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from campaigns.rules.clock import leave_time_to_choose
from campaigns.rules.context import CampaignContext
from campaigns.rules.gathering import LEAST_PLAYERS
from campaigns.rules.position import Control
from campaigns.rules.state import Board, Secrets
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


def free_clans(board: Board) -> list[int]:
    if board.step in ("ballot", "over"):
        return []
    return [side for side in board.position.in_play if board.position.clans[side].control != "player"]


def take_clan(context: CampaignContext, side: int, action: TakeClan) -> None:
    _take(context, side)
    context.log("campaign.seat.taken", side)
    _leave_time(context, side)


def switch_clan(context: CampaignContext, side: int, action: SwitchClan) -> None:
    _take(context, action.clan)
    if context.board.organiser == side:
        context.change(organiser=action.clan)
    _vacate(context, side)
    context.log("campaign.seat.switched", action.clan, clan=context.name(side))
    _leave_time(context, action.clan)


def leave(context: CampaignContext, side: int, action: Leave) -> None:
    _vacate(context, side)
    context.log("campaign.seat.left", side)


def replace_player(context: CampaignContext, side: int, action: ReplacePlayer) -> None:
    if action.clan == side or action.clan not in context.position.players:
        raise Refused("campaign.not-another-player", "clan")
    if action.clan in dict(context.board.organiser_votes):
        raise Refused("campaign.player-is-voting", "clan")
    _vacate(context, action.clan)
    if action.clan in free_clans(context.board) and context.board.step != "gathering":
        context.change(vacant=tuple(sorted((*context.board.vacant, action.clan))))
    context.log("campaign.organiser.removes-player", side, clan=context.name(action.clan))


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
    """The organiser if they stay, or else whoever has most votes, then a clan in play, then the first."""
    if board.organiser in staying:
        return board.organiser
    votes = Counter(candidate for voter, candidate in board.organiser_votes if voter in staying)
    return max(staying, key=lambda side: (votes[side], board.position.clans[side].in_play, -side))


def _take(context: CampaignContext, side: int) -> None:
    if side not in free_clans(context.board):
        raise Refused("campaign.clan-not-free", "clan")
    _change_hands(context, side, "player")
    give_up_on(context, [side])


def _leave_time(context: CampaignContext, side: int) -> None:
    """R44b: whatever a newcomer is asked for, they get at least the time for a choice."""
    board = context.board
    until = context.waits_from + timedelta(hours=board.times.choice_hours)
    for battle in board.open_battles:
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
    context.change(organiser_votes=tuple(vote for vote in context.board.organiser_votes if side not in vote))


def _change_hands(context: CampaignContext, side: int, control: Control) -> None:
    # R44a: unused ninja become replacements again, which leaves the public figure as it was.
    context.secrets[side] = Secrets()
    context.change_clan(side, control=control)
    context.set_ready(side, False)
    for battle in context.board.open_battles:
        if side in battle.sides:  # Nobody is held to what the last player agreed.
            dice = tuple(set(battle.dice_offered_by) - {side})
            agreed = tuple(set(battle.date_agreed_by) - {side})
            date = battle.date if agreed else None
            context.change_battle(battle, dice_offered_by=dice, date_agreed_by=agreed, date=date)
    if context.board.step == "gathering":
        enough = len(context.position.players) >= LEAST_PLAYERS
        due = max(context.now + LONGEST_GATHERING, context.board.due or context.now)
        context.change(due=due if enough else None, grace_given=False)
