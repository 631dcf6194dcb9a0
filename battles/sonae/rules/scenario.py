"""A battle before it begins: Sekigahara, or one of the players' own."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import ConfigDict, TypeAdapter, with_config

from battles.sonae.rules.state import BASES, ROW, Bases, Piece, Spot, Wavering
from core.engine.game import Refused
from core.text.messages import Message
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
    _check_name(scenario.title, "sonae.the-battle", "title")
    table = scenario.table
    if not (WIDTHS[0] <= table.width <= WIDTHS[1] and DEPTHS[0] <= table.depth <= DEPTHS[1]):
        raise Refused(
            "sonae.table-size",
            "table",
            narrowest=WIDTHS[0],
            widest=WIDTHS[1],
            shallowest=DEPTHS[0],
            deepest=DEPTHS[1],
        )
    if not 1 <= scenario.last_turn <= MOST_TURNS:
        raise Refused("sonae.last-turn", "last_turn", "R79a", most=MOST_TURNS)
    for side, army in enumerate(scenario.armies):
        _check_army(army, side)
    if scenario.armies[0].name.casefold() == scenario.armies[1].name.casefold():
        raise Refused("sonae.same-names", "army-1")
    if len(scenario.terrain) > MOST_PIECES:
        raise Refused("sonae.too-much-terrain", "terrain", most=MOST_PIECES)
    for piece in scenario.terrain:
        check_piece(piece, table)
    if scenario.waverer:
        _check_waverer(scenario.waverer, scenario)


def _check_name(name: str, what: str, part: str) -> None:
    if not name.strip():
        raise Refused("sonae.no-name", part, what=Message(what))
    if len(name) > LONGEST_NAME or any(each < " " or "\ud800" <= each <= "\udfff" for each in name):
        raise Refused("sonae.bad-name", part, what=Message(what), most=LONGEST_NAME)


def _check_army(army: Army, side: int) -> None:
    part = f"army-{side}"
    _check_name(army.name, "sonae.each-side", part)
    if not 1 <= len(army.lords) <= MOST_SONAE:
        raise Refused("sonae.army-size", part, army=army.name, sonae=len(army.lords), most=MOST_SONAE)
    names = Counter[str]()
    for index, lord in enumerate(army.lords):
        _check_lord(lord, f"lord-{side}-{index}")
        names[lord.name.casefold()] += 1
        if names[lord.name.casefold()] > 1:
            raise Refused("sonae.lord-twice", f"lord-{side}-{index}", army=army.name, lord=lord.name)
    if sum(lord.commander for lord in army.lords) != 1:
        raise Refused("sonae.one-commander", part, "R79", army=army.name)


def _check_lord(lord: Lord, part: str) -> None:
    _check_name(lord.name, "sonae.each-lord", part)
    if min(lord.counts) < 0:
        raise Refused("sonae.negative-bases", part, lord=lord.name)
    if not ROW <= sum(lord.counts) <= MOST_BASES:
        raise Refused("sonae.sonae-size", part, "R71", lord=lord.name, bases=sum(lord.counts))
    if not lord.samurai:
        raise Refused("sonae.needs-samurai", part, "R71", lord=lord.name)
    if lord.quality not in QUALITIES:
        raise Refused("sonae.bad-quality", part, lord=lord.name)


def check_piece(piece: Piece, table: Table) -> None:
    if piece.kind not in PIECES:
        raise Refused("sonae.no-such-terrain", "terrain", kinds=tuple(each.label for each in PIECES.values()))
    if piece.name:
        _check_name(piece.name, "sonae.a-piece", "terrain")
    shape = piece.shape
    if isinstance(shape, River) != (piece.kind == "river"):
        raise Refused("sonae.wrong-shape", "terrain")
    if isinstance(shape, River):
        if not RIVER_POINTS[0] <= len(shape.points) <= RIVER_POINTS[1]:
            raise Refused("sonae.river-points", "terrain")
    elif not all(PIECE_SIZES[0] <= size <= PIECE_SIZES[1] for size in (shape.width, shape.height)):
        raise Refused(
            "sonae.piece-size", "terrain", piece=piece.title, least=PIECE_SIZES[0], most=PIECE_SIZES[1]
        )
    elif not abs(shape.angle) <= 360:
        raise Refused("sonae.piece-angle", "terrain", piece=piece.title)
    if not all(map(table.box.holds, shape.points if isinstance(shape, River) else (shape.centre,))):
        raise Refused("sonae.piece-off-table", "terrain", piece=piece.title)


def _check_waverer(waverer: Waverer, scenario: Scenario) -> None:
    _check_lord(waverer.lord, "waverer")
    wavering, table = waverer.wavering, scenario.table
    faces = wavering.joins[0] + wavering.joins[1]
    if len(set(faces)) < len(faces) or not all(1 <= face <= 6 for face in faces):
        raise Refused("sonae.waverer-faces", "waverer", "R80")
    if waverer.lord.commander or wavering.from_turn < 2 or not table.box.holds(wavering.near):
        raise Refused("sonae.waverer-terms", "waverer", "R80")
    # Each sonae denies his centre under 80 square inches, so this leaves him a spot however they stand.
    if (table.width - 4) * (table.depth - 4) <= 80 * sum(len(army.lords) for army in scenario.armies):
        raise Refused("sonae.waverer-room", "waverer", "R80")
