"""The tables and caps of tables.toml, as typed values."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Literal

from pydantic import TypeAdapter

from core.text.messages import Message

NOTHING = Message("pregame.nothing")

Effect = Literal[
    "half-first",
    "all-first",
    "free-units",
    "hold-back",
    "defect",
    "re-rolls",
    "victims",
    "garrison",
    "delay",
    "go-first",
]


@dataclass(frozen=True)
class Row:
    up_to: int
    effect: Effect | None = None
    count: int = 0

    @property
    def text(self) -> Message:
        return Message(f"pregame.effect.{self.effect}", count=self.count) if self.effect else NOTHING


@dataclass(frozen=True)
class Area:
    id: str
    rows: tuple[Row, ...]

    @property
    def label(self) -> Message:
        return Message(f"pregame.area.{self.id}")

    def row(self, face: int) -> Row:
        return next(row for row in self.rows if face <= row.up_to)

    @property
    def labelled_rows(self) -> list[tuple[str, Row]]:
        """Each row with its faces, such as "3–5"."""
        lowest = [1, *(row.up_to + 1 for row in self.rows)]
        return [
            (f"{low}–{row.up_to}" if low < row.up_to else str(low), row)
            for low, row in zip(lowest, self.rows, strict=False)
        ]


@dataclass(frozen=True)
class PieceKind:
    id: str
    most: int
    hides: bool = False

    @property
    def noun(self) -> Message:
        """The kind's name as it stands in the middle of a sentence."""
        return Message(f"pregame.terrain.{self.id}")

    @property
    def label(self) -> Message:
        return Message("pregame.terrain-name", kind=self.noun)

    def several(self, count: int) -> Message:
        return Message(f"pregame.pieces.{self.id}", count=count)


@dataclass(frozen=True)
class Figures:
    koku_a_pip: int
    rich_koku_a_pip: dict[str, int]
    least_bid: int
    bid_step: int
    most_tables: int
    general_ratings: tuple[int, ...]
    least_pieces: int
    most_pieces: int
    fixed_kinds: tuple[str, ...]
    areas: dict[str, Area]
    pieces: dict[str, PieceKind]


def _load() -> Figures:
    data = tomllib.loads(resources.files(__package__).joinpath("tables.toml").read_text("utf-8"))
    areas = {id: {"id": id, "rows": rows} for id, rows in data["areas"].items()}
    pieces = {id: {"id": id} | kind for id, kind in data["pieces"].items()}
    return TypeAdapter(Figures).validate_python(data | {"areas": areas, "pieces": pieces})


FIGURES = _load()
AREAS = FIGURES.areas
PIECES = FIGURES.pieces  # Those that a player can select.
KINDS = PIECES | {id: PieceKind(id, most=0) for id in FIGURES.fixed_kinds}
