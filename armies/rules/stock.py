"""What a collection can field. Several types of unit may draw on the same figures, but each serves once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Pool:
    """Types of unit that share some figures. A type that shares with no other has a pool to itself."""

    # The figures that any of its types may use.
    shared: int
    # For each of its types, the figures to a unit.
    sizes: Mapping[str, int]
    # For each of its types, the figures that serve as that type alone. They are used first.
    own: Mapping[str, int]

    def drawn(self, type: str, count: int) -> int:
        """Returns how many of the shared figures that many units of a type take."""
        return max(0, count * self.sizes[type] - self.own[type])

    def spare(self, counts: Mapping[str, int]) -> int:
        """Returns the shared figures that these units leave, which is negative if there are too few."""
        return self.shared - sum(self.drawn(type, counts.get(type, 0)) for type in self.sizes)


@dataclass(frozen=True)
class Stock:
    """Every type of a catalogue is in exactly one pool. `counts` are always whole units, by type."""

    pools: tuple[Pool, ...]

    @cached_property
    def pool(self) -> dict[str, Pool]:
        return {type: pool for pool in self.pools for type in pool.sizes}

    def fields(self, counts: Mapping[str, int]) -> bool:
        return all(pool.spare(counts) >= 0 for pool in self.pools)

    def more(self, type: str, counts: Mapping[str, int]) -> int:
        """Returns how many more units of a type can stand beside these, with nothing more to buy."""
        pool = self.pool[type]
        unused = max(0, pool.own[type] - counts.get(type, 0) * pool.sizes[type])
        return (unused + max(0, pool.spare(counts))) // pool.sizes[type]
