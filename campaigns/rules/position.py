"""What stands on the map. All of it is public (R47)."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from campaigns.rules.elements import Element

# "open" is a clan that waits for a player; a "neutral" one never took the field.
Control = Literal["open", "player", "computer", "neutral"]
Pair = tuple[int, int]  # Two sides, the lower first.


@dataclass(frozen=True)
class Army:
    city: str
    elements: tuple[Element, ...]
    arrived: int = 0  # The turn in which it came here.
    came_from: str | None = None  # Only if it has marched this turn.
    inside: bool = False  # Standing siege.


@dataclass(frozen=True)
class Pledge:
    """An offer to be a clan's vassal. Once accepted, it comes into force with the next turn."""

    lord: int
    accepted: bool = False


@dataclass(frozen=True)
class Clan:
    control: Control = "open"
    army: Army | None = None
    out: bool = False
    # Movement turns left in which to retake the capital.
    capital_clock: int | None = None
    # R67: unspent replacements and unused ninja together.
    reserve: int = 0
    honour: int = 0
    raids_won: int = 0
    raids_lost: int = 0
    lord: int | None = None  # R100: the side whose vassal it is.
    sworn: int = 0  # The turn in which it became his vassal.
    in_revolt: bool = False  # R102: it has a lord still, but is hostile to him.
    freed_next_turn: bool = False
    pledge: Pledge | None = None
    holds_in: tuple[int, ...] = ()  # R103: the turns in which a disputed succession halts its army.

    @property
    def in_play(self) -> bool:
        return not self.out and self.control != "neutral"


@dataclass(frozen=True)
class Siege:
    city: str
    besieger: int
    turns: int  # How many turns it has lasted.


@dataclass(frozen=True)
class March:
    """A movement, for drawing. A "checked" march was met on the road, and the army stayed where it was."""

    clan: int
    origin: str
    target: str
    kind: Literal["march", "checked", "retreat", "rally", "quarters", "contingent"] = "march"


@dataclass(frozen=True)
class Position:
    owners: dict[str, int | None]  # Stored with its keys in any order: go by the map's.
    clans: tuple[Clan, ...]
    sieges: tuple[Siege, ...] = ()
    alliances: tuple[Pair, ...] = ()

    @property
    def in_play(self) -> list[int]:
        return [side for side, clan in enumerate(self.clans) if clan.in_play]

    @property
    def fielded(self) -> list[int]:
        """The sides that have taken the field, out or not."""
        return [side for side, clan in enumerate(self.clans) if clan.control != "neutral"]

    @property
    def players(self) -> list[int]:
        """The sides that people play, out or not."""
        return [side for side, clan in enumerate(self.clans) if clan.control == "player"]

    @property
    def armies(self) -> dict[int, Army]:
        return {side: clan.army for side, clan in enumerate(self.clans) if clan.army}

    def armies_in(self, city: str) -> list[int]:
        return list(self._camps.get(city, ()))

    @cached_property
    def _camps(self) -> dict[str, list[int]]:
        camps: dict[str, list[int]] = {}
        for side, army in self.armies.items():
            camps.setdefault(army.city, []).append(side)
        return camps

    def with_clan(self, side: int, **changes: Any) -> "Position":
        clans = list(self.clans)
        clans[side] = replace(clans[side], **changes)
        return replace(self, clans=tuple(clans))

    def with_army_at(self, side: int, city: str) -> "Position":
        """The position if that army stood in another city."""
        return self.with_clan(side, army=replace(self.armies[side], city=city))

    def cities_of(self, side: int) -> list[str]:
        return sorted(city for city, owner in self.owners.items() if owner == side)

    def allies_of(self, side: int) -> list[int]:
        return [other for other in range(len(self.clans)) if self.allied(side, other)]

    def vassals_of(self, side: int) -> list[int]:
        """Those that serve it, which a vassal in revolt does not."""
        return [other for other in range(len(self.clans)) if self.serves(other, side)]

    def serves(self, vassal: int, lord: int) -> bool:
        return self.clans[vassal].lord == lord and not self.clans[vassal].in_revolt

    def bound(self, one: int, other: int) -> bool:
        """Whether either is the other's lord, revolt or no revolt."""
        return self.clans[one].lord == other or self.clans[other].lord == one

    def allied(self, one: int, other: int) -> bool:
        """Whether two clans are allies, by agreement or as lord and vassal (R101)."""
        return pair(one, other) in self.alliances or self.serves(one, other) or self.serves(other, one)

    def hostile(self, one: int, other: int) -> bool:
        return one != other and not self.allied(one, other)

    def friendly(self, side: int, city: str) -> bool:
        owner = self.owners[city]
        return owner is not None and not self.hostile(side, owner)

    def enemies_in(self, side: int, city: str) -> list[int]:
        return [other for other in self.armies_in(city) if self.hostile(side, other)]

    def siege_of(self, city: str) -> Siege | None:
        return next((siege for siege in self.sieges if siege.city == city), None)


def pair(one: int, other: int) -> Pair:
    return (min(one, other), max(one, other))
