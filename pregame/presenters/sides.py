"""Each player's army and bids, as the pregame has left them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from armies.rules.army import Unit, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.profiles import Profile, profile_of
from pregame.rules.allocation import winner_of
from pregame.rules.figures import AREAS, Area
from pregame.rules.state import ORDER, SIDES, Board, Force, View

OF_THE_TROOPS = (
    "army",
    "points",
    "general_rating",
    "free_units",
    "delayed_clan",
    "ninja_victims",
    "held_back",
    "on_paper",
)


@dataclass(frozen=True)
class Line:
    count: int
    name: str
    profile: Profile
    marks: tuple[str, ...]


@dataclass(frozen=True)
class Command:
    title: str
    leader: str
    rating: int
    marks: tuple[str, ...]
    lines: list[Line]


@dataclass(frozen=True)
class Forces:
    """All that an army's table shows. Its side has only what bears on the troops."""

    player: str
    faction: str | None
    side: Force
    catalogue: Catalogue

    @property
    def commands(self) -> list[Command]:
        return _commands(self.catalogue, self.side)


@dataclass(frozen=True)
class Roster:
    seat: int
    player: str
    own: bool
    limit: int
    awaited: bool
    side: Force
    faction: str | None  # None until both lists are in.
    catalogue: Catalogue

    @property
    def forces(self) -> Forces:
        troops = Force(**{name: getattr(self.side, name) for name in OF_THE_TROOPS})
        return Forces(self.player, self.faction, troops, self.catalogue)


@dataclass(frozen=True)
class Contest:
    area: Area
    bids: list[tuple[int, bool]]  # For each roster in turn: the koku, and whether they won.
    winner: str | None
    face: int | None
    outcome: str


def rosters(seen: View, names: Sequence[str]) -> list[Roster]:
    """The viewer's own comes first."""
    board, mustered = seen.board, seen.board.step != "muster"
    return [
        Roster(
            seat=seat,
            player=names[seat],
            own=seat == seen.viewer,
            limit=board.terms.limits[seat],
            awaited=seat in board.awaited,
            side=board.sides[seat],
            faction=faction_name(board.sides[seat].army, board.catalogue) if mustered else None,
            catalogue=board.catalogue,
        )
        for seat in _own_first(seen)
    ]


def contests(seen: View, names: Sequence[str]) -> list[Contest]:
    """The areas that anyone bid on, once the bids are revealed."""
    found = []
    for id, area in AREAS.items():
        winner = winner_of(seen.board, id)
        bids = [((seen.board.sides[seat].bids or {}).get(id, 0), seat == winner) for seat in _own_first(seen)]
        if winner is not None:
            face = seen.board.sides[winner].tables.get(id)
            outcome = str(area.row(face).text) if face else _unrolled(seen.board, winner, id)
            found.append(Contest(area, bids, names[winner], face, outcome))
        elif any(koku for koku, _ in bids):
            found.append(Contest(area, bids, None, None, "A tie, so nobody wins it"))
    return found


def _unrolled(board: Board, winner: int, area: str) -> str:
    if area == "terrain" and "bid-goes-first" in board.terms.house_rules:
        return "may go first, with no roll"
    waiting = area in board.sides[winner].to_roll and ORDER.index(board.step) <= ORDER.index("tables")
    return "yet to roll" if waiting else "lapsed"


def _own_first(seen: View) -> Sequence[int]:
    return SIDES[::-1] if seen.viewer else SIDES


def _commands(catalogue: Catalogue, side: Force) -> list[Command]:
    general = side.army.general
    commands = [
        Command("So-Taisho", general.name, side.general_rating, (), _lines(catalogue, side, general.units))
    ]
    for clan in side.army.clans:
        marks = _marks(
            {
                "ninja: -1 rating": clan.id in side.ninja_victims,
                "delayed": clan.id == side.delayed_clan,
                "held back": side.on_paper and clan.id in side.held_back,
            }
        )
        commands.append(Command("Clan", clan.leader, clan.rating, marks, _lines(catalogue, side, clan.units)))
    return commands


def _lines(catalogue: Catalogue, side: Force, units: tuple[Unit, ...]) -> list[Line]:
    alike = Counter(
        (
            unit.name,
            profile_of(unit, side.army, catalogue),
            _marks({"free": unit.id in side.free_units, "held back": unit.id in side.held_back}),
        )
        for unit in units
    )
    return [Line(count, *line) for line, count in alike.items()]


def _marks(marks: dict[str, bool]) -> tuple[str, ...]:
    return tuple(mark for mark, applies in marks.items() if applies)
