"""The computer's turns in the order of deployment (R30), so that it shows no unit before it must."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pregame.rules.computer.ranks import Formation
from pregame.rules.forces import clans_on_table
from pregame.rules.state import Board, enemy

Share = Literal["nothing", "clan", "half", "all"]


@dataclass(frozen=True)
class Turn:
    after: Share  # What its opponent deploys just before.
    units: tuple[int, ...]


def turns(board: Board, side: int, drawn: Sequence[Formation]) -> list[Turn]:
    """Its hatamoto come with its first turn. It finishes in one turn once its opponent has no clan left."""
    first = board.deploys_first == side
    effect = board.sides[enemy(side) if first else side].result("shinobi").effect
    groups = [[stand.unit.id for stand in formation.stands] for formation in drawn]
    if drawn and drawn[0].clan is None:
        groups[:2] = [[id for group in groups[:2] for id in group]]
    everything = [id for group in groups for id in group]
    if effect == "all-first":
        return [Turn("nothing" if first else "all", tuple(everything))]
    if effect == "half-first" and first:
        half = everything[: math.ceil(len(everything) / 2)]
        groups = [half, *filter(None, ([id for id in group if id not in half] for group in groups))]
    other = board.sides[enemy(side)]
    most = max(len(clans_on_table(other, other.held_back)), 1) + first
    groups[most - 1 :] = [rest] if (rest := [id for group in groups[most - 1 :] for id in group]) else []
    opening: Share = "nothing" if first else "half" if effect == "half-first" else "clan"
    return [Turn("clan" if n else opening, tuple(group)) for n, group in enumerate(groups)]
