"""What a scenario is: its sides, its ground and its victory terms. A game freezes it whole (R125)."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from core.text.messages import Message
from pregame.rules.figures import FIGURES
from pregame.rules.shapes import ZONE_DEPTH, Ellipse, Point, River, Shape, Table, footprint, overlap, turned

# The table that a scenario's ground is measured on, and the smallest that it is scaled to.
DRAWN_ON, SMALLEST = Table(), Table(48, 36)

Side = Annotated[int, Field(ge=0, le=1)]
Positive = Annotated[int, Field(ge=1)]
Inches = Annotated[float, Field(ge=2, le=12)]


@dataclass(frozen=True)
class Role:
    """One side of a scenario."""

    name: str
    factions: Annotated[tuple[str, ...], Field(min_length=1)]
    # Its points, in proportion to the other side's.
    strength: Positive = 100
    zone: Annotated[int, Field(ge=ZONE_DEPTH, le=DRAWN_ON.depth // 2)] = ZONE_DEPTH
    moves_first: bool = False
    # For its ready army. The names go with the first of its factions.
    arm: Literal["horse", "guns"] | None = None
    house: str = ""
    general: str = ""
    leaders: tuple[str, ...] = ()


@dataclass(frozen=True)
class Feature:
    """A fixed piece: a river has a `course`, and any other a centre and a size."""

    kind: str
    name: str = ""
    at: Point | None = None
    size: tuple[Inches, Inches] | None = None
    angle: float = 0
    course: tuple[Point, ...] = ()

    def shape(self, table: Table) -> Shape:
        """R126: places stretch with the table, and pieces only shrink."""
        across, up = table.width / DRAWN_ON.width, table.depth / DRAWN_ON.depth

        def place(point: Point) -> Point:
            return (round(point[0] * across, 1), round(point[1] * up, 1))

        if not (self.at and self.size):
            return River(tuple(map(place, self.course)))
        width, height = (max(2, int(inches * min(across, up, 1))) for inches in self.size)
        return Ellipse(*place(self.at), width, height, self.angle)


@dataclass(frozen=True)
class Goal:
    """A way to score. Only the players can count what is on the "table"; the rest follows from the marks."""

    text: str
    counts: Literal["units", "clans", "leaders", "general", "turns", "table"]
    points: Annotated[int, Field(ge=0)] = 0
    side: Side | None = None  # None for both.
    most: Annotated[int, Field(ge=1, le=4)] = 1  # How many there are, on the table.
    wins_at: Positive | None = None


@dataclass(frozen=True)
class Scenario:
    id: str
    title: str
    summary: str
    year: int = 0
    history: str = ""
    sides: tuple[Role, ...] = ()
    ground: tuple[Feature, ...] = ()
    # The most that each player may add to the ground.
    pieces: Annotated[int, Field(ge=1, le=FIGURES.most_pieces)] = 1
    special: tuple[str, ...] = ()
    turns: Annotated[int, Field(ge=0)] = 0
    goals: tuple[Goal, ...] = ()
    # Whether side 0 here is the file's second side.
    swapped: bool = False

    @property
    def first(self) -> int | None:
        return next((side for side, role in enumerate(self.sides) if role.moves_first), None)

    def hosted_by(self, side: int) -> "Scenario":
        """The host is always side 0, so for the second side the ground is turned round."""
        if not side:
            return self
        goals = tuple(goal if goal.side is None else replace(goal, side=1 - goal.side) for goal in self.goals)
        return replace(self, sides=self.sides[::-1], goals=goals, swapped=not self.swapped)

    def zone_depths(self, table: Table) -> tuple[int, int]:
        near, far = (round(role.zone * table.depth / DRAWN_ON.depth) for role in self.sides)
        return near, far

    def shapes(self, table: Table) -> list[Shape]:
        return [turned(feature.shape(table), table, self.swapped) for feature in self.ground]

    def clash(self, table: Table) -> tuple[int, int] | None:
        """The numbers of two pieces that would overlap on this table. A ford is meant to lie on the river."""
        laid = enumerate(zip(self.ground, map(footprint, self.shapes(table)), strict=True), 1)
        for (first, (one, here)), (second, (other, there)) in combinations(laid, 2):
            if {one.kind, other.kind} != {"river", "ford"} and overlap(here, there):
                return first, second
        return None

    @property
    def explained(self) -> list[Message]:
        """The rules for those of its pieces that no other game has."""
        used = {feature.kind for feature in self.ground}
        return [Message(f"pregame.explained.{kind}") for kind in FIGURES.fixed_kinds if kind in used]
