"""The lines of the log that are worth retelling."""

from collections.abc import Iterable, Sequence

from core.engine.log import Line
from core.text.messages import Message

# Kinds of event that are the bookkeeping of a turn, or talk between the players. A failed roll for a
# flank march is here too, since it would tell of a stratagem that may never be played.
ROUTINE = {
    *("turn", "command", "re-roll", "re-roll-spent", "maku", "sent", "casualties", "delayed", "flank-march"),
    *("roll-off", "roll-off-tie", "scout", "solo", "unit-added", "handed-over"),
    *("report", "report-lapsed", "fights-on", "stands", "result"),
    *("reseeded", "abandon-asked", "abandon-dropped", "roll-rejected"),
    *("pips", "pips-set", "combat", "opening", "arrives", "morale", "claim", "no-honour", "hero-named"),
    *("mark", "volley", "strike", "melee", "break-test", "valiant", "supports-test", "test-called"),
    *("disengages", "re-rolls", "re-rolls-spent", "re-rolled", "saves", "re-forms", "dice", "tray", "solo"),
    *("clash", "clash-settled-at", "mark-too-late", "turn-ended-for", "rolls-lapse"),
}
# Written by the action that ends a turn, before the line that begins the next.
ENDS_A_TURN = {"idle-ends", "re-forms"}
LOSSES = (
    "battle.mark.destroyed",
    "battle.deserts",
    "battle.break-test.breaks",
    "battle.break-test.breaks.own",
)
RETURNS = ("battle.mark.not-destroyed", "battle.deserts.returns")


def story(log: Iterable[Line]) -> list[Line]:
    return [line for line in standing(log) if line.chapter and (is_loss(line) or line.kind not in ROUTINE)]


def is_loss(line: Line) -> bool:
    return line.message.code in LOSSES


def standing(log: Iterable[Line]) -> list[Line]:
    """The log, less what was taken back, and less the loss of any unit that was put back on the table."""
    kept: list[Line] = []
    for line in _not_taken_back(log):
        if line.message.code not in RETURNS:
            kept.append(line)
        elif places := [place for place, each in enumerate(kept) if _is_loss_of(each, line.message)]:
            del kept[places[-1]]
    return kept


def _is_loss_of(line: Line, restored: Message) -> bool:
    """An old line names its unit by a string and a new one by a message, so they are compared as shown."""
    return is_loss(line) and str(line.message.params["unit"]) == str(restored.params["unit"])


def _not_taken_back(log: Iterable[Line]) -> list[Line]:
    """Drops each action that was taken back, with all that it caused. Only the latest ever can be."""
    kept: list[Line] = []
    for line in log:
        if line.kind != "taken-back":
            kept.append(line)
        elif places := [place for place, each in enumerate(kept) if _undoes(line, each)]:
            ended_a_turn = kept[places[-1]].kind == "turn"
            del kept[places[-1] :]
            while ended_a_turn and kept and kept[-1].kind in ENDS_A_TURN:
                kept.pop()
    return kept


def _undoes(taken_back: Line, line: Line) -> bool:
    """A line from before events were data is known by its stored text."""
    undone = taken_back.message.params.get("line")
    if not isinstance(undone, Message) or taken_back.side != line.side:
        return False
    return undone == line.message or undone.params.get("text") == line.stored_text


def last_event(log: Sequence[Line]) -> list[Line]:
    """From a log that runs newest first: the last line, after the roll or misreading that led to it."""
    # A lapse has a notice of its own.
    lines = [line for line in log[:4] if line.kind != "report-lapsed"]
    kinds = [line.kind for line in lines[:3]]
    if kinds == ["released", "order", "misread"]:
        return lines[2::-1]
    earned = len(lines) > 1 and kinds[0] in ("claim", "honour") and lines[1].dice
    misread = kinds[:2] in (["order", "misread"], ["order-kept", "misread"])
    return lines[1::-1] if earned or misread else lines[:1]
