"""Whose move it is, and by when."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.rules import reports
from campaigns.rules.clock import next_due
from campaigns.rules.gathering import LEAST_PLAYERS
from campaigns.rules.seats import free_clans
from campaigns.rules.state import Battle, Board, View
from campaigns.rules.times import local_time, turn_name
from campaigns.rules.turn import awaited
from core.text.messages import Message, listed

# For each step: what the viewer is told when awaited, what the others are told, and what its deadline does.
MUSTER = gettext_lazy("Your move: muster an army."), gettext_lazy("Waiting for %(clans)s to muster an army.")
STEPS: dict[str, tuple[object, object, object]] = {
    "gathering": (*MUSTER, ""),
    "muster": (
        *MUSTER,
        gettext_lazy("At the deadline, whoever has not mustered gets the usual army, in their capital."),
    ),
    "orders": (
        gettext_lazy("Your move: give orders."),
        gettext_lazy("Waiting for %(clans)s to give orders."),
        gettext_lazy(
            "At the deadline, saved orders are carried out, ready or not. With none, an army holds."
        ),
    ),
    "battles": ("", gettext_lazy("Waiting for %(clans)s to settle a battle."), ""),
    "spoils": (
        gettext_lazy("Your move: pick the spoils of %(kyoto)s."),
        gettext_lazy("Waiting for %(clans)s to pick the spoils of %(kyoto)s."),
        gettext_lazy("At the deadline, the best of the survivors are taken."),
    ),
    "winter": (
        gettext_lazy("Your move: plan the winter."),
        gettext_lazy("Waiting for %(clans)s to plan the winter."),
        gettext_lazy("At the deadline, saved plans are carried out. With none, an army buys nothing."),
    ),
    "ballot": (
        gettext_lazy("Your move: vote for the spirit prize."),
        gettext_lazy("Waiting for %(clans)s to vote for the spirit prize."),
        gettext_lazy("At the deadline, the votes that are in are counted."),
    ),
}
STAGES = {
    "gathering": gettext_lazy("Gathering"),
    "ballot": gettext_lazy("The ballot"),
    "over": gettext_lazy("Finished"),
}
BATTLE_TASKS = {
    "open": gettext_lazy("Your move: fight at %s."),
    "reported": gettext_lazy("Your move: answer the report from %s."),
    "disputed": gettext_lazy("Your move: settle the dispute at %s."),
}


@dataclass(frozen=True)
class Progress:
    yours: bool
    text: str
    due: Message | None = None
    default: str = ""  # What the deadline does for whoever has not answered.


def progress(seen: View) -> Progress:
    board = seen.board
    waiting, due = awaited(board), next_due(board)
    deadline = local_time(due, board.times) if due else None
    if board.paused:
        return Progress(False, _("Paused until %s at the latest.") % deadline)
    if board.step == "over":
        shogun = listed(map(board.clan_name, board.shogun))
        return Progress(False, _("The campaign is over. The Shogun is %s.") % shogun)
    yours, (task, wait, default) = seen.viewer in waiting, STEPS[board.step]
    if yours and board.step == "battles":
        battle = next(each for each in board.open_battles if seen.viewer in reports.awaited(board, each))
        text, deadline = battle_task(battle), local_time(battle.due, board.times)
    elif yours:
        text = str(task) % {"kyoto": board.map.kyoto}
    elif board.step == "gathering" and free_clans(board):
        yours, text = _gathering(seen)
    elif waiting:
        clans = listed(_awaited_name(board, side) for side in waiting)
        text = str(wait) % {"clans": clans, "kyoto": board.map.kyoto}
    else:
        text = _("Waiting for the deadline.")
    if set(waiting) & set(board.vacant):
        stand_in = _("The computer steps in for a new player who has not come by the deadline.")
        return Progress(yours, text, deadline, f"{default} {stand_in}".strip())
    return Progress(yours, text, deadline, str(default))


def stage(board: Board) -> str:
    """The heading over a campaign's name."""
    return str(STAGES.get(board.step) or turn_name(board.serial))


def challenge(board: Board) -> str | None:
    if not board.challenge or board.step == "over":
        return None
    return _("%(candidate)s becomes the organiser on %(due)s, unless %(organiser)s shows up by then.") % {
        "candidate": board.clan_name(board.challenge.candidate),
        "due": local_time(board.challenge.due, board.times),
        "organiser": board.clan_name(board.organiser),
    }


def _awaited_name(board: Board, side: int) -> str:
    return _("a new player of %s") % board.clan_name(side) if side in board.vacant else board.clan_name(side)


def _gathering(seen: View) -> tuple[bool, str]:
    if len(seen.board.position.players) < LEAST_PLAYERS:
        return False, _("Waiting for more players.")
    if seen.is_organiser:
        return True, _("Your move: begin, once everyone has joined.")
    return False, _("Waiting for more players, or for the organiser to begin.")


def battle_task(battle: Battle) -> str:
    return BATTLE_TASKS[battle.status] % battle.city


def battle_status(board: Board, battle: Battle) -> str:
    if battle.outcome:
        text = _("By dice: %s.") if battle.by_dice else _("Settled: %s.")
        return text % reports.describe(board, battle, battle.outcome)
    if board.paused and reports.left_to_dice(board, battle):
        return _("Both sides agree to dice. They are rolled when the pause ends.")
    if board.paused:
        # Its deadline moves when the pause ends, so there is no date to give.
        stages = {"open": _("Unfought."), "reported": _("Reported."), "disputed": _("Disputed.")}
        return stages[battle.status] + " " + _("Its deadline waits while the campaign is paused.")
    times = {"due": local_time(battle.due, board.times)}
    if battle.status == "reported":
        text = _("Reported. Unless it is answered, the report stands on %(due)s.")
    elif battle.status == "disputed" and board.organiser not in battle.sides:
        text = _("Disputed, and before the organiser. Undecided, it goes to dice on %(due)s.")
    elif battle.status == "disputed" and reports.jurors(board, battle):
        text = _("Disputed, and before the other players. On %(due)s the leading vote decides, or else dice.")
    elif battle.status == "disputed":
        text = _(
            "Disputed, with no third player to judge. Unless one side gives way, it goes to dice on %(due)s."
        )
    elif battle.date and len(battle.date_agreed_by) == 2:
        times["date"] = local_time(battle.date, board.times)
        text = _("To be fought on %(date)s. Unfought, it goes to dice on %(due)s.")
    else:
        text = _("Unfought, it goes to dice on %(due)s.")
    return text % times
