"""The moves that are made for a side without a tap: its tables, and whatever it has handed over."""

import random

from pregame.rules import delegation
from pregame.rules.partners import StartWithout, left_waiting
from pregame.rules.state import Action, View
from pregame.rules.tables import RollTables


def choose(seen: View, rng: random.Random) -> Action | None:
    board, side = seen.board, seen.viewer
    if side is None or side not in board.awaited:
        return None
    if left_waiting(seen):
        return StartWithout()
    if board.step == "tables":
        return RollTables()
    return delegation.StandIn(rng.getrandbits(48)) if delegation.is_due(board, side) else None
