"""The moves that are made for a side without a tap."""

import random

from pregame.rules.partners import StartWithout, left_waiting
from pregame.rules.state import Action, View
from pregame.rules.tables import RollTables


def choose(seen: View, rng: random.Random) -> Action | None:
    if seen.viewer not in seen.board.awaited:
        return None
    if left_waiting(seen):
        return StartWithout()
    return RollTables() if seen.board.step == "tables" else None
