"""Each player's army and bids, as the pregame has left them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from armies.rules.army import Unit, faction_name
from armies.rules.phrases import UNIT_TYPES
from armies.rules.profiles import Profile, profile_of
from core.text.messages import Message
from pregame.rules.allocation import winner_of
from pregame.rules.figures import AREAS, Area
from pregame.rules.selection import itemised
from pregame.rules.state import SIDES, Board, Force, View


@dataclass(frozen=True)
class UnitLine:
    count: int
    name: str
    profile: Profile
    marks: tuple[str, ...]

    @property
    def type(self) -> Message:
        return UNIT_TYPES[self.profile.type]


@dataclass(frozen=True)
class Command:
    leader: str
    rating: int
    marks: tuple[str, ...]
    lines: list[UnitLine]


@dataclass(frozen=True)
class Roster:
    board: Board
    side: int
    player: str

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

    @property
    def commands(self) -> list[Command]:
        """The general's, and then each clan."""
        force, general = self.force, self.force.army.general
        commands = [Command(general.name, force.general_rating, (), self._lines(general.units))]
        for clan in force.army.clans:
            marks = [_("ninja: -1 rating")] if clan.id in force.ninja_victims else []
            marks += [_("delayed")] if clan.id == force.delayed_clan else []
            marks += [_("held back")] if force.on_paper and clan.id in force.held_back else []
            commands.append(Command(clan.leader, clan.rating, tuple(marks), self._lines(clan.units)))
        return commands

    def _lines(self, units: tuple[Unit, ...]) -> list[UnitLine]:
        force, catalogue = self.force, self.board.catalogue
        alike = Counter(
            (unit.name, profile_of(unit, force.army, catalogue), self._marks(unit)) for unit in units
        )
        return [UnitLine(count, *line) for line, count in alike.items()]

    def _marks(self, unit: Unit) -> tuple[str, ...]:
        free = (_("free"),) if unit.id in self.force.free_units else ()
        return (*free, _("held back")) if unit.id in self.force.held_back else free


@dataclass(frozen=True)
class Contest:
    area: Area
    bids: list[tuple[int, bool]]  # For each roster in turn: the koku, and whether they won.
    winner: str | None
    face: int | None
    outcome: str


def contests(seen: View, names: Sequence[str]) -> list[Contest]:
    """The areas that anyone bid on, once the bids are revealed."""
    found = []
    for id, area in AREAS.items():
        winner = winner_of(seen.board, id)
        bids = [((seen.board.sides[side].bids or {}).get(id, 0), side == winner) for side in own_first(seen)]
        if winner is not None:
            face = seen.board.sides[winner].tables.get(id)
            outcome = str(area.row(face).text) if face else _unrolled(seen.board, winner, id)
            found.append(Contest(area, bids, names[winner], face, outcome))
        elif any(koku for koku, _ in bids):
            found.append(Contest(area, bids, None, None, _("A tie, so nobody wins it")))
    return found


def _unrolled(board: Board, winner: int, area: str) -> str:
    if area == "terrain" and "bid-goes-first" in board.terms.house_rules:
        return _("may go first, with no roll")
    waiting = area in board.sides[winner].to_roll and not board.reached("logistics")
    return _("yet to roll") if waiting else _("lapsed")


def own_first(seen: View) -> Sequence[int]:
    return SIDES[::-1] if seen.viewer else SIDES
