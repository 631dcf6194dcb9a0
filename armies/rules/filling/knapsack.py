"""Which totals the additions can reach: a bounded knapsack, on integers used as sets of bits."""

from collections.abc import Iterator
from operator import lshift, or_, rshift
from typing import NamedTuple

from armies.rules.filling.additions import Additions, Slot
from armies.rules.filling.menus import Pick, each_of, lowest
from armies.rules.filling.tabs import Tab, Tabs, bought, is_free, most_on
from armies.rules.limits import MOST_UNITS
from core.engine.game import Refused

# These hold a search to a few seconds and about 130 MB.
MOST_BITS_KEPT = 1_000_000_000
MOST_BITS_SHIFTED = 30_000_000_000
# What one shift costs in Python before any bit is moved, in bits.
SHIFT_OVERHEAD = 2_000

# A set of states with one tab: bit `spent` of row `units`.
Rows = list[int]


class State(NamedTuple):
    # New units in clans.
    units: int
    spent: int
    tab: Tab


class Knapsack:
    """For each slot, the states from which the slots after it can still end on `budget` exactly.

    Points that nothing can use are counted as spent from the `start`, which is None if no way is legal.
    """

    def __init__(self, additions: Additions, budget: int) -> None:
        self.additions, self.slots, self.tabs = additions, additions.slots, Tabs(additions)
        self.budget = min(budget, additions.ceiling)
        self.room = min(additions.room, self._most_units())
        self._sums = [[1] for _ in self.slots]
        self._none = [0] * (self.room + 1)
        reached = self._tabs_reached()

        self.after = [dict.fromkeys(reached[-1], [1 << self.budget] * (self.room + 1))]
        ahead = dict.fromkeys(reached[-1], self._before_leaders())
        for index in reversed(range(len(self.slots) - 1)):
            self.after.insert(0, ahead)
            ahead = self._before(index, reached[index], ahead)
        slack = lowest(ahead[self.tabs.first][0])
        self.start = None if slack < 0 else State(0, slack, self.tabs.first)
        self.gain = self.budget - slack

    def counts(self, index: int, state: State) -> range:
        """Returns how many purchases a slot has room, figures and points for."""
        slot = self.slots[index]
        most = min(most_on(slot, state.tab), self._affordable(slot, state.spent))
        if slot.kind == "units":
            most = min(most, self.room - state.units)
        elif slot.kind == "leaders":
            most = min(most, self.additions.leaders[state.units])
        return range(slot.least, most + 1)

    def buy(self, index: int, state: State, count: int) -> tuple[State, int]:
        """Returns the state after purchases at their lowest price and, as bits, their best extras."""
        slot, tab = self.slots[index], self.tabs.after(index, state.tab, count)
        if tab is None:
            return state, 0
        units, spent = state.units + count * (slot.kind == "units"), state.spent + count * slot.menu.cheapest
        ahead = self.after[index][tab][units] >> spent
        return State(units, spent, tab), ahead and ahead & self._extras(index, count)

    def splits(self, index: int, count: int, extra: int) -> Iterator[tuple[Pick, ...]]:
        """Yields each way for `count` purchases to cost `extra` above their lowest price, all alike first."""
        menu, dead = self.slots[index].menu, set()

        def split(after: tuple[int, int], count: int, extra: int) -> Iterator[tuple[Pick, ...]]:
            """Uses only picks that come `after` one, by their extra and then their place."""
            if not count:
                yield ()
                return
            if (after, count, extra) in dead:
                return
            found = False
            for each in each_of(menu.extras & (2 << extra // count) - 1 & -1 << after[0]):
                for copies in range(count, 0, -1):
                    if not self._extras(index, count - copies) >> extra - copies * each & 1:
                        continue
                    for place, pick in enumerate(menu.at(each)):
                        if (each, place) > after:
                            for rest in split((each, place), count - copies, extra - copies * each):
                                found = True
                                yield (pick,) * copies + rest
            if not found:
                dead.add((after, count, extra))

        alike = [(pick,) * count for pick in menu.at(extra // count)] if count and not extra % count else []
        yield from alike
        yield from (each for each in split((0, -1), count, extra) if each not in alike)

    def _extras(self, index: int, count: int) -> int:
        sums, menu = self._sums[index], self.slots[index].menu
        while len(sums) <= count:
            sums.append(menu.spread(sums[-1], lshift) & (2 << self.budget) - 1)
        return sums[count]

    def _affordable(self, slot: Slot, spent: int = 0) -> int:
        return (self.budget - spent) // slot.menu.cheapest if slot.menu.cheapest else MOST_UNITS

    def _most_units(self) -> int:
        units = spent = 0
        for slot in sorted(self.slots, key=lambda slot: slot.menu.cheapest):
            if slot.kind == "units":
                count = min(slot.most, self._affordable(slot, spent))
                units, spent = units + count, spent + count * slot.menu.cheapest
        return units

    def _tabs_reached(self) -> list[set[Tab]]:
        """Returns the tabs that each slot can start with. Raises `Refused` if the search is too large."""
        reached, rows, kept, shifts = [{self.tabs.first}], self.room + 1, 0, 0
        for index, slot in enumerate(self.slots[:-1]):
            tabs = reached[-1]
            passes = len(tabs) * len(self._steps(slot, slot.least, slot.most))
            if draw := slot.draw:
                # Tabs share their rows in `_before` unless a cap cuts each short at a different figure.
                capped = slot.most < (draw.spare + draw.own) // draw.size
                passes = len(tabs) * (slot.most if capped else 2 + draw.own // draw.size) + slot.most
            kept += len(tabs)
            shifts += passes * (1 + slot.menu.effort)
            if (
                rows * self.budget * (kept + (passes if draw else 0)) > MOST_BITS_KEPT
                or rows * (self.budget + SHIFT_OVERHEAD) * shifts > MOST_BITS_SHIFTED
            ):
                raise Refused("army.fill.too-large")
            reached.append(self.tabs.reached(index, tabs))
        return reached

    def _before_leaders(self) -> Rows:
        slot, exactly, up_to = self.slots[-1], 1 << self.budget, [0]
        for count in range(self.additions.leaders[self.room] + 1):
            up_to.append(up_to[-1] | (exactly if count >= slot.least else 0))
            exactly = slot.menu.spread(exactly >> slot.menu.cheapest, rshift)
        return [
            up_to[most + 1] if units >= self.additions.empty_clans else 0
            for units, most in enumerate(self.additions.leaders[: self.room + 1])
        ]

    def _before(self, index: int, tabs: set[Tab], ahead: dict[Tab, Rows]) -> dict[Tab, Rows]:
        """Works back from the most purchases to none. Tabs that come to the same case share its rows."""
        slot, before = self.slots[index], {}
        known: dict[tuple[Tab | None, int, int], Rows] = {}
        # Beyond this count, each purchase is optional and takes as many figures as the last.
        settled = max(slot.least, 1 + slot.draw.own // slot.draw.size if slot.draw else 0)

        def stopping(tab: Tab, count: int) -> Rows:
            onward = self.tabs.after(index, tab, count)
            return ahead.get(onward, self._none) if onward else self._none

        for tab in tabs:
            most, cases, rows = most_on(slot, tab), [], self._none
            for count in range(most + 1):
                case = bought(slot, tab, count), most - count, min(count, settled)
                if case in known:
                    rows = known[case]
                    break
                if is_free(slot, tab, count):
                    least = max(0, slot.least - count)
                    rows = known[case] = self._any_number(slot, stopping(tab, count), least, most - count)
                    break
                cases.append(case)
            for count, case in reversed(list(enumerate(cases))):
                rows = self._one_step(slot, rows, 1)
                if count >= slot.least:
                    rows = list(map(or_, rows, stopping(tab, count)))
                known[case] = rows
            before[tab] = rows
        return before

    def _any_number(self, slot: Slot, rows: Rows, least: int, most: int) -> Rows:
        for copies, optional in self._steps(slot, least, most):
            if not copies:
                rows, spread, price = rows.copy(), slot.menu.spread, slot.menu.cheapest
                for units in reversed(range(self.room)):
                    rows[units] |= spread(rows[units + 1] >> price, rshift)
            elif optional:
                rows = list(map(or_, rows, self._one_step(slot, rows, copies)))
            else:
                rows = self._one_step(slot, rows, copies)
        return rows

    def _one_step(self, slot: Slot, rows: Rows, copies: int) -> Rows:
        """Returns the states from which `copies` purchases, all alike, lead into `rows`."""
        spread, price = slot.menu.spread, slot.menu.cheapest * copies
        ahead = rows[copies:] if slot.kind == "units" else rows
        # Most rows are like their neighbours, and comparing is far quicker than spreading.
        found: Rows = []
        last = reached = 0
        for row in ahead:
            if row != last:
                last, reached = row, spread(row >> price, rshift, copies)
            found.append(reached)
        return found + self._none[len(ahead) :]

    def _steps(self, slot: Slot, least: int, most: int) -> list[tuple[int, bool]]:
        """Splits purchases into a few steps, each of which buys several alike or, if optional, nothing.

        Of n purchases at k prices, some price has n / k, so taking that many at once loses no total.
        A step of no copies buys any number, which takes one pass where only points limit a slot.
        """
        endless = slot.kind == "units" and slot.most >= min(self.room, self._affordable(slot))
        steps, prices = [(0, True)] if endless else [], slot.menu.extras.bit_count()
        for left, optional in (least, False), (0 if endless else most - least, True):
            while left > 0:
                steps.append((-(-left // (prices + optional)), optional))
                left -= steps[-1][0]
        return steps
