"""How the computer weighs the map. Every worth is in elements, and comes from the open board alone."""

import heapq
from functools import cached_property

from campaigns.rules.sieges import KYOTO_HOLDS, needed
from campaigns.rules.state import Board
from campaigns.rules.supply import winter_supply
from campaigns.rules.times import TURNS_A_YEAR
from campaigns.rules.victory import claim

CITY = 2.5
KYOTO = 8.0
RIVALS_CAPITAL = 4.0
PERSISTENCE = 2.0  # For a siege that it has begun, which grows easier and which leaving would waste.
FREEDOM = 4.0  # To a rebel, for any city of its lord's.
ENVY = 1.5  # For a city, for each by which its owner leads the average clan.
SURVIVAL = 14.0  # What it would give not to go out, or to serve.
LEASH = 1.5  # For each march by which an enemy could beat it to its capital.
LONG_LEASH = 0.5  # The same, where a lost capital makes it only a vassal.
A_MARCH = 0.7  # The share of a prize that is left when it is one march further off.
# It grows careful of an army smaller than this, since the next battle or siege may be its last.
STRONG = 9


def odds(ours: int, theirs: int) -> float:
    """Roughly the chance of winning a battle by dice."""
    return ours**4 / (ours**4 + theirs**4)


def _leads(board: Board) -> dict[int, float]:
    """How many cities each clan's claim is above the average, or below it."""
    claims = {side: claim(board.position, side) for side in board.position.in_play}
    average = sum(claims.values()) / len(claims)
    return {side: cities - average for side, cities in claims.items()}


class Appraisal:
    """What each city is worth to one clan's army, when it is about to choose where to go."""

    def __init__(self, board: Board, side: int) -> None:
        self.board, self.side, self.position = board, side, board.position
        armies = board.position.armies
        self.army, self.size = armies[side], len(armies[side].elements)
        self.capital = board.capital(side)
        friends = {side, *board.position.allies_of(side)}
        self.enemies = [army for other, army in armies.items() if other not in friends]
        self.friendly = {city for city, owner in self.position.owners.items() if owner in friends}
        self.own = set(self.position.cities_of(side))
        self.strongest: dict[str, int] = {}
        for army in self.enemies:
            self.strongest[army.city] = max(len(army.elements), self.strongest.get(army.city, 0))
        self.besieged = {each.city: each.turns for each in self.position.sieges if each.besieger == side}
        free = any(element.kyoto and not element.leader for element in self.army.elements)
        self.element_worth = 0.3 if free else max(1.0, STRONG / self.size) ** 2
        # Where nobody goes out, a lead can be pulled back, so it turns on those who are ahead.
        self.envy = _leads(board) if board.has_rule("vassals") else {}
        self.cheap_sieges = board.has_rule("cheap-sieges")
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
        return max(self.strongest.get(city, 0) for city in cities)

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
        defenders, earlier = self.strongest.get(city, 0), self.besieged.get(city, 0)
        chance = odds(self.size, defenders)
        if city == self.capital and city not in self.friendly:
            return 2 * SURVIVAL
        if owner == self.side:
            if not defenders:
                return 0.0
            return SURVIVAL if city == self.capital else chance * (KYOTO if kyoto else CITY)
        if city in self.friendly:
            return 0.0
        turns_there = self.turns_left - max(marches - 1, 0)
        if kyoto:
            in_time = turns_there + earlier >= KYOTO_HOLDS
            return chance * KYOTO * (1 + 0.3 * earlier) if in_time or defenders else 0.0
        prize = RIVALS_CAPITAL if owner is not None and city == self.board.capital(owner) else CITY
        if not self.own.isdisjoint(self.board.map.neighbours[city]):
            prize += 0.5
        if owner is not None and self.position.clans[self.side].lord == owner:
            prize += FREEDOM
        if owner in self.envy:
            prize += ENVY * self.envy[owner]
        if earlier:
            prize += PERSISTENCE
        return max(0.0, chance * prize * (1 if turns_there > 0 else 0.3) - self._siege_cost(city))

    def _siege_cost(self, city: str) -> float:
        """The elements that one siege roll is expected to cost."""
        least = needed(self.board, self.position, city, self.besieged.get(city, 0))
        if city == self.board.map.kyoto or least is None:
            return 0.0
        failures = min(least - 1, 1) if self.cheap_sieges else least - 1
        return failures / 6 * self.element_worth

    def _toll(self, city: str) -> float:
        """An army rolls for every hostile city that it stops in, even on its way to another."""
        return 0.0 if city in self.friendly else 0.5 * self._siege_cost(city)

    def _danger(self, city: str) -> float:
        map = self.board.map
        stake = SURVIVAL if city == map.kyoto else 5.0
        if city == self.capital:
            stake = 1.0
        elif self.friendly.isdisjoint(map.neighbours[city]):
            stake += 5.0  # There would be no retreat.
        here, near = self.strongest_at(city), self.strongest_at(*map.neighbours[city])
        return stake * max(0.8 * (1 - odds(self.size, here)), 0.2 * (1 - odds(self.size, near)))

    def _straying(self, city: str) -> float:
        """The cost of being too far from the capital to be back before a siege has run its course."""
        nearest = min((self.from_capital[army.city] for army in self.enemies), default=None)
        if nearest is None:
            return 0.0
        slack = 1 if self.board.has_rule("strong-capitals") else 0
        leash = LONG_LEASH if self.board.has_rule("vassals") else LEASH
        return leash * max(0, self.from_capital[city] - nearest - slack)

    def _hunger(self, city: str) -> float:
        if self.turns_left > 2:
            return 0.0
        starving = winter_supply(self.board, self.position.with_army_at(self.side, city), self.side).starving
        return len(starving) * (1.5 if self.turns_left == 1 else 0.3)
