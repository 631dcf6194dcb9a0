"""Whether a fight is the latest thing to have happened, so that the dock shows its sum."""

from collections.abc import Sequence

from battles.companion.rules.state import View
from core.engine.log import Line

FIGHTS = {"volley", "strike", "melee", "break-test"}
# What a fight may log after its own line. The sum shows the marks itself.
MARKS = {"battle.mark.disordered", "battle.mark.shaken"}
UNSAID = {"saves", "report-lapsed"}
NOTES = {"re-rolls-spent", "out-of-action", "supports-test"}


def after_the_fight(seen: View, log: Sequence[Line]) -> list[Line] | None:
    """From a log that runs newest first: what the sum must add, or None if something has happened since."""
    undoable = seen.undo.stack[-1].message.code.split(".")[1] if seen.undo.stack else None
    if seen.board.last_fight is None or undoable not in (None, *FIGHTS):
        return None
    notes: list[Line] = []
    for line in log:
        if line.kind in FIGHTS:
            break
        if line.kind in NOTES:
            notes.append(line)
        elif line.message.code not in MARKS and line.kind not in UNSAID:
            return None
    return notes[::-1]
