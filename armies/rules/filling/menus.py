"""What one purchase can be, and cost. A set of prices is an integer, with a bit for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import lshift

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue
from armies.rules.points import points_each
from armies.rules.profiles import is_compulsory
from core.engine.game import Refused

# As many as there are proposals, so that each can differ even where only one price will do.
WAYS = 3

Shift = Callable[[int, int], int]


@dataclass(frozen=True)
class Pick:
    """One thing to buy: a unit with its options, more options for a unit, or a leader."""

    points: int
    type: str = ""
    options: tuple[str, ...] = ()
    rating: int = 0


class Menu(ABC):
    """An *extra* is what a pick costs above the cheapest."""

    cheapest: int
    # How many shifts `spread` makes.
    effort: int

    @abstractmethod
    def spread(self, bits: int, shift: Shift, copies: int = 1) -> int:
        """Returns the union of `bits` shifted by each extra, for that many picks alike."""

    @abstractmethod
    def at(self, extra: int) -> tuple[Pick, ...]:
        """Returns a few of the picks with that extra, the simplest first."""

    @cached_property
    def extras(self) -> int:
        return self.spread(1, lshift)

    @cached_property
    def dearest(self) -> int:
        return self.cheapest + self.extras.bit_length() - 1

    def only_dearest(self) -> "Menu":
        return Listed(self.at(self.dearest - self.cheapest))


class Listed(Menu):
    def __init__(self, picks: tuple[Pick, ...]) -> None:
        self.picks, self.effort = picks, len(picks)
        self.cheapest = min(pick.points for pick in picks)

    def spread(self, bits: int, shift: Shift, copies: int = 1) -> int:
        found = 0
        for pick in self.picks:
            found |= shift(bits, (pick.points - self.cheapest) * copies)
        return found

    def at(self, extra: int) -> tuple[Pick, ...]:
        return tuple(pick for pick in self.picks if pick.points == self.cheapest + extra)


@dataclass(frozen=True)
class Branch:
    """An option, or several that need each other, with those that need it."""

    # It, and all that it needs. Empty for a compulsory option, which is listed only for another's sake.
    lists: frozenset[str]
    points: int
    needed_by: tuple["Branch", ...]


class Outfits(Menu):
    """The legal sets of further options for a unit. Fifty options make too many to list, so none is."""

    def __init__(self, unit: Unit, army: Army, catalogue: Catalogue, new: bool) -> None:
        entry = catalogue.unit[unit.type]
        options = {each.id: each for each in catalogue.options if each.open_to(unit.type, army.faction)}
        horse = entry.type == "Horse"
        needs = {id: option.horse_need for id, option in options.items() if horse and option.horse_need}
        paid = {*unit.options, *(id for id in options if is_compulsory(options[id], unit.type, army))}

        def with_needs(id: str) -> frozenset[str]:
            chain = [id]
            while chain[-1] in needs and needs[chain[-1]] not in chain:
                chain.append(needs[chain[-1]])
            return frozenset(chain)

        def price(ids: frozenset[str]) -> int:
            return sum(options[id].points for id in ids - paid)

        held = frozenset[str]().union(*map(with_needs, unit.options))
        if closed := sorted(held - set(options)):
            needed = catalogue.option[closed[0]].name
            raise Refused("army.fill.option-closed", unit=entry.name, needed=needed)

        # An option needs at most one other, so they form trees. Those in a ring have one chain.
        chains: dict[frozenset[str], frozenset[str]] = {}
        for id in options:
            if id not in held and (chain := with_needs(id)) <= options.keys():
                chains[chain - held] = chains.get(chain - held, frozenset()) | {id}
        after: dict[frozenset[str], list[frozenset[str]]] = {}
        for chain, ids in chains.items():
            after.setdefault(chain - ids, []).append(chain)

        def branches(taken: frozenset[str]) -> tuple[Branch, ...]:
            found = (
                Branch(chain if chains[chain] - paid else frozenset(), price(chains[chain]), branches(chain))
                for chain in after.get(taken, ())
            )
            useful = (branch for branch in found if branch.lists or branch.needed_by)
            return tuple(sorted(useful, key=lambda branch: -branch.points))

        self.type, self.order, self.first = unit.type, tuple(options), held.difference(unit.options)
        self.branches, self.effort = branches(frozenset()), len(chains)
        self.cheapest = price(self.first) + (points_each(unit, army, catalogue) if new else 0)
        self._at: dict[int, tuple[Pick, ...]] = {}

    def spread(self, bits: int, shift: Shift, copies: int = 1) -> int:
        return _spread(self.branches, bits, shift, copies)

    def at(self, extra: int) -> tuple[Pick, ...]:
        if extra not in self._at:
            outfits = dict.fromkeys(islice(_outfits(self.branches, extra, self.first), 4 * WAYS))
            self._at[extra] = tuple(
                Pick(self.cheapest + extra, self.type, tuple(id for id in self.order if id in outfit))
                for outfit in sorted(outfits, key=len)[:WAYS]
            )
        return self._at[extra]


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def each_of(bits: int) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def _spread(branches: tuple[Branch, ...], bits: int, shift: Shift, copies: int) -> int:
    for branch in branches:
        taken = shift(bits, branch.points * copies)
        bits |= _spread(branch.needed_by, taken, shift, copies) if branch.needed_by else taken
    return bits


def _outfits(branches: tuple[Branch, ...], extra: int, taken: frozenset[str]) -> Iterator[frozenset[str]]:
    if not extra:
        yield taken
    for place, branch in enumerate(branches):
        rest, left = (*branch.needed_by, *branches[place + 1 :]), extra - branch.points
        if left >= 0 and _spread(rest, 1, lshift, 1) >> left & 1:
            yield from _outfits(rest, left, taken | branch.lists)
