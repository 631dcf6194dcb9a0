"""What is drawn over the land: cities, armies and their marches."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from django.utils.translation import gettext as _

from campaigns.drawing.coast import Points
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout, Place, Point, line_of, path_of
from campaigns.drawing.roads import along
from campaigns.rules.map import Map
from campaigns.rules.position import March, Position
from campaigns.rules.sieges import surrenders_in
from campaigns.rules.state import Record
from core.text.messages import Message, listed

BANNER = 26  # From one to the next.
ARROW_GAP = 19  # Between an arrow and the centre of a city.


@dataclass(frozen=True)
class Banner:
    crest: Crest
    size: int
    inside: bool
    at: str  # As "x y", from the city's centre.
    scale: float

    @property
    def words(self) -> Message:
        code = "campaign.mark.army-inside" if self.inside else "campaign.mark.army"
        return Message(code, clan=self.crest.clan, size=self.size)


@dataclass(frozen=True)
class Town:
    name: str
    place: Place
    owner: Crest | None
    capital_of: Crest | None
    kyoto: bool
    banners: list[Banner]
    besieged: bool
    battle: bool
    clock: int | None  # The fewest turns left on the capital's clock or Kyoto's.
    news: list[Message]
    lord: Crest | None = None  # Of its owner.
    in_revolt: bool = False
    raid: bool = False

    @property
    def words(self) -> str:
        held = f"{self.name}, {self.owner.clan}" if self.owner else _("%s, neutral") % self.name
        return ". ".join(map(str, [held, *(banner.words for banner in self.banners), *self.news]))


@dataclass(frozen=True)
class Arrow:
    kind: str
    colour: str
    path: str
    head: str  # A transform.
    words: Message


def towns(map: Map, layout: Layout, record: Record) -> list[Town]:
    """Each city with its marks. The record's serial is the last turn whose sieges its position shows."""
    crests, position, battles = crests_of(map.houses), record.position, record.battles
    capitals = {house.capital: side for side, house in enumerate(map.houses) if position.clans[side].in_play}
    found = []
    for name in map.neighbours:
        place = layout.places[name]
        owner, capital, siege = position.owners[name], capitals.get(name), position.siege_of(name)
        fought = [[crests[side].clan for side in battle.sides] for battle in battles if battle.city == name]
        news = [Message("campaign.mark.battle", first=first, second=second) for first, second in fought]
        raids = [[crests[side].clan for side in raid.sides] for raid in record.raids if raid.city == name]
        news += [Message("campaign.mark.raid", first=first, second=second) for first, second in raids]
        clocks = []
        if siege:
            news.append(Message("campaign.mark.siege", clan=crests[siege.besieger].clan, count=siege.turns))
            if name == map.kyoto and (holds := surrenders_in(siege.turns, record.serial)):
                clocks.append(holds)
                news.append(Message("campaign.mark.surrenders", count=holds))
            elif name == map.kyoto:
                news.append(Message("campaign.mark.winter-lifts"))
        if capital is not None and (left := position.clans[capital].capital_clock) is not None:
            clocks.append(left)
            news.append(Message("campaign.mark.capital", clan=crests[capital].clan, count=left))
        lord = None if owner is None else position.clans[owner].lord
        in_revolt = owner is not None and position.clans[owner].in_revolt
        if owner is not None and lord is not None:
            code = "campaign.mark.rebel" if in_revolt else "campaign.mark.vassal"
            news.append(Message(code, clan=crests[owner].clan, lord=crests[lord].clan))
        halted = (
            side for side in position.armies_in(name) if record.serial + 1 in position.clans[side].holds_in
        )
        news += [Message("campaign.mark.halted", clan=crests[side].clan) for side in halted]
        found.append(
            Town(
                name,
                place,
                None if owner is None else crests[owner],
                None if capital is None else crests[capital],
                name == map.kyoto,
                _banners(position, position.armies_in(name), place.camp, crests),
                siege is not None,
                bool(fought),
                min(clocks, default=None),
                news,
                None if lord is None else crests[lord],
                in_revolt,
                bool(raids),
            )
        )
    return found


def _banners(position: Position, sides: list[int], camp: Point, crests: tuple[Crest, ...]) -> list[Banner]:
    # The camp has room for two. More stand closer and smaller, and then in ranks.
    abreast = len(sides) if len(sides) <= 4 else math.ceil(math.sqrt(2 * len(sides)))
    size = 1 if abreast <= 2 else max(0.55, 2.5 / abreast)
    banners = []
    for n, side in enumerate(sides):
        rank, file = divmod(n, abreast)
        x = camp[0] + (file - (abreast - 1) / 2) * BANNER * size
        if abreast == 1 and camp[0]:
            x -= math.copysign(BANNER / 2, camp[0])
        y = camp[1] + rank * math.copysign(42 * size, camp[1] or -1)
        army, at = position.armies[side], f"{round(x)} {round(y)}"
        banners.append(Banner(crests[side], len(army.elements), army.inside, at, round(size, 2)))
    return banners


def arrows(map: Map, layout: Layout, marches: tuple[March, ...]) -> list[Arrow]:
    moves = [march for march in marches if march.origin != march.target]
    ends, found = [{march.origin, march.target} for march in moves], []
    for n, march in enumerate(moves):
        # Armies on one road march side by side.
        road = [m for m, each in enumerate(ends) if each == ends[n]]
        aside = (road.index(n) - (len(road) - 1) / 2) * 11 * (1 if march.origin < march.target else -1)
        found.append(arrow(map, layout, march, aside))
    return found


def arrow(map: Map, layout: Layout, march: March, aside: float = 0) -> Arrow:
    crest = crests_of(map.houses)[march.clan]
    words = Message(f"campaign.mark.{march.kind}", clan=crest.clan, origin=march.origin, target=march.target)
    return Arrow(march.kind, crest.colour, *_shaft_and_head(layout, march, aside), words)


@lru_cache(maxsize=1024)
def _shaft_and_head(layout: Layout, march: March, aside: float) -> tuple[str, str]:
    # An army goes into quarters in any city of its own, road or no road.
    ends = march.origin, march.target
    curve = layout.curves[ends] if ends in layout.curves else _arc(layout, *ends, 0.15)
    points = along(curve)
    way = (curve[3] - curve[0]) / math.dist(curve[3], curve[0])
    steps = np.concatenate([[0], np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()])
    end = steps[-1] - ARROW_GAP if march.kind != "checked" else max(steps[-1] / 2, ARROW_GAP + 20)
    # The shaft stops where the head begins.
    stops = [*np.linspace(ARROW_GAP, end - 13, 3 + int(end / 24)), end]
    points = np.column_stack([np.interp(stops, steps, axis) for axis in points.T])
    points += way[::-1] * (-aside, aside)
    (x, y), (across, down) = points[-2], points[-1] - points[-2]
    angle = math.degrees(math.atan2(down, across))
    return line_of(points[:-1]), f"translate({x:.0f} {y:.0f}) rotate({angle:.0f})"


def alliances(map: Map, layout: Layout, position: Position) -> list[dict[str, str]]:
    """A cord between the capitals of each two allies, knotted in the middle."""
    found = []
    for sides in position.alliances:
        one, other = (map.houses[side] for side in sides)
        path, knot = _cord(layout, one.capital, other.capital)
        words = _("%s are allies") % listed([one.name, other.name])
        found.append({"path": path, "knot": knot, "words": words})
    return found


@lru_cache(maxsize=256)
def _cord(layout: Layout, one: str, other: str) -> tuple[str, str]:
    """A cord's path, and the place on it that is furthest from any city."""
    curve = _arc(layout, one, other, 0.35)
    on_it = along(curve)[8:-8]
    cities = np.array([place.at for place in layout.places.values()])
    x, y = on_it[np.linalg.norm(on_it[:, None] - cities, axis=2).min(axis=1).argmax()]
    return path_of(curve), f"translate({x:.0f} {y:.0f})"


def _arc(layout: Layout, origin: str, target: str, bow: float) -> Points:
    start, end = (complex(*layout.places[city].at) for city in (origin, target))
    # It bows towards the middle of the map, so as to stay on it.
    bend = math.copysign(bow, ((complex(layout.width, layout.height) / 2 - start) / (end - start)).imag)
    curve = start + (end - start) * np.array([0, 0.3 + bend * 1j, 0.7 + bend * 1j, 1])
    return np.column_stack([curve.real, curve.imag])
