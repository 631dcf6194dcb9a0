"""A roster's selections, taken one at a time, and what it says that they cost."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from armies.formats.battlescribe import ids
from armies.formats.battlescribe.parsing import Node
from armies.formats.list_file import Unreadable, quoted
from armies.rules.limits import MOST_UNITS

# Room for the most units, each with every option that a catalogue can have.
MOST_SELECTIONS = 30_000
# Knowing a name takes time. The largest catalogue has under half as many.
MOST_NAMES = 500
_DECIMAL = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")


@dataclass(frozen=True)
class Selection:
    """One of the `number` that a node stands for, with its share of what lies below the node."""

    node: Node
    own_points: float
    children: tuple["Selection", ...]

    @property
    def name(self) -> str:
        return self.node["name"].strip()

    @property
    def points(self) -> float:
        return self.own_points + sum(child.points for child in self.children)

    def below(self) -> Iterator["Selection"]:
        for child in self.children:
            yield child
            yield from child.below()


def check_size(roster: Node) -> None:
    if len({node["name"] for node in roster.below("selection")}) > MOST_NAMES:
        raise Unreadable("list.roster.too-many-names", most=MOST_NAMES)
    if sum(max(number_of(node), 1) for node in roster.below("selection")) > MOST_SELECTIONS:
        raise Unreadable("list.roster.too-many-selections", units=MOST_UNITS, most=MOST_SELECTIONS)


def selections_by_force(roster: Node) -> dict[Node, list[Selection]]:
    forces = list(roster.below("force"))
    # New Recruit once wrote each cost with all that is below it, so that the top ones make up the total.
    total = rounded(points_in(roster, "cost"))
    is_summed = total is not None and total == rounded(sum(map(_points_below, forces)))
    return {
        force: [selection for node in force.each("selection") for selection in _singly(node, is_summed)]
        for force in forces
    }


def _points_below(parent: Node) -> float:
    return sum(points_in(node, "cost") or 0 for node in parent.each("selection"))


def _singly(node: Node, is_summed: bool) -> list[Selection]:
    """The apps multiply numbers down the tree: three units with Bows have one selection of three Bows."""
    number, below = number_of(node), [_singly(child, is_summed) for child in node.each("selection")]
    shares: list[list[Selection]] = [[] for _ in range(number)]
    for copies in below if number else ():
        for at, child in enumerate(copies):
            shares[at % number].append(child)
    points = (points_in(node, "cost") or 0) - (_points_below(node) if is_summed else 0)
    return [Selection(node, points / number, tuple(share)) for share in shares]


def number_of(node: Node) -> int:
    if not (found := re.fullmatch(r"\+?([0-9]+)(?:\.0*)?", node["number"].strip() or "1")):
        raise Unreadable("list.roster.bad-number", node.line, name=quoted(node["name"]))
    return int(found[1].lstrip("0")[:9] or 0)


def is_points(cost: Node) -> bool:
    """A game may have other costs besides, such as command points."""
    is_named = re.fullmatch(r"(?i)p(?:oin)?ts?\.?", cost["name"].strip())
    return cost["typeId"] == ids.POINTS or bool(is_named)


def value_of(cost: Node) -> float | None:
    value = cost["value"].strip().replace(",", ".")
    return float(value) if _DECIMAL.fullmatch(value) else None


def points_in(node: Node, tag: str) -> float | None:
    return next((value_of(cost) for cost in node.each(tag) if is_points(cost)), None)


def rounded(points: float | None) -> float | None:
    """The apps add in floating point, and write 56 as 56.0. Where they give no cost, they give 0."""
    near = round(points or 0, 2)
    return (int(near) if near % 1 == 0 else near) or None
