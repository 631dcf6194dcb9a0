"""A player's collection: lines of figures, each of one type of unit or of a kind that serves as several."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.stock import Pool, Stock
from core.engine.game import Refused
from core.text.messages import Message

MOST_OWNED, LARGEST_UNIT, MOST_LINES, MOST_BOXES = 999, 99, 1000, 24


@dataclass(frozen=True)
class Line:
    owned: int = 0
    # None until the player says, and then nothing is held to be unpainted.
    painted: int | None = None
    # Figures to a unit. With None, a kind has its usual size, and a type's line counts whole units.
    size: int | None = None

    @property
    def ready(self) -> int:
        return self.owned if self.painted is None else self.painted


@dataclass(frozen=True)
class Kind:
    """Figures as they are sold, which serve as any of several types."""

    name: str
    serves: tuple[str, ...]
    usual_size: int
    in_starter_box: int

    @property
    def key(self) -> str:
        """No type's id has a colon."""
        return f"kind:{self.name}"

    @property
    def label(self) -> Message:
        return Message(f"army.kind.{self.name}")


# Commanders limit no army: where there are too few, a figure from the ranks stands for a leader.
COMMANDERS = Kind("commanders", (), 1, 1)
MISSILE_TROOPS = (
    "ashigaru-teppo",
    "ashigaru-yumi",
    "ashigaru-teppo-skirmishers",
    "ashigaru-yumi-skirmishers",
)
KINDS = {
    kind.key: kind
    for kind in (
        COMMANDERS,
        Kind("horsemen", ("hatamoto-mounted", "mounted-samurai"), 6, 12),
        Kind("samurai", ("hatamoto-foot", "samurai-yari"), 10, 20),
        Kind("spearmen", ("ashigaru-yari",), 10, 40),
        Kind("missile-troops", MISSILE_TROOPS, 10, 40),
    )
}


@dataclass(frozen=True)
class Holdings:
    # By a kind's key or a type's id.
    lines: Mapping[str, Line] = field(default_factory=dict)
    # How many starter boxes have been added to the lines.
    boxes: int = 0

    @classmethod
    def of_units(cls, counts: Mapping[str, int]) -> Self:
        return cls({type: Line(count) for type, count in counts.items() if count})

    def __bool__(self) -> bool:
        return any(line.owned for line in self.lines.values())

    def __getitem__(self, key: str) -> Line:
        return self.lines.get(key, Line())

    def units_in(self, key: str) -> float:
        """Returns how many units a line makes by itself."""
        return self[key].owned / self.size_of(key)

    def size_of(self, key: str) -> int:
        return self[key].size or (KINDS[key].usual_size if key in KINDS else 1)

    def with_lines(self, changed: Mapping[str, Line]) -> "Holdings":
        lines = {key: _tidied(key, line) for key, line in {**self.lines, **changed}.items()}
        lines = {key: line for key, line in lines.items() if line != Line()}
        if len(lines) > max(MOST_LINES, len(self.lines)):
            raise Refused("army.collection.too-many-lines", most=MOST_LINES)
        # With none of a box's figures left, there is no box.
        return Holdings(lines, self.boxes if any(lines[key].owned for key in KINDS if key in lines) else 0)

    def with_boxes(self, boxes: int) -> "Holdings":
        """Adds starter boxes, unpainted, or takes them out, until there are that many."""
        changed = {}
        for key, kind in KINDS.items():
            line = self[key]
            owned = max(0, line.owned + (boxes - self.boxes) * kind.in_starter_box)
            if owned > MOST_OWNED or boxes > MOST_BOXES:
                raise Refused("army.collection.box-too-many", most=MOST_OWNED, boxes=MOST_BOXES)
            changed[key] = Line(owned, line.ready, line.size)
        return replace(self, boxes=boxes).with_lines(changed)

    def with_file(self, file: "Holdings") -> "Holdings":
        """The file's lines replace their like and the others stay, so a second import changes nothing."""
        boxes = file.boxes if file.lines.keys() & KINDS.keys() else self.boxes
        return replace(self, boxes=boxes).with_lines(file.lines)

    def joined(self, other: "Holdings") -> "Holdings":
        """Of two lines alike, keeps that which makes more units: they are the same figures, entered twice."""

        def fuller(key: str) -> Line:
            def weight(each: Holdings) -> tuple[float, int, int]:
                return each.units_in(key), each[key].size or 0, each[key].painted or 0

            return max(self, other, key=weight)[key]

        return Holdings(
            {key: fuller(key) for key in {**self.lines, **other.lines}}, max(self.boxes, other.boxes)
        )

    def stock(self, catalogue: Catalogue) -> Stock:
        return Stock(tuple(self.pools(catalogue).values()))

    def pools(self, catalogue: Catalogue) -> dict[str, Pool]:
        """Returns each pool by the key of its kind, or by its only type if no figures of a kind serve it."""
        pools, alone = {}, dict(catalogue.unit)
        for key, kind in KINDS.items():
            if self[key].owned and (entries := [alone.pop(id) for id in kind.serves if id in alone]):
                sizes = {entry.id: self._size_in(key, entry) for entry in entries}
                own = {id: self[id].owned * (1 if self[id].size else size) for id, size in sizes.items()}
                pools[key] = Pool(self[key].owned, sizes, own)
        return pools | {id: Pool(0, {id: self.size_of(id)}, {id: self[id].owned}) for id in alone}

    def _size_in(self, kind: str, entry: UnitType) -> int:
        """Skirmishers take half the figures, unless their own line gives a size."""
        size = self.size_of(kind)
        return self[entry.id].size or (-(-size // 2) if entry.type == "Skirmishers" else size)


def _tidied(key: str, line: Line) -> Line:
    """No more are painted than are owned, and one of a type to a unit is a whole unit."""
    painted = min(line.painted, line.owned) if line.owned and line.painted is not None else None
    return Line(line.owned, painted, None if line.size == 1 and key not in KINDS else line.size)
