"""Each player's army and bids, as the pregame has left them."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from armies.rules.army import Unit, faction_name
from armies.rules.phrases import UNIT_TYPES
from armies.rules.profiles import Profile, profile_of
from core.text.messages import Message
from pregame.rules.allocation import winner_of
from pregame.rules.figures import AREAS, Area
from pregame.rules.odds import needs_roll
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
    def title(self) -> str:
        return f"{self.player} ({self.faction})" if self.faction else self.player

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


def contests(board: Board) -> list[tuple[Area, int | None, Message | str]]:
    """Each area that anyone bid on, with its winner and what came of it."""
    contested = [id for id in AREAS if any(force.bids and force.bids[id] for force in board.sides)]
    return [(AREAS[id], winner_of(board, id), _outcome(board, id)) for id in contested]


def _outcome(board: Board, area: str) -> Message | str:
    if (winner := winner_of(board, area)) is None:
        return _("A tie, so nobody wins it")
    if area in board.sides[winner].tables:
        return board.sides[winner].result(area).text
    if not needs_roll(area, board.terms.house_rules):
        return _("may go first, with no roll")
    waiting = area in board.sides[winner].to_roll and not board.reached("logistics")
    return _("yet to roll") if waiting else _("lapsed")
