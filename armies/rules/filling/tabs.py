"""What ties slots together besides points: shared figures, a shared minimum, and the one hatamoto."""

from typing import NamedTuple

from armies.rules.filling.additions import Additions, Slot


class Tab(NamedTuple):
    # The figures taken from the pool of the slot in hand.
    drawn: int
    # The units that are still owed: hatamoto, and those of the shared minimum.
    guards: int
    shared: int


class Tabs:
    def __init__(self, additions: Additions) -> None:
        self.slots = slots = additions.slots
        guards = [index for index, slot in enumerate(slots) if slot.kind == "hatamoto"]
        self.first = Tab(0, int(bool(guards)), additions.shared)
        self._last_guard = max(guards, default=-1)
        self._last_sharer = max((index for index, slot in enumerate(slots) if slot.sharing), default=-1)
        self._pool_ends = {*{slot.draw.pool: index for index, slot in enumerate(slots) if slot.draw}.values()}

    def after(self, index: int, tab: Tab, count: int) -> Tab | None:
        """Returns the tab that the next slot starts with, or None if `count` purchases cannot be right."""
        if (found := bought(self.slots[index], tab, count)) is None:
            return None
        if (found.guards and index >= self._last_guard) or (found.shared and index >= self._last_sharer):
            return None
        return Tab(0, found.guards, found.shared) if index in self._pool_ends else found

    def reached(self, index: int, tabs: set[Tab]) -> set[Tab]:
        """Returns every tab that a slot's purchases can lead to."""
        slot, found = self.slots[index], set()
        for tab in tabs:
            for count in range(slot.least, most_on(slot, tab) + 1):
                found.add(self.after(index, tab, count))
                if is_free(slot, tab, count):
                    break
        return {tab for tab in found if tab}


def most_on(slot: Slot, tab: Tab) -> int:
    most = min(slot.most, tab.guards) if slot.kind == "hatamoto" else slot.most
    if draw := slot.draw:
        return min(most, (draw.spare - tab.drawn + draw.own) // draw.size)
    return most


def bought(slot: Slot, tab: Tab, count: int) -> Tab | None:
    if is_free(slot, tab):
        return tab
    if count > most_on(slot, tab):
        return None
    return Tab(
        tab.drawn + (slot.draw.of(count) if slot.draw else 0),
        tab.guards - count * (slot.kind == "hatamoto"),
        max(0, tab.shared - count * slot.sharing),
    )


def is_free(slot: Slot, tab: Tab, count: int = 0) -> bool:
    """Whether purchases after the first `count` leave the tab as it is."""
    return not (slot.draw or slot.kind == "hatamoto" or (slot.sharing and tab.shared > count))
