"""Checks terrain, as `simulate --json` prints it, with plain arithmetic and no code of the product's."""

import itertools
import math

# The outline is sampled, so distances are good to about this many inches.
NEAR = 0.01


def check_terrain(table, terrain, ground=()):
    standing = [piece["final"] for piece in ground]
    for piece in terrain:
        placed, final, reply = piece["placed"], piece["final"], piece["reply"]
        if placed is None:
            assert final is None and reply is None
            continue
        assert ("points" in placed) == (piece["kind"] == "river")
        _check_zone(table, piece)
        if final is None:
            assert reply == 6
        else:
            assert _moved(placed, final) <= {1: 0, 2: 0, 3: 6, 4: 6, 5: 12, 6: 0}[reply] + 1e-6
        for shape in filter(None, (placed, final)):
            _check_on_table(table, shape)
            assert not any(overlapping(shape, other) for other in standing)
        standing += [final] if final else []


def overlapping(one, other):
    if "points" in one:
        one, other = other, one
    if "points" in other:
        return any(
            _to_segment(point, *segment) < 1.5 - NEAR
            for point in _outline(one)
            for segment in itertools.pairwise(other["points"])
        )
    if math.dist(_centre(one), _centre(other)) > 12:
        return False
    return any(
        _inside(point, outer)
        for inner, outer in ((one, other), (other, one))
        for point in (_centre(inner), *_outline(inner))
    )


def _check_on_table(table, shape):
    if "points" in shape:
        points = shape["points"]
        assert 2 <= len(points) <= 5
        assert min(_gaps(table, points)) >= -1e-6
        source, mouth = (_gaps(table, [end]) for end in (points[0], points[-1]))
        assert source.index(0) != mouth.index(0)
    else:
        assert 2 <= shape["width"] <= 12 and 2 <= shape["height"] <= 12
        assert min(_gaps(table, _outline(shape))) >= -1e-6


def _check_zone(table, piece):
    shape, roll, depth = piece["placed"], piece["roll"], table[1]
    side = piece["owner"] if roll in (1, 3, 5) else 1 - piece["owner"]

    def in_half(point):
        return (depth - point[1] if side else point[1]) <= depth / 2 + NEAR

    def fits(points, centre):
        *long_edges, left, right = gaps = _gaps(table, points)
        if roll in (1, 4):
            return long_edges[side] < NEAR
        return in_half(centre) and (min(left, right) < NEAR if roll in (2, 5) else min(gaps) > 8 - NEAR)

    if "points" not in shape:
        assert fits(_outline(shape), _centre(shape))
    elif roll in (3, 6):
        assert any(fits([point], point) for point in _along(shape["points"]))
    else:
        assert any(fits([end], end) for end in (shape["points"][0], shape["points"][-1]))


def _moved(before, after):
    if "points" in before:
        return max(itertools.starmap(math.dist, zip(before["points"], after["points"], strict=True)))
    assert (before["width"], before["height"]) == (after["width"], after["height"])
    return math.dist(_centre(before), _centre(after))


def _gaps(table, points):
    """To side 0's long edge, side 1's, and the two sides."""
    xs, ys = zip(*points, strict=True)
    return [min(ys), table[1] - max(ys), min(xs), table[0] - max(xs)]


def _centre(shape):
    return shape["x"], shape["y"]


def _turn(degrees):
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


UNIT_CIRCLE = [_turn(degrees) for degrees in range(0, 360, 3)]


def _outline(shape):
    centre, turn = complex(*_centre(shape)), _turn(shape["angle"])
    rim = (
        centre + turn * complex(z.real * shape["width"], z.imag * shape["height"]) / 2 for z in UNIT_CIRCLE
    )
    return [(z.real, z.imag) for z in rim]


def _inside(point, shape):
    z = (complex(*point) - complex(*_centre(shape))) / _turn(shape["angle"])
    return math.hypot(z.real / (shape["width"] / 2 - NEAR), z.imag / (shape["height"] / 2 - NEAR)) < 1


def _to_segment(point, start, end):
    z, line = complex(*point) - complex(*start), complex(*end) - complex(*start)
    return abs(z - line * min(1, max(0, (z / line).real)))


def _along(points):
    for (x, y), (next_x, next_y) in itertools.pairwise(points):
        steps = math.ceil(math.dist((x, y), (next_x, next_y)) / NEAR)
        for step in range(steps + 1):
            yield x + (next_x - x) * step / steps, y + (next_y - y) * step / steps
