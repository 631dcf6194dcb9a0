"""Each player's army, as the pregame has left it."""

from collections import Counter
from dataclasses import dataclass

from armies.rules.army import Unit, faction_name
from armies.rules.phrases import UNIT_TYPES
from armies.rules.profiles import Profile, profile_of
from core.text.messages import Message
from pregame.rules.selection import itemised
from pregame.rules.state import Board, Force


@dataclass(frozen=True)
class Roster:
    board: Board
    side: int
    player: str
    type_names = UNIT_TYPES

    @property
    def force(self) -> Force:
        return self.board.sides[self.side]

    @property
    def faction(self) -> str | None:
        """The faction's name, or None until both lists are in."""
        return None if self.board.step == "muster" else faction_name(self.force.army, self.board.catalogue)

    @property
    def to_place(self) -> tuple[Message, ...]:
        return itemised(self.force.to_place)

    def alike(self, units: tuple[Unit, ...]) -> Counter[tuple[str, Profile, bool, bool]]:
        """Counts units by their name, their profile, and whether they were free and are held back."""
        army, free, held = self.force.army, self.force.free_units, self.force.held_back
        return Counter(
            (unit.name, profile_of(unit, army, self.board.catalogue), unit.id in free, unit.id in held)
            for unit in units
        )
