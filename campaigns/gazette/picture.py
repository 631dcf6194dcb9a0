"""The map as a PNG, for link previews and Discord, which show no SVG.

Pillow's own font has only Latin letters, so a city in another script goes unnamed, and a clan is numbered.
"""

import io
import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageColor, ImageDraw, ImageFont

from campaigns.drawing import coast
from campaigns.drawing.coast import Points
from campaigns.drawing.layout import Layout
from campaigns.drawing.marks import Arrow, Town
from campaigns.drawing.roads import along
from campaigns.drawing.scene import Scene
from core.text.words import unaccented

WIDTH, TALLEST = 1400, 1100  # Of the map, in pixels, whatever its size.
HEAD, KEY_ROW, KEY_COLUMNS = 76, 44, 6
FINE = 2  # Pillow does not smooth shapes, so they are drawn larger and then reduced.
NAME_SIZE, SMALLEST_NAME = 21, 15
# As in base.css and map.css, but with a deeper sea, since it has no waves to tell it from a blue province.
PAPER, INK, ACCENT, SILK, GOLD = "#f5efe2", "#1f1b16", "#b8321a", "#fffcf5", "#e3b23c"
SEA, SHORE, LAND, ROAD, LANE = "#8db1b8", "#4d584f", "#f6eed8", "#6d573a", "#2f6078"

Box = tuple[float, float, float, float]


def png(scene: Scene, title: str, turn: str) -> bytes:
    drawn = MapPicture(scene).draw()
    rows = math.ceil(len(scene.clans) / KEY_COLUMNS)
    sheet = Image.new("RGB", (WIDTH, HEAD + drawn.height + rows * KEY_ROW + 16), PAPER)
    sheet.paste(drawn, (0, HEAD))
    pen = ImageDraw.Draw(sheet)
    pen.text((24, HEAD / 2), _fitted(title, 40, WIDTH - 420), INK, _font(40), "lm", stroke_width=0.6)
    pen.text((WIDTH - 24, HEAD / 2), _fitted(turn, 34, 350), ACCENT, _font(34), "rm", stroke_width=0.5)
    column, initials = (WIDTH - 24) // KEY_COLUMNS, _initials(scene)
    for n, crest in enumerate(scene.clans):
        x, y = 24 + n % KEY_COLUMNS * column, HEAD + drawn.height + 30 + n // KEY_COLUMNS * KEY_ROW
        pen.rectangle((x, y - 16, x + 38, y + 16), crest.colour)
        pen.text((x + 19, y), initials[crest.clan], SILK, _font(20), "mm", stroke_width=0.3)
        pen.text((x + 48, y), _fitted(crest.clan, 26, column - 56), INK, _font(26), "lm")
    sheet.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def latin(text: str) -> str:
    """As much of the text as the font can show."""
    kept = " ".join(re.sub(r"[^ -~]", " ", unaccented(text.replace("’", "'"))).split())
    return kept if re.search("[A-Za-z]", kept) else ""


class MapPicture:
    """Sizes are in the layout's units, as in the SVG."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.layout, self.initials = scene, scene.layout, _initials(scene)
        self.scale = FINE * min(WIDTH / self.layout.width, TALLEST / self.layout.height)
        self.size = FINE * WIDTH, FINE * round(self.layout.height * self.scale / FINE)
        self.corner = np.array([(self.size[0] - self.layout.width * self.scale) / 2, 0])
        self.image = Image.new("RGB", self.size, LAND)
        self.pen = ImageDraw.Draw(self.image)

    def draw(self) -> Image.Image:
        self.land()
        for one, other, curve in self.layout.bends:
            points = along(curve)
            if (one, other) in self.scene.map.sea_lanes:
                for start in range(0, len(points) - 1, 2):
                    self.line(points[start : start + 2], LANE, 2.2)
            else:
                self.line(points, ROAD, 2.4)
        for arrow in self.scene.arrows:
            self.arrow(arrow)
        for town in self.scene.towns:
            self.town(town)
        self.names()
        return self.image.reduce(FINE)

    def land(self) -> None:
        for town in self.scene.towns:
            if town.owner:
                tint = np.average([*map(ImageColor.getrgb, (LAND, town.owner.colour))], 0, (7, 3))
                self.pen.polygon(self.pixels(_points(town.place.province)), tuple(map(int, tint)), LAND)
        if not self.layout.tiles:
            return
        shores, sea = _shores(self.layout), Image.new("1", self.size, 1)
        for ring, is_lake in shores:
            ImageDraw.Draw(sea).polygon(self.pixels(ring), is_lake)
        self.image.paste(SEA, mask=sea)
        for ring, _ in shores:
            self.pen.line(self.pixels(ring), SHORE, FINE)

    def arrow(self, arrow: Arrow) -> None:
        shaft = _points(arrow.path)
        x, y, angle = _numbers(arrow.head)
        head = complex(x, y) + np.array([-3 - 10j, 14, -3 + 10j]) * np.exp(1j * math.radians(angle))
        self.line(shaft, SILK, 9)
        self.line(shaft, arrow.colour, 3 if arrow.kind in ("retreat", "quarters") else 6)
        self.pen.polygon(self.pixels(np.column_stack([head.real, head.imag])), arrow.colour, SILK)

    def town(self, town: Town) -> None:
        at = np.array(town.place.at, dtype=float)
        for banner in town.banners:
            middle = at + _numbers(banner.at)
            self.line(np.array([at, middle]), INK, 1.3)
            self.pen.rectangle(
                self.box(middle, 12 * banner.scale, 19 * banner.scale), banner.crest.colour, SILK
            )
            for words, down in (self.initials.get(banner.crest.clan, ""), -9), (str(banner.size), 8):
                self.write(middle + np.array([0, down * banner.scale]), words, 15 * banner.scale)
        if town.besieged:
            for start in range(0, 360, 30):
                self.pen.arc(self.box(at, 28, 28), start, start + 16, ACCENT, math.ceil(7 * self.scale))
        if town.capital_of:
            self.pen.rectangle(self.box(at, 18, 18), INK)
        if town.kyoto:
            self.pen.ellipse(self.box(at, 21, 21), GOLD, INK)
        if town.owner:
            self.pen.ellipse(self.box(at, 15, 15), town.owner.colour, SILK, FINE)
            self.write(at, self.initials.get(town.owner.clan, ""), 16)
        else:
            self.pen.ellipse(self.box(at, 11, 11), SILK, SHORE, 2 * FINE)
        if town.battle:
            at += (-19, -15)
            self.pen.ellipse(self.box(at, 12, 12), ACCENT, SILK, FINE)
            for blade in (6, 6), (6, -6):
                self.line(np.array([at - blade, at + blade]), SILK, 2.4)

    def names(self) -> None:
        """A large map has room for only some at a size that can be read, and the capitals come first."""
        font = _font(round(max(NAME_SIZE * self.scale, SMALLEST_NAME * FINE)))
        taken: list[Box] = []
        for town in sorted(self.scene.towns, key=lambda town: (not town.kyoto, not town.capital_of)):
            x, y = self.pixels(np.add([town.place.at], town.place.label_at))
            name = latin(town.place.label)
            box = self.pen.textbbox((x, y), name, font, "mm")
            if name and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                self.pen.text((x, y), name, LAND, font, "mm", stroke_width=2.5 * FINE)
                self.pen.text((x, y), name, INK, font, "mm", stroke_width=0.3 * FINE)

    def pixels(self, points: Points) -> list[float]:
        return list(map(float, (points * self.scale + self.corner).flat))

    def box(self, middle: Points, across: float, down: float) -> list[float]:
        return self.pixels(middle + np.array([[-across, -down], [across, down]]))

    def line(self, points: Points, colour: str, width: float) -> None:
        self.pen.line(self.pixels(points), colour, math.ceil(width * self.scale), "curve")

    def write(self, at: Points, words: str, size: float) -> None:
        x, y = self.pixels(at)
        self.pen.text((x, y), words, SILK, _font(math.ceil(size * self.scale)), "mm", stroke_width=0.5)


def _initials(scene: Scene) -> dict[str, str]:
    """Two letters for each clan, or its number, so that colour is not all that tells them apart."""
    letters = {house.name: latin(house.name)[:2] for house in scene.map.houses}
    shared = Counter(letters.values())
    letters |= {clan: two[0] + latin(clan)[2:3] for clan, two in letters.items() if two and shared[two] > 1}
    shared = Counter(letters.values())
    return {
        clan: two if two and shared[two] == 1 else str(n) for n, (clan, two) in enumerate(letters.items(), 1)
    }


@lru_cache(maxsize=8)
def _shores(layout: Layout) -> list[tuple[Points, bool]]:
    """Each coast near the map in the layout's units, and whether it is a lake's. The largest come first."""
    tile, transform = layout.tiles[0]
    x, y, _ = _numbers(transform)
    land = coast.land_of([tile for tile, _ in layout.tiles], detail=1 / layout.scale)
    land = shapely.transform(land, lambda at: (at - (tile.shift, 0)) * layout.scale + (x, y))
    reach = 2 * max(layout.width, layout.height)
    near = shapely.clip_by_rect(land, -reach, -20, layout.width + reach, layout.height + 20)
    islands = sorted(shapely.get_parts(near), key=lambda island: -island.area)
    return [
        (shapely.get_coordinates(ring), n > 0)
        for island in islands
        for n, ring in enumerate(shapely.get_rings(island))
    ]


def _numbers(svg: str) -> Points:
    return np.array(re.findall(r"-?[\d.]+", svg), dtype=float)


def _points(path: str) -> Points:
    """Reads back what `layout.line_of` wrote."""
    return _numbers(path).reshape(-1, 2).cumsum(axis=0)


def _overlap(one: Sequence[float], other: Sequence[float]) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _fitted(text: str, size: int, width: int) -> str:
    whole = text = latin(text)
    while _font(size).getlength(text) > width:
        text = text[:-1]
    return text if text == whole else f"{text[:-2]}..."


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
