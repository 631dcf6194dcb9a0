"""Which totals the additions can reach: a bounded knapsack, on integers used as sets of bits."""

from collections.abc import Iterator

from armies.rules.filling.additions import Additions, Pick, Slot
from armies.rules.limits import MOST_UNITS
from core.engine.game import Refused

# These hold a search to a few seconds and about 130 MB. The standard catalogue never comes near them.
MOST_BITS_KEPT = 1_000_000_000
MOST_BITS_SHIFTED = 30_000_000_000
# What one shift costs in Python before any bit is moved, in bits.
SHIFT_OVERHEAD = 2_000


class Knapsack:
    """For each slot, the states from which the slots after it can still end on `budget` exactly.

    A state is a number of new units in clans, and the points spent: bit `spent` of row `units`.
    Points that nothing can use are counted as spent from the start, and are the `slack`.
    """

    def __init__(self, additions: Additions, budget: int) -> None:
        self.additions, self.slots = additions, additions.slots
        self.budget = min(budget, additions.extreme(dearest=True)[0])
        units = [slot for slot in self.slots if slot.kind == "units"]
        cheapest = min((slot.prices[0] for slot in units), default=0)
        self.room = min(additions.room, sum(slot.most for slot in units), self._affordable(cheapest))
        self._sums = [[1] for _ in self.slots]
        self._check_size()

        self.after = [[1 << self.budget] * (self.room + 1)]
        rows = self._before_leaders()
        for index in reversed(range(len(self.slots) - 1)):
            if index == additions.sharing - 1:
                rows = [row if count >= additions.shared else 0 for count, row in enumerate(rows)]
            self.after.insert(0, rows)
            rows = self._before(self.slots[index], rows)
        self.slack = lowest(rows[0])

    def counts(self, index: int, units: int, spent: int) -> range:
        """Returns how many purchases a slot has room and points for."""
        slot = self.slots[index]
        room = {"units": self.room - units, "leaders": units - self.additions.empty_clans}
        most = min(slot.most, room.get(slot.kind, slot.most), self._affordable(slot.prices[0], spent))
        return range(slot.least, most + 1)

    def extras(self, index: int, count: int, units: int, spent: int) -> int:
        """Returns, as bits, what `count` purchases may cost above their lowest price on a best way.

        `units` includes them, and `spent` does not.
        """
        ahead = self.after[index][units] >> spent + count * self.slots[index].prices[0]
        return ahead and ahead & self._extras(index, count)

    def splits(self, index: int, count: int, extra: int) -> Iterator[tuple[Pick, ...]]:
        """Yields each way for `count` purchases to cost `extra` above their lowest price, all alike first."""
        picks, base = self.slots[index].picks, self.slots[index].prices[0]
        dead = set()

        def split(first: int, count: int, extra: int) -> Iterator[tuple[Pick, ...]]:
            if not count:
                yield ()
            elif first < len(picks) and (first, count, extra) not in dead:
                each, found = picks[first].points - base, False
                for copies in range(count if count * each <= extra else -1, -1, -1):
                    left = extra - copies * each
                    if self._extras(index, count - copies) >> left & 1:
                        for rest in split(first + 1, count - copies, left):
                            found = True
                            yield (picks[first],) * copies + rest
                if not found:
                    dead.add((first, count, extra))

        alike = [(pick,) * count for pick in picks if count and (pick.points - base) * count == extra]
        yield from alike
        yield from (each for each in split(0, count, extra) if each not in alike)

    def _extras(self, index: int, count: int) -> int:
        sums, prices = self._sums[index], self.slots[index].prices
        while len(sums) <= count:
            more = 0
            for price in prices:
                more |= sums[-1] << price - prices[0]
            sums.append(more & (2 << self.budget) - 1)
        return sums[count]

    def _affordable(self, price: int, spent: int = 0) -> int:
        return (self.budget - spent) // price if price else MOST_UNITS

    def _before_leaders(self) -> list[int]:
        leaders, exactly, up_to = self.slots[-1], 1 << self.budget, 0
        rows = [0] * self.additions.empty_clans
        for count in range(self.room + 1 - len(rows)):
            if leaders.least <= count <= leaders.most:
                up_to |= exactly
            rows.append(up_to)
            if count < leaders.most:
                exactly = _any_of([exactly], 0, 1, leaders.prices, [0])[0]
        return rows

    def _before(self, slot: Slot, rows: list[int]) -> list[int]:
        for copies, optional in self._steps(slot):
            units = copies if slot.kind == "units" else 0
            rows = _any_of(rows, units, copies, slot.prices, rows if optional else [0] * len(rows))
        return rows

    def _steps(self, slot: Slot) -> Iterator[tuple[int, bool]]:
        """Splits a slot into a few steps, each of which buys several of one price or, if optional, nothing.

        Of n purchases at k prices, some price has n / k, so taking that many at once loses no total.
        """
        most = min(slot.most, self._affordable(slot.prices[0]))
        for left, optional in (slot.least, False), (most - slot.least, True):
            while left > 0:
                copies = -(-left // (len(slot.prices) + optional))
                yield copies, optional
                left -= copies

    def _check_size(self) -> None:
        shifts = sum(len(slot.prices) for slot in self.slots for _ in self._steps(slot))
        rows = self.room + 1 + max(slot.least for slot in self.slots)
        if (
            rows * self.budget * len(self.slots) > MOST_BITS_KEPT
            or rows * (self.budget + SHIFT_OVERHEAD) * shifts > MOST_BITS_SHIFTED
        ):
            raise Refused("army.fill.too-large")


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _any_of(rows: list[int], units: int, copies: int, prices: tuple[int, ...], found: list[int]) -> list[int]:
    """Adds to `found` the states from which `copies` purchases at one of the prices lead into `rows`."""
    ahead = rows[units:]
    for price in prices:
        shift = copies * price
        reached = [old | row >> shift if row else old for old, row in zip(found, ahead, strict=False)]
        found = reached + found[len(ahead) :]
    return found
