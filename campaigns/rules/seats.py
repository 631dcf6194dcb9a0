"""Who runs each clan. Whoever takes one over starts with none of its secrets."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from campaigns.rules.clock import leave_time_to_choose
from campaigns.rules.gathering import LEAST_PLAYERS, LONGEST_GATHERING
from campaigns.rules.position import Control
from campaigns.rules.referee import Referee
from campaigns.rules.state import Board, Secrets
from core.engine.game import Refused
from core.text.words import listed


@dataclass(frozen=True)
class TakeClan:
    """By a newcomer, from the seat that they are taking."""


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
    """By the server, for a player who is deleted. Unlike leaving, it is open at every step, and to all."""

    clan: int
    organiser: int  # Who has the role afterwards.


def free_clans(board: Board) -> list[int]:
    if board.step in ("ballot", "over"):
        return []
    return [seat for seat in board.position.in_play if board.position.clans[seat].control != "player"]


def take_clan(referee: Referee, seat: int, action: TakeClan) -> None:
    _take(referee, seat)
    referee.note("seat", seat, "has a new player.")
    _leave_time(referee, seat)


def switch_clan(referee: Referee, seat: int, action: SwitchClan) -> None:
    _take(referee, action.clan)
    if referee.board.organiser == seat:
        referee.change(organiser=action.clan)
    _vacate(referee, seat)
    referee.note("seat", action.clan, f"is now led by the former player of {referee.name(seat)}.")
    _leave_time(referee, action.clan)


def leave(referee: Referee, seat: int, action: Leave) -> None:
    _vacate(referee, seat)
    referee.note("seat", seat, "is given up by its player.")


def replace_player(referee: Referee, seat: int, action: ReplacePlayer) -> None:
    if action.clan == seat or action.clan not in referee.position.players:
        raise Refused("Pick another player's clan.", "clan")
    if action.clan in dict(referee.board.organiser_votes):
        raise Refused("You cannot remove a player who is voting for another organiser.", "clan")
    _vacate(referee, action.clan)
    if action.clan in free_clans(referee.board) and referee.board.step != "gathering":
        referee.change(vacant=tuple(sorted((*referee.board.vacant, action.clan))))
    referee.note("organiser", seat, f"removes the player of {referee.name(action.clan)}, and opens the seat.")


def stop_waiting(referee: Referee, seat: int, action: StopWaiting) -> None:
    clans = listed(map(referee.name, referee.board.vacant))
    referee.note("organiser", seat, f"lets the computer play {clans} until a substitute comes.")
    referee.change(vacant=())


def give_up_on(referee: Referee, seats: Collection[int]) -> None:
    """At a deadline, the computer steps in for those of these seats that no substitute has taken."""
    referee.change(vacant=tuple(seat for seat in referee.board.vacant if seat not in seats))


def depart(referee: Referee, seat: int, action: Depart) -> None:
    if action.organiser != referee.board.organiser:
        referee.change(organiser=action.organiser, organiser_votes=())
        referee.note("organiser", action.organiser, "becomes the organiser, since the last one has gone.")
    if referee.board.step == "ballot":
        # The clan abstains, but still stands, so that no vote already cast for it is lost.
        referee.secrets[action.clan] = Secrets()
        referee.set_ready(action.clan, True)
        referee.note("seat", action.clan, "has lost its player, and casts no vote.")
    else:
        leave(referee, action.clan, Leave())


def next_organiser(board: Board, staying: Collection[int]) -> int:
    """The present one if they stay. Otherwise whoever has most votes, then a clan in play, then the first."""
    if board.organiser in staying:
        return board.organiser
    votes = Counter(candidate for voter, candidate in board.organiser_votes if voter in staying)
    return max(staying, key=lambda seat: (votes[seat], board.position.clans[seat].in_play, -seat))


def _take(referee: Referee, seat: int) -> None:
    if seat not in free_clans(referee.board):
        raise Refused("That clan is not free.", "clan")
    _change_hands(referee, seat, "player")
    give_up_on(referee, [seat])


def _leave_time(referee: Referee, seat: int) -> None:
    """R44b: whatever a newcomer is asked for, they get at least the time for a choice."""
    board = referee.board
    until = referee.waits_from + timedelta(hours=board.times.choice_hours)
    for battle in board.open_battles:
        if seat in battle.sides:
            referee.change_battle(battle, due=max(battle.due, until))
    if board.step in ("muster", "orders", "winter"):
        asked = seat in board.deciders
    else:
        asked = board.spoils is not None and board.spoils.winner == seat
    if asked:
        leave_time_to_choose(referee)
    if (due := _due_for(referee.board, seat)) and due != _due_for(board, seat) and not board.paused:
        referee.note("deadline", seat, f"has until {referee.when(due)}, so that its new player has time.")


def _due_for(board: Board, seat: int) -> datetime | None:
    return next((battle.due for battle in board.open_battles if seat in battle.sides), board.due)


def _vacate(referee: Referee, seat: int) -> None:
    _change_hands(referee, seat, "open" if referee.board.step == "gathering" else "computer")
    referee.change(organiser_votes=tuple(vote for vote in referee.board.organiser_votes if seat not in vote))


def _change_hands(referee: Referee, seat: int, control: Control) -> None:
    # R44a: unused ninja become replacements again, which leaves the public figure as it was.
    referee.secrets[seat] = Secrets()
    referee.change_clan(seat, control=control)
    referee.set_ready(seat, False)
    for battle in referee.board.open_battles:
        if seat in battle.sides:  # Nobody is held to what the last player agreed.
            dice, date = (
                tuple(set(each) - {seat}) for each in (battle.dice_offered_by, battle.date_agreed_by)
            )
            referee.change_battle(
                battle, dice_offered_by=dice, date_agreed_by=date, date=battle.date if date else None
            )
    if referee.board.step == "gathering":
        enough = len(referee.position.players) >= LEAST_PLAYERS
        due = max(referee.now + LONGEST_GATHERING, referee.board.due or referee.now)
        referee.change(due=due if enough else None, grace_given=False)
