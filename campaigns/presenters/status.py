"""Whose move it is, and by when."""

from dataclasses import dataclass

from campaigns.rules import reports
from campaigns.rules.clock import next_due
from campaigns.rules.seats import free_clans
from campaigns.rules.state import Battle, Board, View
from campaigns.rules.times import local_time
from campaigns.rules.turn import awaited
from core.text.words import listed

TASKS = {
    "gathering": "muster an army",
    "muster": "muster an army",
    "orders": "give orders",
    "battles": "settle a battle",
    "spoils": "pick the spoils of {kyoto}",
    "winter": "plan the winter",
    "ballot": "vote for the spirit prize",
}
BATTLE_TASKS = {"open": "fight", "reported": "answer the report from", "disputed": "settle the dispute at"}
# What the deadline does for whoever has not answered.
DEFAULTS = {
    "muster": "At the deadline, whoever has not mustered gets the usual army, in their capital.",
    "orders": "At the deadline, saved orders are carried out, ready or not. With none, an army holds.",
    "spoils": "At the deadline, the best of the survivors are taken.",
    "winter": "At the deadline, saved plans are carried out. With none, an army buys nothing.",
    "ballot": "At the deadline, the votes that are in are counted.",
}


@dataclass(frozen=True)
class Standing:
    yours: bool
    text: str
    due: str | None
    default: str


def standing(seen: View) -> Standing:
    board = seen.board
    waiting, due = awaited(board), next_due(board)
    deadline = local_time(due, board.times) if due else None
    if board.paused:
        return Standing(False, f"Paused until {deadline} at the latest.", None, "")
    yours, task = seen.viewer in waiting, TASKS.get(board.step, "").format(kyoto=board.map.kyoto)
    if board.step == "over":
        text = f"The campaign is over. The Shogun is {listed(map(board.clan_name, board.shogun))}."
    elif yours and board.step == "battles":
        battle = next(each for each in board.open_battles if seen.viewer in reports.awaited(board, each))
        text, deadline = f"Your move: {battle_task(battle)}.", local_time(battle.due, board.times)
    elif yours:
        text = f"Your move: {task}."
    elif board.step == "gathering":
        yours = seen.viewer == board.organiser and len(board.position.players) > 1
        text = "Your move: begin, once everyone has joined." if yours else _gathering(board)
        if not free_clans(board):
            yours, text = False, f"Waiting for {listed(map(board.clan_name, waiting))} to {task}."
    elif waiting:
        text = f"Waiting for {listed(_awaited_name(board, seat) for seat in waiting)} to {task}."
    else:
        text = "Waiting for the deadline."
    default = DEFAULTS.get(board.step, "")
    if set(waiting) & set(board.vacant):
        default += " The computer steps in for a new player who has not come by the deadline."
    return Standing(yours, text, deadline, default.strip())


def challenge_in_words(board: Board) -> str | None:
    if not board.challenge or board.step == "over":
        return None
    due = local_time(board.challenge.due, board.times)
    return (
        f"{board.clan_name(board.challenge.candidate)} becomes the organiser on {due}, "
        f"unless {board.clan_name(board.organiser)} shows up by then."
    )


def _awaited_name(board: Board, seat: int) -> str:
    return f"a new player of {board.clan_name(seat)}" if seat in board.vacant else board.clan_name(seat)


def _gathering(board: Board) -> str:
    if len(board.position.players) > 1:
        return "Waiting for more players, or for the organiser to begin."
    return "Waiting for more players."


def battle_task(battle: Battle) -> str:
    return f"{BATTLE_TASKS[battle.status]} {'at ' * (battle.status == 'open')}{battle.city}"


def battle_status(board: Board, battle: Battle) -> str:
    due = local_time(battle.due, board.times)
    if battle.outcome:
        by_dice = "By dice: " if battle.by_dice else "Settled: "
        return f"{by_dice}{reports.outcome_in_words(board, battle, battle.outcome)}."
    if board.paused and reports.left_to_dice(board, battle):
        return "Both sides agree to dice. They are rolled when the pause ends."
    if board.paused:
        # Its deadline moves when the pause ends, so there is no date to give.
        stage = "Unfought" if battle.status == "open" else battle.status.capitalize()
        return f"{stage}. Its deadline waits while the campaign is paused."
    if battle.status == "reported":
        return f"Reported. Unless it is answered, the report stands on {due}."
    if battle.status == "disputed":
        if board.organiser not in battle.sides:
            return f"Disputed, and before the organiser. Undecided, it goes to dice on {due}."
        if reports.jurors(board, battle):
            return f"Disputed, and before the other players. On {due} the leading vote decides, or else dice."
        return (
            f"Disputed, with no third player to judge. Unless one side gives way, it goes to dice on {due}."
        )
    agreed = battle.date and len(battle.date_agreed_by) == 2
    date = f"To be fought on {local_time(battle.date, board.times)}. " if battle.date and agreed else ""
    return f"{date}Unfought, it goes to dice on {due}."
