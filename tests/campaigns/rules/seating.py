"""Partners, absences and stand-ins for the unruly players, and what must hold of them."""

from datetime import timedelta

from campaigns.rules import absences, seats, stand_ins
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.turn import awaited
from campaigns.seating import roles

ACTIONS = (absences.GoAway, seats.PartWays, seats.RemovePartner, stand_ins.NameStandIn, stand_ins.DropStandIn)


def moves(seen):
    """What anybody who sits on the side is offered."""
    if not (absence := seen.board.absence(seen.viewer)):
        return CAMPAIGN.moves(seen)
    return roles.ABSENT.moves(seen) + (roles.DEPUTY.moves(seen) if absence.deputy else [])


def any_action(kind, seen, now, rng):
    board = seen.board
    own = rng.choice([None, *board.seated])
    if kind is absences.GoAway:
        back = now.date() + timedelta(days=rng.randint(0, 30))
        return rng.choice([kind(back), kind(back, 1, own)])
    if kind is seats.PartWays:
        return kind(1)
    if kind is seats.RemovePartner:
        return kind(rng.choice(board.shared), 1)
    number = rng.choice(stand_ins.unsettled(board)).number
    return kind(number, 1, own) if kind is stand_ins.NameStandIn else kind(number)


def check_seating(board):
    assert set(board.shared) <= set(board.seated) and len(set(board.shared)) == len(board.shared)
    assert not board.absence(board.organiser)
    for absence in board.absences:
        side = absence.side
        assert side not in seats.free_clans(board) and board.step not in ("gathering", "ballot", "over")
        assert absence.deputy_clan in (None, *board.voters)
        has_stand_in = any(stand_ins.stand_in_for(each, side) for each in board.battles)
        assert absence.deputy or has_stand_in or side not in awaited(board)
    for battle in stand_ins.unsettled(board):
        assert len(set(battle.involved)) == len(battle.involved)
