"""Getting a battle's result: a date, a report and its confirmation, a dispute, or dice (R53)."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from campaigns.rules.dice_battle import roll_battle
from campaigns.rules.elements import in_words
from campaigns.rules.referee import Referee
from campaigns.rules.state import Battle, Board, Outcome
from core.engine.game import Refused

# R53b: each one starts the wait again, so without a limit one player could hold up the club for ever.
MOST_AMENDMENTS = 3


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


def moves_in(board: Board, battle: Battle, seat: int) -> list[type]:
    fights, status = seat in battle.sides, battle.status
    if battle.applied or seat not in board.position.players:
        return []
    waiting = [side for side, report in zip(battle.sides, battle.reports, strict=True) if not report]
    # R53a: the computer cannot have seen the table, so another player answers for it.
    witness = not fights and any(map(board.run_by_computer, waiting))
    conditions = {
        ProposeDate: fights and status == "open",
        OfferDice: fights and status != "settled",
        Report: (fights and status != "settled") or (status == "reported" and witness),
        Confirm: (status == "reported" and (seat in waiting or witness)) or (status == "disputed" and fights),
        Settle: seat == board.organiser and not fights and status != "open" and not battle.by_dice,
        BackReport: status == "disputed" and seat in jurors(board, battle),
        Reopen: seat == board.organiser and not fights and status == "settled" and not battle.by_dice,
    }
    return [action for action, allowed in conditions.items() if allowed]


def awaited(board: Board, battle: Battle) -> list[int]:
    if battle.status == "disputed":
        voted = [voter for voter, _ in battle.votes]
        if board.organiser not in battle.sides:
            return [board.organiser]
        seats = [seat for seat in jurors(board, battle) if seat not in voted] or list(battle.sides)
    elif battle.status == "reported":
        seats = [seat for seat in board.position.players if Confirm in moves_in(board, battle, seat)]
        seats += [seat for seat in board.vacant if seat in battle.sides and report_to_confirm(battle, seat)]
    else:
        seats = [seat for seat in battle.sides if seat not in battle.dice_offered_by and not battle.outcome]
    return [seat for seat in seats if seat in board.people]


def left_to_dice(board: Board, battle: Battle) -> bool:
    return all(seat in battle.dice_offered_by or board.run_by_computer(seat) for seat in battle.sides)


def jurors(board: Board, battle: Battle) -> list[int]:
    """Those who settle a dispute that involves the organiser."""
    involved = board.organiser in battle.sides
    return [seat for seat in board.position.players if involved and seat not in battle.sides]


def organiser_is_party(board: Board) -> bool:
    """Whether a report of the organiser's own battle has yet to be settled."""
    return any(board.organiser in battle.sides and any(battle.reports) for battle in board.open_battles)


def report_to_confirm(battle: Battle, seat: int) -> Outcome | None:
    return next(
        (each for side, each in zip(battle.sides, battle.reports, strict=True) if each and side != seat), None
    )


def outcome_in_words(board: Board, battle: Battle, outcome: Outcome) -> str:
    parts = ["a draw" if outcome.winner is None else f"a win for {board.clan_name(outcome.winner)}"]
    for side, seat in enumerate(battle.sides):
        lost = in_words(battle.armies[side][place].type for place in outcome.lost[side])
        parts.append(
            f"{board.clan_name(seat)} loses {lost}{', and its leader dies' * outcome.leader_died[side]}"
        )
    return "; ".join(parts)


def propose_date(referee: Referee, seat: int, action: ProposeDate) -> None:
    battle = _battle(referee, seat, action)
    if action.date > battle.due:
        reason = f"The battle goes to dice on {referee.when(battle.due)}. Ask the organiser for more time."
        raise Refused(reason, "date")
    if action.date < referee.now - timedelta(hours=12):
        raise Refused("That date has passed.", "date")
    enemy = battle.enemy_of(seat)
    agreed = referee.is_computer(enemy) or (action.date == battle.date and enemy in battle.date_agreed_by)
    referee.change_battle(battle, date=action.date, date_agreed_by=battle.sides if agreed else (seat,))
    referee.note(
        "date",
        seat,
        f"{'agrees' if agreed else 'proposes'} to fight at {battle.city} on {referee.when(action.date)}.",
    )


def offer_dice(referee: Referee, seat: int, action: OfferDice) -> None:
    battle = _battle(referee, seat, action)
    if action.offered != (seat in battle.dice_offered_by):
        referee.change_battle(battle, dice_offered_by=tuple(sorted(set(battle.dice_offered_by) ^ {seat})))
        text = "offers to settle" if action.offered else "takes back its offer to settle"
        referee.note("dice-offer", seat, f"{text} the battle of {battle.city} by dice.")


def report(referee: Referee, seat: int, action: Report) -> None:
    battle = _battle(referee, seat, action)
    outcome, theirs = _checked(battle, action.outcome), report_to_confirm(battle, seat)
    if outcome == theirs:
        confirm(referee, seat, Confirm(battle.number, outcome))
        return
    side = battle.sides.index(seat) if seat in battle.sides else battle.reports.index(None)
    reports = (theirs, outcome) if side else (outcome, theirs)
    if reports == battle.reports:
        return
    amendments = battle.amendments + 1 if battle.reports[side] and not theirs else 0
    if amendments > MOST_AMENDMENTS:
        reason = f"This report has been amended {MOST_AMENDMENTS} times. Ask the other side to dispute it."
        raise Refused(reason, ruling="R53b")
    due = _due_after(referee, battle, replace(battle, reports=reports))
    # Votes for the other report stand, or a side that was losing could wipe them by amending its own.
    votes = tuple(vote for vote in battle.votes if vote[1] != battle.sides[side])
    referee.change_battle(
        battle, reports=reports, amendments=amendments, due=due, votes=votes, dice_offered_by=()
    )
    words = outcome_in_words(referee.board, battle, outcome)
    lone = "amends its report" if battle.reports[side] else "reports"
    kind, verb = ("dispute", "disputes the result, and reports") if theirs else ("report", lone)
    referee.note(kind, seat, f"{verb} from {battle.city}: {words}.")


def _due_after(referee: Referee, battle: Battle, reported: Battle) -> datetime:
    """An amended report gets its full time to be answered. A dispute cannot be put off by either side."""
    if battle.status == "disputed":
        return battle.due
    due = referee.waits_from + reported.wait(referee.board.times)
    return max(due, battle.due) if battle.status == reported.status else due


def confirm(referee: Referee, seat: int, action: Confirm) -> None:
    battle = _battle(referee, seat, action)
    if action.outcome != report_to_confirm(battle, seat):
        raise Refused("The report has been changed. Check it again before you confirm.")
    referee.note("confirmed", seat, f"confirms the report from {battle.city}.")
    referee.change_battle(battle, outcome=action.outcome)


def settle(referee: Referee, seat: int, action: Settle) -> None:
    battle = _battle(referee, seat, action)
    outcome = action.outcome and _checked(battle, action.outcome)
    words = outcome_in_words(referee.board, battle, outcome) if outcome else "it goes to dice"
    referee.note("organiser", seat, f"settles the battle of {battle.city}: {words}.")
    _conclude(referee, battle, outcome)


def back_report(referee: Referee, seat: int, action: BackReport) -> None:
    battle = _battle(referee, seat, action)
    if action.clan not in (*battle.sides, None):
        raise Refused("Back one of the two reports, or dice.", "clan")
    referee.change_battle(
        battle, votes=(*(vote for vote in battle.votes if vote[0] != seat), (seat, action.clan))
    )
    backed = "dice" if action.clan is None else f"the report of {referee.name(action.clan)}"
    referee.note("vote", seat, f"votes for {backed} in the dispute at {battle.city}.")


def reopen(referee: Referee, seat: int, action: Reopen) -> None:
    battle = _battle(referee, seat, action)
    due = referee.waits_from + timedelta(days=referee.board.times.battle_days)
    referee.change_battle(battle, outcome=None, reports=(None, None), votes=(), dice_offered_by=(), due=due)
    referee.note("organiser", seat, f"sets aside the result at {battle.city}, to be reported again.")


def settle_the_agreed(referee: Referee) -> None:
    """Roll each battle that both sides leave to dice, and close each dispute that its jurors have decided."""
    for battle in referee.board.open_battles:
        if left_to_dice(referee.board, battle):
            _conclude(referee, battle, None)
        elif battle.status == "disputed" and (voters := jurors(referee.board, battle)):
            tally = _tally(referee.board, battle)
            if tally and (max(tally.values()) * 2 > len(voters) or tally.total() == len(voters)):
                _verdict(referee, battle)


def time_out(referee: Referee, battle: Battle) -> None:
    if battle.status == "reported":
        referee.note("deadline", None, f"Nobody has answered the report from {battle.city}, so it stands.")
        _conclude(referee, battle, battle.reports[0] or battle.reports[1])
    elif battle.status == "disputed":
        _verdict(referee, battle)
    else:
        referee.note(
            "deadline", None, f"The battle of {battle.city} was not fought in time, and goes to dice."
        )
        _conclude(referee, battle, None)


def _tally(board: Board, battle: Battle) -> Counter[int | None]:
    return Counter(backed for voter, backed in battle.votes if voter in jurors(board, battle))


def _verdict(referee: Referee, battle: Battle) -> None:
    tally = _tally(referee.board, battle)
    leading = [backed for backed, votes in tally.items() if votes == max(tally.values())]
    upheld = leading[0] if len(leading) == 1 else None
    end = "goes to dice" if upheld is None else f"is settled for the report of {referee.name(upheld)}"
    referee.note("verdict", None, f"The dispute at {battle.city} {end}.")
    _conclude(referee, battle, None if upheld is None else battle.reports[battle.sides.index(upheld)])


def _conclude(referee: Referee, battle: Battle, outcome: Outcome | None) -> None:
    referee.change_battle(battle, outcome=outcome or roll_battle(referee, battle), by_dice=outcome is None)


def _battle(referee: Referee, seat: int, action: Any) -> Battle:
    for battle in referee.board.battles:
        if battle.number == action.battle and type(action) in moves_in(referee.board, battle, seat):
            return battle
    raise Refused("You cannot do that in this battle now.")


def _checked(battle: Battle, outcome: Outcome) -> Outcome:
    """The outcome in one standard form, so that two accounts of the same losses are equal."""
    if outcome.winner not in (*battle.sides, None):
        raise Refused("The winner is one of the two clans, or it is a draw.", "winner")
    lost, died = [], []
    for army, places, leader_died in zip(battle.armies, outcome.lost, outcome.leader_died, strict=True):
        if len(set(places)) != len(places) or not set(places) <= set(range(len(army))):
            raise Refused("An army can lose only the elements that it has.")
        counts = Counter(army[place] for place in places)
        lost.append(tuple(n for n, element in enumerate(army) if army[:n].count(element) < counts[element]))
        died.append(leader_died or any(element.leader for element in counts))
    standing = [seat for side, seat in enumerate(battle.sides) if len(lost[side]) < len(battle.armies[side])]
    if len(standing) < 2 and outcome.winner != (standing[0] if standing else None):
        raise Refused(
            "An army that lost every element has lost the battle, unless both did.", "winner", "R53a"
        )
    return Outcome(outcome.winner, (lost[0], lost[1]), (died[0], died[1]))
