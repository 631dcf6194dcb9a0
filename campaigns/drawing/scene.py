"""A map at one moment, for one viewer. Only `live` reads a secret, and only the viewer's own."""

from dataclasses import dataclass, field, fields, replace

import numpy as np

# In Python 3.11 functools' own has one lock for all instances, so every map would wait for the slowest.
from django.utils.functional import cached_property

from campaigns.drawing import marks
from campaigns.drawing.coast import Points
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout, Point, lay_out, path_of
from campaigns.rules.map import Map
from campaigns.rules.orders import marches_open
from campaigns.rules.position import March, Position
from campaigns.rules.state import Battle, Board, Record, View
from campaigns.rules.supply import supply
from core.engine.game import digest

LEAN = 80
SMALL_MAP = 8  # Cities. With fewer they lie further apart.
# From the middle of a phone's window: at the usual scale, and at the smallest that a map opens at.
IN_SIGHT, FURTHEST_LEAN = 155, 330
BORDER = 34


@dataclass(frozen=True)
class Scene:
    map: Map
    layout: Layout
    towns: list[marks.Town]
    arrows: list[marks.Arrow]
    alliances: list[dict[str, str]]
    clans: list[Crest]
    focus: Point  # What a small screen opens on.
    span: Point = (0, 0)  # How much around that must be in view.
    faint: bool = False  # The arrows are last turn's.
    order: marks.Arrow | None = None
    supply: str = ""  # A path.
    sources: tuple[str, ...] = ()
    taps: dict[str, str] = field(default_factory=dict)  # Each city that takes an order, and its words.
    chosen: str | None = None

    @property
    def shows(self) -> set[str]:
        """What the key has to explain."""
        found = {
            "army": any(town.banners for town in self.towns),
            "inside": any(banner.inside for town in self.towns for banner in town.banners),
            "siege": any(town.besieged for town in self.towns),
            "battle": any(town.battle for town in self.towns),
            "clock": any(town.clock is not None for town in self.towns),
        }
        return {sign for sign, shown in found.items() if shown} | {arrow.kind for arrow in self.arrows}


@dataclass(frozen=True)
class Sight:
    """All that a scene depends on. Most of a turn's moves leave it as it was."""

    map: Map
    layout: Layout
    serial: int  # The last turn that has ended.
    position: Position
    marches: tuple[March, ...]
    battles: tuple[Battle, ...]
    faint: bool = False
    seat: int | None = None
    # While orders are taken: the cities that the army may march on, and the one that it is to.
    open_to: tuple[str, ...] | None = None
    target: str | None = None

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.map.fingerprint, [getattr(self, each.name) for each in fields(self)[2:]])

    @cached_property
    def scene(self) -> Scene:
        map, position, layout = self.map, self.position, self.layout
        scene = Scene(
            map,
            layout,
            marks.towns(map, layout, position, self.battles, self.serial),
            marks.arrows(map, layout, self.marches),
            marks.alliances(map, layout, position),
            [crests_of(map.houses)[seat] for seat in position.in_play],
            layout.places[self.battles[0].city if self.battles else map.kyoto].at,
            faint=self.faint,
        )
        return scene if self.seat is None else self._own(scene, self.seat)

    def _own(self, scene: Scene, seat: int) -> Scene:
        army, layout = self.position.clans[seat].army, scene.layout
        if army is None:
            return replace(scene, focus=layout.places[self.map.houses[seat].capital].at)
        line = supply(self.map, self.position, seat)
        focus, span = _around(layout, army.city, self.map.neighbours[army.city])
        scene = replace(
            scene,
            focus=focus,
            span=span,
            supply="".join(path_of(layout.curves[road]) for road in line.roads),
            sources=line.sources,
        )
        if self.open_to is None:
            return scene
        taps = {army.city: f"Hold at {army.city}"} | {city: f"March on {city}" for city in self.open_to}
        # The organiser may have moved the army since it was ordered, and then it holds.
        if self.target is None or self.target not in taps or self.target == army.city:
            return replace(scene, taps=taps, chosen=army.city)
        order = marks.arrow(self.map, layout, March(seat, army.city, self.target))
        return replace(scene, taps=taps, chosen=self.target, order=order)


def past(map: Map, record: Record, layout: Layout) -> Scene:
    return Sight(map, layout, record.serial, record.position, record.marches, record.battles).scene


def public(board: Board, layout: Layout | None = None) -> Scene:
    return _public(board, layout).scene


def live(seen: View, layout: Layout | None = None) -> Sight:
    board, seat = seen.board, seen.viewer
    sight = replace(_public(board, layout), seat=seat)
    if seat is None or board.step != "orders" or not board.position.clans[seat].army:
        return sight
    return replace(sight, open_to=tuple(marches_open(board, seat)), target=seen.secrets.order.march)


def _public(board: Board, layout: Layout | None) -> Sight:
    sight = Sight(board.map, layout or lay_out(board.map), board.serial - 1, board.position, (), ())
    if board.step in ("battles", "spoils"):
        return replace(sight, marches=board.marches, battles=tuple(board.open_battles))
    return replace(sight, marches=board.last.marches if board.last else (), faint=True)


def _around(layout: Layout, city: str, neighbours: tuple[str, ...]) -> tuple[Point, Point]:
    """Where to open, and how much to show: all that the army can reach, or on a large map the nearest."""
    points = np.array([layout.places[each].at for each in (city, *neighbours)])
    # The city, drawn a little towards its neighbours so that more of them are in sight.
    middle = _middle(points).clip(points[0] - LEAN, points[0] + LEAN)
    if len(layout.places) > SMALL_MAP:
        points = points[[0, 1 + abs(points[1:] - middle).max(axis=1).argmin()]]
    if abs(points - middle).max() > IN_SIGHT:
        middle = _middle(points).clip(points[0] - FURTHEST_LEAN, points[0] + FURTHEST_LEAN)
    (x, y), (width, height) = middle, 2 * (abs(points - middle).max(axis=0) + BORDER)
    return (int(x), int(y)), (int(width), int(height))


def _middle(points: Points) -> Points:
    return np.asarray((points.min(axis=0) + points.max(axis=0)) // 2)
