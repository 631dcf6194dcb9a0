"""Deadlines that were set while the server's clock was wrong."""

from dataclasses import dataclass, replace
from datetime import timedelta

from campaigns.rules import clock
from campaigns.rules.context import CampaignContext
from campaigns.rules.gathering import LONGEST_GATHERING


@dataclass(frozen=True)
class ClockWentBack:
    """The server has found that the running deadline was set this far in the future."""

    by: timedelta


def follow_back(context: CampaignContext, side: int, action: ClockWentBack) -> None:
    _restart_waits(context, -action.by)
    context.change(wound_back=(context.now + action.by, context.now))


def follow_forward(context: CampaignContext) -> bool:
    """If it was the earlier clock that was right, its return is no outage, and must cost nobody time."""
    if not context.board.wound_back:
        return False
    left, reached = context.board.wound_back
    due = clock.next_tick(context.board)
    if not due or context.now - due <= clock.LATE or context.now < left:
        return False
    _restart_waits(context, left - reached)
    context.change(wound_back=None)
    return True


def _restart_waits(context: CampaignContext, leap: timedelta) -> None:
    """Nobody can tell how much of a wait has really passed, so each is given again in full."""
    board, now = context.board, context.now
    start = now  # Or the start of a pause, whose length is added when it ends.
    if board.paused:
        start = board.paused[0] + leap
        context.change(paused=(start, board.paused[1] + leap))
    # An extension that the other clock had already passed was made by this one.
    if board.extended_to and board.extended_to > now - leap:
        context.change(extended_to=board.extended_to + leap)
    context.change(evening=None, grace_given=False)
    if board.step in clock.SCHEDULED:
        context.schedule()
    elif board.due:
        wait = LONGEST_GATHERING if board.step == "gathering" else timedelta(hours=board.times.choice_hours)
        context.change(due=max(board.due + leap, start + wait))
    if challenge := board.challenge:
        context.change(challenge=replace(challenge, due=now + timedelta(days=board.times.dispute_days)))
    for battle in board.open_battles:
        context.change_battle(battle, due=max(battle.due + leap, start + battle.wait(board.times)))
    due = clock.next_tick(context.board)
    assert due
    context.log("campaign.clock", due=context.when(due))
