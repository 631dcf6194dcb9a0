"""Rolls seeded set-ups, rolls a part of each again, and checks every cap: see scripts/soak-banzai."""

import argparse
import random
from collections import Counter
from dataclasses import replace
from itertools import chain, combinations, pairwise

from battles.banzai.rules import board, setup, tables
from battles.banzai.rules.cards import command_cards
from battles.banzai.rules.game import BANZAI, EnterCards, Roll, State
from battles.banzai.rules.troops import Entry
from battles.banzai.simulation import random_clash
from core.engine.dice import RandomDice
from tests.battles.banzai.given import BOARD, NEIGHBOURS, on_a_seam, steps_between, turn_at

UNIT_CAPS = Counter(naginata=3, cavalry=2, spears=5, gunners=2, archers=3)
RIVER_CAPS = Counter({"river straight": 5, "river bend": 4, "river ford": 2, "river bridge": 1})
# What must not change when a part is rolled again.
KEPT = {
    "terrain": ("decks", "troops", "lost", "posts", "hands"),
    "troops": ("terrain", "hands"),
    "figures": ("terrain", "decks", "troops", "stands", "posts", "hands"),
    "leaders": ("terrain", "decks", "troops", "stands", "lost", "hands"),
    "cards": ("terrain", "decks", "troops", "stands", "lost", "posts"),
    "everything": (),
}


class CountedDice(RandomDice):
    def __init__(self, rng):
        super().__init__(rng)
        self.fallen = Counter()

    def roll(self, *asked):
        self.fallen[die := super().roll(*asked)] += 1
        return die


def edges(at):
    row, col = at
    touched = {"top": row == 1, "bottom": row == 11, "left": col == 1, "right": (row, col + 1) not in BOARD}
    return {edge for edge in touched if touched[edge]}


def check_river(river):
    hexes = [reach.at for reach in river]
    assert Counter(reach.type for reach in river) <= RIVER_CAPS
    assert hexes[0].row in (1, 11) and hexes[0].col not in (5, 6, 7, 8)
    assert edges(hexes[-1]) and not edges(hexes[0]) & edges(hexes[-1])
    assert all(after in NEIGHBOURS[before] for before, after in pairwise(hexes))
    for before, reach, after in zip(hexes, river[1:], hexes[2:], strict=False):
        assert abs(turn_at(before, reach.at, after)) == (60 if reach.type == "river bend" else 0)
    crossings = [reach.at for reach in river if reach.type in ("river ford", "river bridge")]
    assert crossings and all(steps_between(*pair) >= 4 for pair in combinations(crossings, 2))


def check_terrain(terrain):
    hexes, land = [tile.at for tile in terrain.tiles], Counter(tile.type for tile in terrain.land)
    assert len(set(hexes)) == len(hexes) and set(hexes) <= set(BOARD)
    assert 7 <= terrain.tiles_rolled <= 26
    assert len(hexes) == max(terrain.tiles_rolled, len(terrain.river))
    assert land["ravine"] <= 5 and land["building"] <= 2 and land["rice field"] <= 3
    assert not any(on_a_seam(tile.at) for tile in terrain.land)
    if terrain.river:
        check_river(terrain.river)


def check_side(clash, made, side):
    units = {n: unit for n, unit in enumerate(made.troops.units) if unit.side == side}
    assert Counter(unit.type for unit in units.values()) <= UNIT_CAPS
    if not made.troops.entered:
        sections = Counter(unit.section for unit in units.values())
        assert len(sections) == 3 and set(sections.values()) <= {3, 4}
        assert all(made.stands[n].row in ((8, 9, 10, 11), (1, 2, 3, 4))[side] for n in units)
    lost = [made.lost[n] for n in units]
    short = max(0, clash.forces[1 - side].counters - clash.forces[side].counters)
    assert sum(lost) == min(short, len(units) * (clash.figures - 1))
    assert max(lost) - min(lost) <= 1 and max(lost) < clash.figures
    posts = [post for post in made.posts if post.side == side]
    assert Counter(post.leader for post in posts) == Counter(clash.forces[side].leaders)
    led = [post.unit for post in posts if post.unit is not None]
    joined = Counter(units[n].type for n in led)
    assert len(set(led)) == len(led) <= 4 and joined <= Counter(cavalry=1, naginata=3, spears=4)
    assert [post.leader.daimyo for post in posts if post.named_hex] == [True] * any(
        post.leader.daimyo for post in posts
    )
    assert not any(p.leader.daimyo and units[p.unit].type == "spears" for p in posts if p.unit is not None)
    assert 5 + clash.honor_from_six <= made.hands[side].honor <= 10 and 2 <= made.hands[side].dragon <= 5
    assert command_cards(clash, side) >= 1


def check(state):
    made = state.setup
    check_terrain(made.terrain)
    hexes = [*made.stands, *(made.hex_of(post) for post in made.posts if post.named_hex)]
    barred = {tile.at for tile in made.terrain.tiles if tile.type.startswith(("river", "ravine"))}
    assert len(set(hexes)) == len(hexes) and set(hexes) <= set(BOARD) - barred
    for side in (0, 1):
        check_side(state.clash, made, side)


def random_cards(rng):
    entries = [Entry(side, "centre", "blue infantry") for side in (0, 1)]
    for _ in range(rng.randint(0, 34)):
        side, section = rng.randrange(2), rng.choice(board.SECTIONS)
        at = rng.choice([None, *board.home(side, section)])
        entries.append(Entry(side, section, rng.choice(list(tables.SHOWN)), at))
    return EnterCards(tuple(entries))


def soak(seed):
    """Whether the first set-up had a river."""
    rng = random.Random(seed)
    state = State(replace(random_clash(rng, rng.random() < 0.3), figures=rng.choice((1, 2, 4, 4, 4, 6))))
    for action in (Roll(), random_cards(rng), Roll(rng.choice(list(setup.PARTS)))):
        before, dice = state.setup, CountedDice(rng)
        state, events = BANZAI.apply(state, 0, action, dice)
        check(state)
        assert Counter(die for line in events for die in line.dice) == dice.fallen
        if before is None:
            had_river = bool(state.setup.terrain.river)
            continue
        kept = KEPT[action.part] if isinstance(action, Roll) else ("terrain", "decks", "hands")
        assert all(getattr(before, name) == getattr(state.setup, name) for name in kept)
        was, now = (set(chain(*each.log.values())) for each in (before, state.setup))
        assert set(events) <= now <= {*events, *was}
    assert BANZAI.load(BANZAI.dump(state), BANZAI.format) == state
    return had_river


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games, rivers = parser.parse_args().games, 0
    for seed in range(games):
        try:
            rivers += soak(seed)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
    print(f"{games} set-ups finished and kept every cap. {rivers} had a river, and each one connects.")
