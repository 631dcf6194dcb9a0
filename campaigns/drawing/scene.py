"""A map at one moment, for one viewer. Only `live` reads a secret, and only the viewer's own."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from django.utils.translation import gettext as _

from campaigns.drawing import marks
from campaigns.drawing.coast import Points
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout, Point, lay_out, path_of
from campaigns.rules.map import Map
from campaigns.rules.orders import marches_open
from campaigns.rules.position import March
from campaigns.rules.state import Board, Record, View
from campaigns.rules.supply import supply
from campaigns.rules.vassals import foreseen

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
            "vassal": any(town.lord and not town.in_revolt for town in self.towns),
            "revolt": any(town.in_revolt for town in self.towns),
            "raid": any(town.raid for town in self.towns),
            "clock": any(town.clock is not None for town in self.towns),
        }
        return {sign for sign, shown in found.items() if shown} | {arrow.kind for arrow in self.arrows}


def past(map: Map, record: Record, layout: Layout) -> Scene:
    """The position that a turn left, with its marches and battles."""
    position, battles = record.position, record.battles
    lent = (March(each.clan, each.origin, at.city, "contingent") for at in battles for each in at.contingents)
    return Scene(
        map,
        layout,
        marks.towns(map, layout, record),
        marks.arrows(map, layout, (*record.marches, *lent)),
        marks.alliances(map, layout, position),
        [crests_of(map.houses)[side] for side in position.in_play],
        layout.places[battles[0].city if battles else map.kyoto].at,
    )


def public(board: Board, layout: Layout | None = None) -> Scene:
    layout, record = layout or lay_out(board.map), Record(board.serial - 1, board.position)
    record = replace(record, raids=tuple(board.open_raids))
    if board.step in ("battles", "spoils"):
        so_far = replace(record, marches=board.marches, battles=tuple(board.open_battles))
        return past(board.map, so_far, layout)
    last_turn = replace(record, marches=board.last.marches if board.last else ())
    return replace(past(board.map, last_turn, layout), faint=True)


def live(seen: View, layout: Layout | None = None) -> Scene:
    """The public scene, with the viewer's supply line, order and choice of marches."""
    board, side = seen.board, seen.viewer
    scene = public(board, layout)
    if side is None:
        return scene
    army, layout = seen.clan.army, scene.layout
    if army is None:
        return replace(scene, focus=layout.places[board.capital(side)].at)
    line = supply(board.map, foreseen(seen), side)
    focus, span = _around(layout, army.city, board.map.neighbours[army.city])
    path = "".join(path_of(layout.curves[road]) for road in line.roads)
    scene = replace(scene, focus=focus, span=span, supply=path, sources=line.sources)
    if board.step != "orders":
        return scene
    open_to, target = marches_open(board, side), seen.secrets.order.march
    taps = {army.city: _("Hold at %s") % army.city} | {city: _("March on %s") % city for city in open_to}
    # The organiser may have moved the army since it was ordered, and then it holds.
    if target is None or target not in open_to:
        return replace(scene, taps=taps, chosen=army.city)
    order = marks.arrow(board.map, layout, March(side, army.city, target))
    return replace(scene, taps=taps, chosen=target, order=order)


@lru_cache(maxsize=256)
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
