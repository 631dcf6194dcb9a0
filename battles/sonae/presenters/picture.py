"""The table as one player sees it, an inch to a unit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from battles.sonae.presenters.axes import Axes, Pose
from battles.sonae.presenters.prospects import Prospect
from battles.sonae.rules import ground
from battles.sonae.rules.attacks import Attack
from battles.sonae.rules.state import DEPLOYMENT, SIZE, Board, Piece, Sonae, Wavering
from pregame.presenters.picture import RINGS, Drawn
from pregame.rules.shapes import Ellipse, Point

FRAME = 1
CAPTION = 4.8  # Half the length of a long name.
LINE = 1.8  # From one caption to the next below it.
CLOSEST = 24  # The least width that a zoom shows.
ROOM = 3.5  # What a zoom leaves round the centres that it must show.


@dataclass(frozen=True)
class Token:
    sonae: Sonae
    pose: Pose
    label: Point  # From its centre.
    why_not: str  # What keeps the acting sonae from attacking it.


@dataclass(frozen=True)
class Aim:
    attack: Attack
    at: Point
    label: Point  # Where its odds are written.


@dataclass(frozen=True)
class Overlay:
    """Where a sonae can go and whom it can attack, and the part of the table that holds it all.

    That part takes in the nearest enemy, for a move is judged by where it leaves the two.
    """

    sonae: Sonae
    pose: Pose
    reach: list[Point]
    aims: list[Aim]
    window: str


class Picture:
    def __init__(self, board: Board, axes: Axes, prospects: Sequence[Prospect]) -> None:
        self.board, self.axes, self.prospects = board, axes, prospects
        self.width, self.depth, self.zone = board.table.width, board.table.depth, DEPLOYMENT
        self.whole = f"{-FRAME} {-FRAME} {self.width + 2 * FRAME} {self.depth + 2 * FRAME}"
        self.across = range(6, self.width, 6)
        self.up = [(mark, self.depth - mark) for mark in range(6, self.depth, 6)]

    @property
    def pieces(self) -> list[tuple[Drawn, str, Point]]:
        """Each piece of terrain with its name, and the point at which that is written."""
        drawn = [self._drawn(number, piece) for number, piece in enumerate(self.board.terrain)]
        titles = terrain_titles(self.board)
        return [(piece, titles[piece.number], self._caption(piece.centre)) for piece in drawn]

    @property
    def tokens(self) -> list[Token]:
        return [self._token(each, self.axes.pose(each.spot)) for each in self.board.sonae if each.spot]

    @property
    def overlays(self) -> list[Overlay]:
        return [self._overlay(p, self.axes.pose(p.sonae.spot)) for p in self.prospects if p.sonae.spot]

    def waiting_place(self, wavering: Wavering) -> Point:
        x, y = self._caption(self.axes.drawn(wavering.near))
        return x, y + LINE

    def _caption(self, centre: Point) -> Point:
        """Places a caption inside the frame, and clear of where the armies start."""
        x, y = centre
        aside = 0 if abs(y - self.depth / 2) < self.depth / 4 else math.copysign(CAPTION, self.depth / 2 - y)
        return (min(max(x, CAPTION), self.width - CAPTION), round(y + aside, 2))

    def _drawn(self, number: int, piece: Piece) -> Drawn:
        shape = piece.shape
        if isinstance(shape, Ellipse):
            rings = tuple((s, shape.width * s / 2, shape.height * s / 2) for s in RINGS.get(piece.kind, (1,)))
            return Drawn(piece.kind, number, self.axes.drawn(shape.centre), -shape.angle, rings)
        course = tuple(map(self.axes.drawn, shape.points))
        middle = shapely.LineString(course).interpolate(0.5, normalized=True)
        return Drawn(piece.kind, number, (round(middle.x, 2), round(middle.y, 2)), course=course)

    def _token(self, sonae: Sonae, pose: Pose) -> Token:
        """The name stands on the side of the army's own edge, away from the fighting."""
        turn = math.radians(pose.bearing)
        clear = SIZE / 2 * (abs(math.sin(turn)) + abs(math.cos(turn))) + 0.7
        y = pose.y + (clear if sonae.side == self.axes.near else -clear)
        x = min(max(pose.x, 3), self.width - 3)
        label = (round(x - pose.x, 2), round(min(max(y, 0), self.depth) - pose.y, 2))
        foes = [each for each in self.prospects if self.board.step == "act" and each.sonae.side != sonae.side]
        return Token(sonae, pose, label, foes[0].why_not(sonae) if foes else "")

    def _overlay(self, prospect: Prospect, pose: Pose) -> Overlay:
        reach = [self.axes.drawn(point) for point in ground.reach(self.board, prospect.sonae)]
        best = {each.target: each for each in reversed(prospect.openings)}
        here = (pose.x, pose.y)
        enemies = {e.id: self.axes.drawn(e.spot.centre) for e in self.board.enemies(prospect.sonae) if e.spot}
        aims = [_aim(attack, here, enemies[target]) for target, attack in best.items()]
        nearest = sorted(enemies.values(), key=lambda enemy: math.dist(here, enemy))[:1]
        window = self._window([here, *reach, *nearest, *(aim.at for aim in aims)])
        return Overlay(prospect.sonae, pose, reach, aims, window)

    def _window(self, points: Sequence[Point]) -> str:
        """Returns a viewBox, of the table's own proportions, that holds the points."""
        xs, ys = zip(*points, strict=True)
        full = (self.width + 2 * FRAME, self.depth + 2 * FRAME)
        wanted = (max(max(xs) - min(xs) + 2 * ROOM, CLOSEST), max(ys) - min(ys) + 2 * ROOM)
        share = min(1, max(wanted[0] / full[0], wanted[1] / full[1]))
        size = [length * share for length in full]
        corner = [
            min(max((min(along) + max(along) - length) / 2, -FRAME), most - FRAME - length)
            for along, length, most in zip((xs, ys), size, full, strict=True)
        ]
        return " ".join(f"{value:.2f}" for value in (*corner, *size))


def _aim(attack: Attack, start: Point, at: Point) -> Aim:
    """The odds stand on the line, just short of the target."""
    back = min(0.5, ROOM / math.dist(start, at))
    x, y = (round(end + (begin - end) * back, 2) for begin, end in zip(start, at, strict=True))
    return Aim(attack, at, (x, y))


def terrain_titles(board: Board) -> list[str]:
    """Names each piece of terrain, with a number where two are alike."""
    titles = [str(piece.title) for piece in board.terrain]
    return [f"{t} {titles[: n + 1].count(t)}" if titles.count(t) > 1 else t for n, t in enumerate(titles)]
