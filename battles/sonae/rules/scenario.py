"""A battle before it begins: Sekigahara, or one of the players' own."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import ConfigDict, TypeAdapter, with_config

from battles.sonae.rules.state import BASES, ROW, Bases, Piece, Spot, Wavering
from core.engine.game import Refused
from pregame.rules.figures import PIECES
from pregame.rules.shapes import River, Table

MOST_SONAE = 12
MOST_BASES = 9
MOST_PIECES = 20
LONGEST_NAME = 60
QUALITIES = (3, 4)
WIDTHS = (24, 96)
DEPTHS = (24, 72)
PIECE_SIZES = (1, 36)
RIVER_POINTS = (2, 5)
LAST_TURN = 20
MOST_TURNS = 99


@dataclass(frozen=True)
class Lord:
    name: str
    samurai: int = 2
    ashigaru: int = 3
    arquebus: int = 2
    bow: int = 1
    quality: int = 3
    commander: bool = False
    spot: Spot | None = None  # None leaves it to the rules.

    @property
    def counts(self) -> tuple[int, ...]:
        return (self.samurai, self.ashigaru, self.arquebus, self.bow)

    @property
    def bases(self) -> Bases:
        return tuple(base for base, count in zip(BASES, self.counts, strict=True) for _ in range(count))


@dataclass(frozen=True)
class Army:
    name: str
    lords: tuple[Lord, ...]


@dataclass(frozen=True)
class Waverer:
    lord: Lord
    wavering: Wavering


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Scenario:
    title: str
    armies: tuple[Army, Army]
    table: Table = Table(48, 36)  # noqa: RUF009 (It is frozen.)
    terrain: tuple[Piece, ...] = ()
    last_turn: int = LAST_TURN
    waverer: Waverer | None = None
    story: str = ""


def read(text: str) -> Scenario:
    scenario = TypeAdapter(Scenario).validate_python(tomllib.loads(text))
    check(scenario)
    return scenario


@cache
def sekigahara() -> Scenario:
    return read(files(__package__).joinpath("sekigahara.toml").read_text("utf-8"))


def check(scenario: Scenario) -> None:
    _check_name(scenario.title, "The battle", "title")
    table = scenario.table
    if not (WIDTHS[0] <= table.width <= WIDTHS[1] and DEPTHS[0] <= table.depth <= DEPTHS[1]):
        sizes = f"{WIDTHS[0]}″ to {WIDTHS[1]}″ wide and {DEPTHS[0]}″ to {DEPTHS[1]}″ deep"
        raise Refused(f"The table must be {sizes}.", "table")
    if not 1 <= scenario.last_turn <= MOST_TURNS:
        raise Refused(f"Night must fall after 1 to {MOST_TURNS} turns.", "last_turn", "R79a")
    for seat, army in enumerate(scenario.armies):
        _check_army(army, seat)
    if scenario.armies[0].name.casefold() == scenario.armies[1].name.casefold():
        raise Refused("Give the two sides different names.", "army-1")
    if len(scenario.terrain) > MOST_PIECES:
        raise Refused(f"A table holds at most {MOST_PIECES} pieces of terrain.", "terrain")
    for piece in scenario.terrain:
        check_piece(piece, table)
    if scenario.waverer:
        _check_waverer(scenario.waverer, scenario)


def _check_name(name: str, whose: str, part: str) -> None:
    if not name.strip():
        raise Refused(f"{whose} needs a name.", part)
    if len(name) > LONGEST_NAME or any(each < " " or "\ud800" <= each <= "\udfff" for each in name):
        raise Refused(f"{whose} needs a name of one line, and at most {LONGEST_NAME} characters.", part)


def _check_army(army: Army, seat: int) -> None:
    part = f"army-{seat}"
    _check_name(army.name, "Each side", part)
    if not 1 <= len(army.lords) <= MOST_SONAE:
        raise Refused(f"{army.name} has {len(army.lords)} sonae, and needs 1 to {MOST_SONAE}.", part)
    names = Counter[str]()
    for index, lord in enumerate(army.lords):
        _check_lord(lord, f"lord-{seat}-{index}")
        names[lord.name.casefold()] += 1
        if names[lord.name.casefold()] > 1:
            raise Refused(f"{army.name} has two lords called {lord.name}.", f"lord-{seat}-{index}")
    if sum(lord.commander for lord in army.lords) != 1:
        raise Refused(f"{army.name} needs exactly one commander.", part, "R79")


def _check_lord(lord: Lord, part: str) -> None:
    _check_name(lord.name, "Each lord", part)
    if min(lord.counts) < 0:
        raise Refused(f"{lord.name} cannot have fewer than no bases of a kind.", part)
    if not ROW <= sum(lord.counts) <= MOST_BASES:
        raise Refused(
            f"A sonae has three to nine bases, and {lord.name} has {sum(lord.counts)}.", part, "R71"
        )
    if not lord.samurai:
        raise Refused(f"{lord.name} needs at least one samurai base.", part, "R71")
    if lord.quality not in QUALITIES:
        raise Refused(f"{lord.name}'s Quality must be 3+ or 4+.", part)


def check_piece(piece: Piece, table: Table) -> None:
    if piece.kind not in PIECES:
        raise Refused(f"Terrain is one of: {', '.join(each.name for each in PIECES.values())}.", "terrain")
    _check_name(piece.title, "Terrain", "terrain")
    shape = piece.shape
    if isinstance(shape, River) != (piece.kind == "river"):
        raise Refused("A river is a line, and all other terrain is an oval.", "terrain")
    if isinstance(shape, River):
        if not RIVER_POINTS[0] <= len(shape.points) <= RIVER_POINTS[1]:
            raise Refused("A river has two ends and up to three bends.", "terrain")
    elif not all(PIECE_SIZES[0] <= size <= PIECE_SIZES[1] for size in (shape.width, shape.height)):
        raise Refused(f"{piece.title} must be {PIECE_SIZES[0]}″ to {PIECE_SIZES[1]}″ across.", "terrain")
    elif not abs(shape.angle) <= 360:
        raise Refused(f"{piece.title} can be turned by up to 360 degrees.", "terrain")
    if not all(map(table.box.holds, shape.points if isinstance(shape, River) else (shape.centre,))):
        raise Refused(f"{piece.title} must be on the table.", "terrain")


def _check_waverer(waverer: Waverer, scenario: Scenario) -> None:
    _check_lord(waverer.lord, "waverer")
    wavering, table = waverer.wavering, scenario.table
    faces = wavering.joins[0] + wavering.joins[1]
    if len(set(faces)) < len(faces) or not all(1 <= face <= 6 for face in faces):
        raise Refused("Each face of a D6 wins a waverer for one side at most.", "waverer", "R80")
    if waverer.lord.commander or wavering.from_turn < 2 or not table.box.holds(wavering.near):
        raise Refused(
            "A waverer is no commander, and enters on the table in turn 2 or later.", "waverer", "R80"
        )
    # Each sonae denies his centre under 80 square inches, so this leaves him a spot however they stand.
    if (table.width - 4) * (table.depth - 4) <= 80 * sum(len(army.lords) for army in scenario.armies):
        raise Refused("The table is too crowded for a waverer to be sure of a place.", "waverer", "R80")
