"""Collision shapes, in the pixels of a tile's own picture."""

import xml.etree.ElementTree as ET
from collections.abc import Sequence
from typing import NamedTuple

from tiled_xml import add


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Ellipse(Box):
    pass


Polygon = tuple[tuple[int, int], ...]
Shape = Box | Polygon

TRUNK = Ellipse(11, 40, 10, 6)
_BUSH, _CROP = Ellipse(2, 7, 13, 7), Ellipse(3, 8, 10, 6)
# By their letters in the plan.
SMALL_THINGS = {"b": _BUSH, "r": _BUSH, "s": Ellipse(2, 8, 12, 6), "u": Box(3, 8, 10, 6)} | dict.fromkeys("ckv", _CROP)
# One for each cell under the prop, from the left.
PROP_FEET = {"well": [Box(4, 3, 12, 11), Box(0, 3, 13, 11)], "lamp": [Box(4, 9, 8, 4)], "signpost": [Box(4, 9, 6, 4)]}


def fence(west: bool, east: bool, north: bool, south: bool) -> list[Shape]:
    """The post's foot, stretched to each neighbour."""
    left, right, top, bottom = 0 if west else 5, 16 if east else 11, 0 if north else 10, 16 if south else 15
    across, down = Box(left, 10, right - left, 5), Box(5, top, 6, bottom - top)
    return [across] * (west or east) + [down] * (north or south) or [across]


def bank(corners: int) -> list[Shape]:
    """A convex outline of the water. Open water has none, and so blocks its whole cell."""
    clockwise = [(bit % 2 * 16, bit // 2 * 16, corners >> bit & 1) for bit in (0, 1, 3, 2)]
    points = []
    for (x, y, wet), (next_x, next_y, next_wet) in zip(clockwise, clockwise[1:] + clockwise[:1]):
        points += [(x, y)] * wet
        if wet != next_wet:
            run = 11 if wet else 5
            points.append((x + (next_x - x) * run // 16, y + (next_y - y) * run // 16))
            points += [(8, 8)] * (wet and corners.bit_count() == 1)
    return [] if corners == 15 else [tuple(points)]


def add_shapes(tile: ET.Element, shapes: Sequence[Shape]) -> None:
    if not shapes:
        return
    group = add(tile, "objectgroup", draworder="index")
    for number, shape in enumerate(shapes, 1):
        if isinstance(shape, Ellipse):
            add(add(group, "object", id=number, **shape._asdict()), "ellipse")
        elif isinstance(shape, Box):
            add(group, "object", id=number, **shape._asdict())
        else:
            add(add(group, "object", id=number, x=0, y=0), "polygon", points=" ".join(f"{x},{y}" for x, y in shape))
