"""Draws a wargames table, to stand for a photo of one."""

import io
import math
import random
from collections.abc import Callable
from functools import partial

from PIL import Image, ImageDraw

# Drawn at twice its size, since Pillow does not smooth edges.
WIDTH, HEIGHT, HORIZON = 1920, 1280, 430
# The sky, the hills, the cloth and the leaves.
SEASONS = (
    ("#d9e6ea", "#9db4b4", "#86a05a", "#eab8c4"),
    ("#e8e9d5", "#8aa59a", "#6f924d", "#35633b"),
    ("#f1dcc0", "#b09c94", "#a29a55", "#c2502a"),
)
INK, PAPER = "#26211c", "#fbf6e9"

Pen = ImageDraw.ImageDraw


def draw_table(colours: tuple[str, str], season: int, rng: random.Random) -> bytes:
    """Two armies under banners of these colours, as a JPEG."""
    sky, hills, cloth, leaves = SEASONS[season]
    image = Image.new("RGB", (WIDTH, HEIGHT), sky)
    pen = ImageDraw.Draw(image, "RGBA")
    _disc(pen, rng.uniform(200, WIDTH - 200), 170, 80, "#c8452a")
    for top, colour in (170, hills + "90"), (290, hills), (HORIZON - 40, cloth):
        phase = rng.uniform(0, 7)
        rise = (HORIZON - top) / 4
        ridge = [
            (x, top + rise * (1 + math.sin(x / 260 + phase) + math.sin(x / 97 + phase) / 3))
            for x in range(0, WIDTH + 1, 16)
        ]
        pen.polygon([*ridge, (WIDTH, HEIGHT), (0, HEIGHT)], colour)
    _way(pen, rng.choice(("#79a7bd", "#c9b485")), rng.uniform(0, 7))
    # Each by how near it stands, so that the far ones can be drawn first.
    pieces: list[tuple[float, Callable[[], None]]] = []
    for _ in range(16):
        x, y = rng.uniform(0, WIDTH), rng.uniform(HORIZON, HORIZON + 70)
        pieces.append((y, partial(_tree, pen, x, y, leaves)))
    for facing, colour in zip((1, -1), colours, strict=True):
        for y in 640, 850, 1140:
            gap = rng.uniform(150, 260)
            for line in range(rng.randint(1, 3)):
                x = WIDTH / 2 - facing * (gap + line * 250) * _scale(y)
                stand = partial(_stand, pen, x, y + rng.uniform(-25, 25), facing, colour, rng.random() < 0.3)
                pieces.append((y, stand))
    for _, draw in sorted(pieces, key=lambda piece: piece[0]):
        draw()
    image.reduce(2).save(written := io.BytesIO(), "JPEG", quality=90)
    return written.getvalue()


def _scale(y: float) -> float:
    return (y - 100) / 800


def _disc(pen: Pen, x: float, y: float, radius: float, colour: str) -> None:
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


def _way(pen: Pen, colour: str, phase: float) -> None:
    """A river or a road between the armies."""
    middle = [(WIDTH / 2 + 50 * math.sin(y / 130 + phase), y) for y in range(HORIZON - 10, HEIGHT + 20, 10)]
    left, right = ([(x + way * (y - HORIZON + 30) / 9, y) for x, y in middle] for way in (-1, 1))
    pen.polygon([*left, *reversed(right)], colour)


def _tree(pen: Pen, x: float, y: float, leaves: str) -> None:
    pen.line((x, y, x, y - 60), "#4a3727", 9)
    for across, up, radius in (-26, 62, 28), (26, 66, 28), (0, 92, 34):
        _disc(pen, x + across, y - up + 4, radius, "#00000030")
        _disc(pen, x + across, y - up, radius, leaves)


def _stand(pen: Pen, x: float, y: float, facing: int, colour: str, mounted: bool) -> None:
    """One element: a base with a rank of figures, which runs away from the eye."""
    size = _scale(y)
    base = [(x + a * facing * size, y + b * size) for a, b in ((-30, -85), (95, -85), (35, 25), (-105, 25))]
    pen.polygon([(a, b + 9 * size) for a, b in base], "#3d2e1f")
    pen.polygon(base, "#7a6a3e")
    count = 3 if mounted else 4
    for place in range(count):
        along = place / (count - 1)
        _figure(
            pen, x + facing * size * (30 - 62 * along), y + size * (80 * along - 68), facing, colour, mounted
        )


def _figure(pen: Pen, x: float, y: float, facing: int, colour: str, mounted: bool) -> None:
    size = _scale(y)

    def at(*points: tuple[float, float], up: float = 0) -> list[tuple[float, float]]:
        return [(x + across * facing * size, y - (height + up) * size) for across, height in points]

    thin, thick, up = round(3 * size), round(8 * size), 30 * mounted
    if mounted:
        for leg in -34, -22, 20, 32:
            pen.line(at((leg, 0), (leg * 0.85, 40)), "#3f2a1a", thick)
        horse = (-40, 34), (-42, 58), (22, 60), (40, 88), (62, 68), (56, 62), (44, 68), (34, 34)
        pen.polygon(at(*horse), "#6b4426", "#3f2a1a")
    else:
        pen.line(at((-11, 0), (0, 38), (13, 0)), INK, thick)
    pen.line(at((-13, 45), (-13, 150), up=up), INK, thin)
    pen.polygon(at((-14, 148), (-42, 148), (-42, 88), (-14, 88), up=up), colour, PAPER)
    _disc(pen, *at((-28, 128), up=up)[0], 8 * size, PAPER)
    pen.polygon(at((-16, 26), (-11, 68), (11, 68), (16, 26), up=up), colour, INK, thin)
    _disc(pen, *at((2, 76), up=up)[0], 9 * size, "#e3b98f")
    pen.polygon(at((-18, 78), (1, 95), (21, 78), up=up), INK)
    pen.line(at((-20, 34), (88, 96), up=up), "#4a3727", thin)
    pen.line(at((88, 96), (104, 105), up=up), PAPER, thin + 1)
