"""Unruly queues and meetings for the soak, and what must hold of them."""

from datetime import timedelta

from campaigns.rules import meetings, queue
from campaigns.rules.nights import Attendee, Meeting
from campaigns.rules.state import QueuedOrder

QUEUEING = (queue.QueueOrder, queue.Unqueue)


def any_queueing(kind, seen, rng):
    leg = rng.choice(queue.route(seen))
    if kind is queue.Unqueue:
        return kind(leg.serial)
    city = rng.choice([None, *seen.board.map.neighbours[leg.origin]])
    return kind(QueuedOrder(leg.serial, city, rng.choice(["battle", "siege"])))


def any_meetings(board, now, rng):
    """Some people play two clans, as a deputy does."""
    sides = range(len(board.position.clans))
    days = sorted(rng.sample(range(60), rng.choice([0, 2, 8])))

    def present():
        there = [side for side in sides if rng.random() < 0.7]
        return tuple(Attendee(side, (side, rng.choice([side, side, *sides]))) for side in there)

    return meetings.CopyMeetings(tuple(Meeting(now + timedelta(day, hours=1), present()) for day in days))


def check_pace(state):
    board = state.board
    for battle in meetings.unfought(board):
        night = battle.booking and battle.booking.meeting
        assert board.paused or not night or night + meetings.MEETING_LENGTH <= battle.due
    for secrets in state.secrets:
        serials = [order.serial for order in secrets.queue]
        assert serials == sorted(set(serials))
        assert all(serial % 8 for serial in serials)
        assert max(len(serials) - 1, len(secrets.dropped)) <= queue.MOST_QUEUED
