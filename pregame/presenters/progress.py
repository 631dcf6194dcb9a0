"""Where a game has got to, and who is awaited."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.text.words import listed
from pregame.rules.state import ORDER, Step, View

# Each stage by its first step.
STAGES: dict[Step, str] = {
    "muster": "Muster",
    "allocation": "Bids",
    "choice": "Tables",
    "going-first": "Terrain",
    "plans": "Plans",
    "deployment": "Battle",
}

TASKS: dict[Step, str] = {
    "muster": "bring a list",
    "allocation": "seal the bids",
    "choice": "choose three tables",
    "tables": "roll the tables",
    "logistics": "take free units",
    "garrison": "send a unit to garrison",
    "delay": "pick the delayed clan",
    "ninja": "pick the ninja's victims",
    "going-first": "decide whether to go first",
    "selection": "select terrain",
    "replacement": "pick a replacement",
    "piece": "roll for a piece",
    "placement": "place a piece",
    "discard": "answer a request to discard",
    "reply": "reply to a piece",
    "plans": "plan stratagems",
    "maku": "set the maku",
    "deployment": "deploy",
    "battle": "fight the battle",
}


@dataclass(frozen=True)
class Progress:
    stage: str
    stages: list[tuple[str, str]]  # A name, and "done", "now" or "".
    yours: bool
    status: str


def progress(
    seen: View,
    names: Sequence[str],
    one_device: bool = False,
    abandoned_by: int | None = None,
    roller: int | None = None,
) -> Progress:
    """`roller` is the side that must enter or confirm a roll of real dice, before anything else is done."""
    board = seen.board
    reached = [name for step, name in STAGES.items() if ORDER.index(step) <= ORDER.index(board.step)]
    now = None if board.step == "over" or abandoned_by is not None else reached[-1]
    stages = [(name, "now" if name == now else "done" if name in reached else "") for name in STAGES.values()]
    sides = board.awaited if roller is None else (roller,)
    yours = seen.viewer in sides and abandoned_by is None
    if abandoned_by is not None:
        status = "This game was abandoned." if one_device else f"{names[abandoned_by]} abandoned this game."
    elif one_device and roller is not None:
        yours, status = True, f"{names[roller]}'s move: enter a roll."
    elif board.step == "over":
        assert board.result
        winner = board.result.winner
        status = "The battle is drawn." if winner is None else f"{names[winner]} won the battle."
    else:
        task = "confirm the result" if board.result else TASKS[board.step]
        task = task if roller is None else "enter or confirm a roll"
        awaited = listed(names[side] for side in sides)
        whose = f"{names[seen.viewer or 0]}'s" if one_device else "Your"
        status = f"{whose} move: {task}." if yours else f"Waiting for {awaited} to {task}."
    return Progress(reached[-1], stages, yours, status)
