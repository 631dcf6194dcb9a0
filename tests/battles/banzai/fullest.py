"""The set-up that needs the most paper."""

import random
from dataclasses import replace

from battles.banzai.rules import board, setup, tables
from battles.banzai.rules.clash import Clash, Force, Leader
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.game import State
from battles.banzai.rules.river import lay
from battles.banzai.rules.terrain import Terrain, Tile
from battles.banzai.rules.troops import Entry
from core.engine.dice import RandomDice


def fullest():
    """37 tiles of every type, 15 units a side, and eight leaders a side with the longest names."""
    rng = random.Random(1)
    dice = RandomDice(rng)
    rivers = (lay(TableContext(dice)) for _ in range(100_000))
    river = next(each for each in rivers if len(each) == 12)
    dry = [at for at in board.HEXES if board.section_of(at) and at not in {reach.at for reach in river}]
    types = ["ravine"] * 5 + ["building"] * 2 + ["rice field"] * 3 + ["forest"] * 8 + ["hill"] * 7
    terrain = Terrain(26, river, tuple(map(Tile, types, rng.sample(dry, 25))))
    leaders = tuple(Leader(f"Matsudaira Motoyasu Mikawa W {n}", n < 2, 3) for n in range(8))
    clash = Clash((Force(99, leaders, False), Force(80, leaders, False)))
    entries = []
    for side in (0, 1):
        shown = [name for name, row in tables.SHOWN.items() if side in row.sides for _ in range(row.most)]
        entries += [Entry(side, board.SECTIONS[n % 3], name) for n, name in enumerate(shown)]
    old = replace(setup.roll(clash, TableContext(dice)), terrain=terrain)
    return State(clash, setup.roll(clash, TableContext(dice), old, setup.WITH_TROOPS, entries))
