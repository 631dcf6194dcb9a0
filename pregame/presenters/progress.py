"""Where a game has got to, and who is awaited."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from core.text.messages import Message
from pregame.rules.state import Board, Step, View


def stages(board: Board, ended: bool) -> list[tuple[str, str]]:
    """Each stage's name, with "done", "now" or ""."""
    by_first_step: dict[Step, str] = {
        "muster": _("Muster"),
        "allocation": _("Bids"),
        "choice": _("Tables"),
        "going-first": _("Terrain"),
        "plans": _("Plans"),
        "deployment": _("Battle"),
    }
    reached = [step for step in by_first_step if board.reached(step)]
    states = dict.fromkeys(reached, "done") | ({} if ended else {reached[-1]: "now"})
    return [(name, states.get(step, "")) for step, name in by_first_step.items()]


def status(seen: View, names: Sequence[str], shared: bool, roller: int | None) -> Message:
    """`roller` is the side that must enter or confirm a roll of real dice, before anything else is done."""
    board = seen.board
    if shared and roller is not None:
        return Message("pregame.roller-to-move", name=names[roller])
    if board.step == "over" and board.result:
        winner = board.result.winner
        return Message("pregame.drawn") if winner is None else Message("pregame.won", name=names[winner])
    awaited = board.awaited if roller is None else (roller,)
    task = "roll" if roller is not None else "confirm" if board.result else board.step
    if seen.viewer is None or seen.viewer not in awaited:
        return Message(f"pregame.waiting.{task}", names=tuple(names[side] for side in awaited))
    code = "pregame.named-move" if shared else "pregame.your-move"
    return Message(code, name=names[seen.viewer], task=Message(f"pregame.task.{task}"))
