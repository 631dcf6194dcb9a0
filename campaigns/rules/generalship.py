"""How the computer weighs the map. Every worth is in elements, and comes from the open board alone."""

import heapq
from functools import cached_property

from campaigns.rules.sieges import KYOTO_HOLDS, needed
from campaigns.rules.state import Board
from campaigns.rules.supply import supply
from campaigns.rules.times import TURNS_A_YEAR

CITY = 2.5
KYOTO = 8.0
RIVALS_CAPITAL = 4.0
PERSISTENCE = 2.0  # For a siege that it has begun, which grows easier and which leaving would waste.
SURVIVAL = 14.0  # What it would give not to go out.
LEASH = 1.5  # For each march by which an enemy could beat it to its capital.
A_MARCH = 0.7  # The share of a prize that is left when it is one march further off.
# It grows careful of an army smaller than this, since the next battle or siege may be its last.
STRONG = 9


def odds(ours: int, theirs: int) -> float:
    """Roughly the chance of winning a battle by dice."""
    return ours**4 / (ours**4 + theirs**4)


class Appraisal:
    """What each city is worth to one clan's army, when it is about to choose where to go."""

    def __init__(self, board: Board, side: int) -> None:
        self.board, self.side, self.position = board, side, board.position
        armies = board.position.armies
        self.army, self.size = armies[side], len(armies[side].elements)
        self.capital = board.capital(side)
        self.enemies = [army for other, army in armies.items() if board.position.hostile(side, other)]
        # Counting this one. In winter it is the whole of next year.
        self.turns_left = TURNS_A_YEAR - (board.serial % TURNS_A_YEAR or 1)
        self.from_capital = board.map.marches_from(self.capital)

    def worth(self, city: str) -> float:
        """The worth of ending this turn in a city."""
        risk = self._toll(city) + self._danger(city) + self._straying(city) + self._hunger(city)
        return self.pull[city] - risk

    def worth_as_quarters(self, city: str) -> float:
        return self.pull[city] - self._straying(city) - 0.3 * self.from_capital[city]

    def strongest_at(self, *cities: str) -> int:
        return max((len(army.elements) for army in self.enemies if army.city in cities), default=0)

    def earlier_turns(self, city: str) -> int:
        siege = self.position.siege_of(city)
        return siege.turns if siege and siege.besieger == self.side else 0

    @cached_property
    def pull(self) -> dict[str, float]:
        """For every city, the best prize to be had from it, less for each march on the way."""
        marches = self.board.map.marches_from(self.army.city)
        queue = [(-self._prize(city, far), city) for city, far in marches.items()]
        heapq.heapify(queue)
        found: dict[str, float] = {}
        while queue:
            prize, city = heapq.heappop(queue)
            if city not in found:
                found[city] = -prize
                for near in self.board.map.neighbours[city]:
                    if near not in found:
                        heapq.heappush(queue, (prize * A_MARCH, near))
        return found

    def _prize(self, city: str, marches: int) -> float:
        owner, kyoto = self.position.owners[city], city == self.board.map.kyoto
        defenders = self.strongest_at(city)
        chance = odds(self.size, defenders)
        if city == self.capital and not self.position.friendly(self.side, city):
            return 2 * SURVIVAL
        if owner == self.side:
            if not defenders:
                return 0.0
            return SURVIVAL if city == self.capital else chance * (KYOTO if kyoto else CITY)
        if self.position.friendly(self.side, city):
            return 0.0
        turns_there = self.turns_left - max(marches - 1, 0)
        if kyoto:
            in_time = turns_there + self.earlier_turns(city) >= KYOTO_HOLDS
            return chance * KYOTO * (1 + 0.3 * self.earlier_turns(city)) if in_time or defenders else 0.0
        prize = RIVALS_CAPITAL if owner is not None and city == self.board.capital(owner) else CITY
        if any(self.position.owners[near] == self.side for near in self.board.map.neighbours[city]):
            prize += 0.5
        if self.earlier_turns(city):
            prize += PERSISTENCE
        return max(0.0, chance * prize * (1 if turns_there > 0 else 0.3) - self._siege_cost(city))

    def _siege_cost(self, city: str) -> float:
        """The elements that one siege roll is expected to cost."""
        least = needed(self.board, self.position, city, self.earlier_turns(city))
        if city == self.board.map.kyoto or least is None:
            return 0.0
        failures = min(least - 1, 1) if self.board.has_rule("cheap-sieges") else least - 1
        free = any(element.kyoto and not element.leader for element in self.army.elements)
        return failures / 6 * (0.3 if free else max(1.0, STRONG / self.size) ** 2)

    def _toll(self, city: str) -> float:
        """An army rolls for every hostile city that it stops in, even on its way to another."""
        return 0.0 if self.position.friendly(self.side, city) else 0.5 * self._siege_cost(city)

    def _danger(self, city: str) -> float:
        map = self.board.map
        stake = SURVIVAL if city == map.kyoto else 5.0
        if city == self.capital:
            stake = 1.0
        elif not any(self.position.friendly(self.side, near) for near in map.neighbours[city]):
            stake += 5.0  # There would be no retreat.
        here, near = self.strongest_at(city), self.strongest_at(*map.neighbours[city])
        return stake * max(0.8 * (1 - odds(self.size, here)), 0.2 * (1 - odds(self.size, near)))

    def _straying(self, city: str) -> float:
        """The cost of being too far from the capital to be back before a siege has run its course."""
        nearest = min((self.from_capital[army.city] for army in self.enemies), default=None)
        if nearest is None:
            return 0.0
        slack = 1 if self.board.has_rule("strong-capitals") else 0
        return LEASH * max(0, self.from_capital[city] - nearest - slack)

    def _hunger(self, city: str) -> float:
        if self.turns_left > 2:
            return 0.0
        starving = supply(self.board.map, self.position.with_army_at(self.side, city), self.side).starving
        return len(starving) * (1.5 if self.turns_left == 1 else 0.3)
