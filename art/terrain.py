"""Terrain tiles: stones that dim with depth, under a cap of turf, sand, steel, snow or light.

Stones that cross a tile's border are the same in every variant, so any two variants join.
"""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from canvas import CLEAR, Canvas, Point, grid, grown, mix, shifted
from neighbours import STEPS, E, N, S, W
from palettes import Look

Box = tuple[int, int, int, int]

_BORDER_BOULDERS: list[Box] = [(-4, -3, 9, 8), (4, -4, 9, 7), (-3, 5, 8, 8)]
_INNER_BOULDERS: list[list[Box]] = [
    [(4, 3, 10, 10)],
    [(2, 2, 13, 9), (5, 10, 6, 5)],
    [(2, 1, 8, 8), (7, 7, 8, 8)],
    [(8, 2, 7, 6), (1, 6, 11, 9)],
]
_BORDER_BRICKS: list[Box] = [(-8, 8, 16, 8)]
_INNER_BRICKS: list[list[Box]] = [
    [(0, 0, 16, 8)],
    [(0, 0, 10, 8), (10, 0, 6, 8)],
    [(0, 0, 16, 8)],
    [(0, 0, 7, 8), (7, 0, 9, 8)],
]
_PLATES: list[list[Box]] = [
    [(0, 0, 16, 16)],
    [(0, 0, 16, 10), (0, 10, 16, 6)],
    [(0, 0, 8, 16), (8, 0, 8, 16)],
    [(0, 0, 16, 8), (0, 8, 10, 8), (10, 8, 6, 8)],
]
# How far the cap reaches down in each column of each variant.
_FRINGES = {
    "grove": ("5676445776545654", "5445787545665444", "5665456654578754", "4567654455446765"),
    "ruins": ("4444444444444444", "4445665444444444", "4444444445677654", "4444444444444444"),
    "works": ("5555555555555555",) * 4,
    "spire": ("5566776655556665", "5556665567887655", "5678876655555555", "5555667777766655"),
}
_FACETED_FRINGES = ("2343222223454322", "2222345432222222", "2232222234322232", "2345432222223432")
_RELICS = {
    "grove": (
        "..2222... .23..32.. 23.22.32. 2.2..2.2. 2.2.32.2. 23.2..32. .23.222.. ..2......",
        "22......22 2332222332 .23333332. 2332222332 22......22",
    ),
    "ruins": (
        "222222222 2.......2 2.33333.2 2.3...3.2 2.3.333.2 2.3.....2 2.3222222",
        "...2222... .22....22. 2...33...2 2...33...2 .22....22. ...2222...",
    ),
    "works": (
        "...22... .222222. .23..32. 22....22 22....22 .23..32. .222222. ...22...",
        "2222222222 2........2 2.333333.2 2........2 2.222222.2 2........2 2222222222",
    ),
    "spire": (
        "...2... ...3... ..232.. 2333332 ..232.. ...3... ...2...",
        "33........ 332....... ...2....33 ....2.2233 ....33.... ....33....",
    ),
}


def _stones(look: Look, variant: int) -> list[Box]:
    if look.chapter == "works":
        return _PLATES[variant]
    bricks = look.chapter == "ruins"
    border = _BORDER_BRICKS if bricks else _BORDER_BOULDERS
    inner = _INNER_BRICKS if bricks else _INNER_BOULDERS
    return [(x + dx, y + dy, w, h) for x, y, w, h in border for dx in (0, 16) for dy in (0, 16)] + inner[variant]


def _stone(look: Look, w: int, h: int, level: int) -> Canvas:
    """One stone whose face is `look.rock[level]`, with a joint along its right and bottom."""
    shade, face, light = (look.rock[max(1, level + step)] for step in (-1, 0, 1))
    if level == 2:
        light = mix(face, light, 0.35)
    stone = Canvas(w, h)
    right, bottom = w - 2, h - 2
    if look.chapter in ("ruins", "works"):
        stone.rect(0, 0, w - 1, h - 1, face)
        if look.night:
            stone.poly([(right, bottom - 5), (right, bottom), (right - 5, bottom)], shade)
            stone.poly([(0, 0), (1, 0), (0, 1)], CLEAR)
        stone.rim(0, 1, mix(shade, face, 0.4)).rim(-1, 0, mix(face, light, 0.5)).rim(0, -1, light)
        if look.chapter == "ruins":
            stone.dot(0, 0, shade)
            stone.dot(right, bottom, CLEAR)
            if w in (9, 10):
                stone.line([(5, 0), (4, 2), (5, 3)], shade)
            elif w == 16:
                stone.rect(3, 3, 3, 1, mix(shade, face, 0.4))
        elif look.night and h > 8:
            stone.line([(2, h - 4), (2, 7), (4, 5), (w - 4, 5)], light)
            stone.rect(w - 5, 4, 2, 2, look.leaf[level - 1] if level > 2 else light)
        else:
            for x in (2, right - 2):
                for y in {2, bottom - 3} if h > 8 else {2}:
                    stone.dot(x, y, light)
                    stone.dot(x, y + 1, shade)
    else:
        cut = 1 if look.chapter == "spire" or min(w, h) < 7 else 2
        stone.rect(cut, 0, w - 1 - 2 * cut, h - 1, face)
        stone.rect(0, cut, w - 1, h - 1 - 2 * cut, face)
        stone.rect(1, 1, w - 3, h - 3, face)
        stone.rim(0, 2, mix(shade, face, 0.45)).rim(0, -1, light)
        stone.rect(1, 1, w // 3, 1, light)
    return stone


def _depth(mask: int, x: float, y: float) -> float:
    """Distance from a point to the nearest empty neighbour cell; light from above reaches further."""
    depth = 99.0
    for bit, (dx, dy) in STEPS.items():
        if not mask & bit:
            across = max(dx * 16 - x, 0, x - dx * 16 - 16)
            down = max(dy * 16 - y, 0, y - dy * 16 - 16)
            depth = min(depth, math.hypot(across, down * (0.62 if dy < 0 else 1.2)))
    return depth


def _facets(look: Look, variant: int) -> list[list[Point]]:
    """Triangles that cover the tile: reality B's rock in the grove, and its ice on the spire."""
    rim: list[Point] = [(0, 0), (9, 0), (16, 0), (16, 7), (16, 16), (9, 16), (0, 16), (0, 7)]
    if look.chapter == "spire":
        knees = ((9, 13, 7), (13, 6, 11), (6, 11, 14), (12, 8, 5))[variant]
        shards: list[list[Point]] = []
        for left, right, knee in zip((0, 5, 11), (5, 11, 16), knees):
            shards += [
                [(left, 0), (right, 0), (right, knee), (left, knee - 5)],
                [(left, knee - 5), (right, knee), (right, 16), (left, 16)],
            ]
        return shards
    core = ((5, 9), (11, 6), (7, 5), (10, 11))[variant]
    cut_corners = [[rim[index - 1], rim[index], rim[index + 1]] for index in range(0, 8, 2)]
    return cut_corners + [[rim[index - 1], core, rim[index + 1]] for index in range(0, 8, 2)]


def _faceted(look: Look, variant: int, brightness: Callable[[float, float], float]) -> Canvas:
    tile = Canvas(16, 16, look.rock[1])
    for index, facet in enumerate(_facets(look, variant)):
        x, y = np.mean(facet, axis=0)
        tilt = (0.5, -0.5, 0, 0.5, -0.5, 0.5, 0, -0.5)[(index + variant * 3) % 8]
        level = brightness(x, y)
        level = min(max(level + tilt * (level > 1), 1), 4.5)
        tile.poly(facet, mix(look.rock[int(level)], look.rock[int(level) + 1], level % 1))
        if level >= 3.5 and look.chapter == "grove":
            tile.line(facet[:2], look.rock[5])
    return tile


def _is_faceted(look: Look) -> bool:
    return look.night and look.chapter in ("grove", "spire")


def _masonry(look: Look, variant: int, amount: float) -> Canvas:
    """The faint courses that run through the whole of a built chapter's terrain."""
    tile = Canvas(16, 16, look.rock[1])
    if look.chapter in ("ruins", "works"):
        for x, y, w, h in _stones(look, variant):
            tile.paste(_stone(look, w, h, 2), x, y)
    return tile.glaze(tile.mask(), look.rock[1], 1 - amount)


def _silhouette(look: Look, mask: int) -> np.ndarray:
    """The solid pixels of the tile and its eight neighbours, with the outer corners cut."""
    solid = np.ones((48, 48), bool)
    for bit, (dx, dy) in STEPS.items():
        if not mask & bit:
            solid[16 + dy * 16 : 32 + dy * 16, 16 + dx * 16 : 32 + dx * 16] = False
    ys, xs = np.mgrid[:16, :16]
    for sides, u, v in ((N | W, xs, ys), (N | E, 15 - xs, ys), (S | W, xs, 15 - ys), (S | E, 15 - xs, 15 - ys)):
        if not mask & sides:
            built = look.chapter in ("ruins", "works")
            if look.night:
                solid[16:32, 16:32] &= u + v >= (2 if sides & N else 4)
            else:
                solid[16:32, 16:32] &= (u + 1) * (v + 1) > (1 if built else 2 if sides & N else 4)
    return solid


def _cap(tile: Canvas, look: Look, mask: int, variant: int, solid: np.ndarray) -> None:
    fringe = (_FACETED_FRINGES if look.night else _FRINGES[look.chapter])[variant]
    if look.night and look.chapter in ("ruins", "works"):
        fringe = "3333333333333333" if look.chapter == "works" else "2222444422224444"
    for x in range(16):
        top = int(solid[:, x].argmax())
        reach = int(fringe[x]) + (top if x in (0, 1, 14, 15) else 0)
        tile.rect(x, reach, 1, 1, look.rock[1])
        for y in range(top, reach):
            tone = 0 if y == reach - 1 else 1 if y >= reach - 2 - reach // 6 else 2
            if look.night:
                tone = 2 if y == top + 1 else 1 if y < reach - 1 else 0
            tile.dot(x, y, look.cap[3 if y == top else tone])
        if look.night:
            continue
        if look.chapter == "grove" and (x + variant * 3) % 7 < 3:
            tile.dot(x, top + 1, look.cap[3])
        elif look.chapter == "spire":
            tile.dot(x, top, look.rock[4])
            tile.dot(x, top + 1, look.cap[3])
        elif look.chapter == "works":
            for y in (2, 3):
                tile.dot(x, y, "e8b040" if (x + y) % 8 < 4 else look.cap[0])
        elif look.chapter == "ruins":
            tile.dot(x, top, look.cap[0])
            tile.dot(x, top + 1, look.cap[3])
    if look.chapter == "ruins" and variant == 3 and not look.night:
        moss = ".2333333332. 122222222221 011221112210 .0110.01110. ..00...010.. ........0..."
        tile.paste(grid(moss, dict(zip("0123", look.leaf))), 2, 0)
    for side, x in ((W, 0), (E, 15)):
        if not mask & side and not look.night:
            tile.rect(x, 2, 1, 5, look.cap[0])


def _rock_face(look: Look, mask: int, variant: int) -> Canvas:
    if _is_faceted(look):
        return _faceted(look, variant, lambda x, y: max(1.5, round((4.5 - _depth(mask, x, y) / 4.2) * 2) / 2))
    tile = _masonry(look, variant, 0.7)
    for x, y, w, h in _stones(look, variant):
        depth = _depth(mask, x + w / 2, y + h / 2)
        if look.chapter == "ruins":  # a brick that straddles two tiles must get the same tone in both
            depth = min(_depth(mask, x + w / 2 + side, y + h / 2) for side in (-3, 3)) * 0.72 + 2
        level = 4 if depth < 5.5 else 3 if depth < 9.2 else 2 if depth < 13 else 1
        if level > 1:
            stone = Canvas(w + 2, h + 2).paste(_stone(look, w, h, level), 1, 1)
            tile.paste(stone.outline(look.rock[1 if level < 4 else 2]), x - 1, y - 1)
    return tile


def edge_tile(look: Look, mask: int, variant: int) -> Canvas:
    tile = _rock_face(look, mask, variant)
    around = _silhouette(look, mask)
    solid = around[16:32, 16:32]
    border = grown(~around)
    if look.night:
        tile.fill(grown(border)[16:32, 16:32], look.rock[0])
        tile.fill(border[16:32, 16:32], look.cap[1])
        tile.fill(shifted(~around, 0, -1)[16:32, 16:32], look.cap[0])
    else:
        tile.glaze(shifted(border, 1, 0)[16:32, 16:32], look.rock[5], 0.35)
        tile.glaze(shifted(border, 0, -1)[16:32, 16:32], look.rock[1], 0.5)
        tile.fill(border[16:32, 16:32], look.rock[0])
    if not mask & N:
        _cap(tile, look, mask, variant, solid)
    return tile.fill(~solid, CLEAR)


def shallow_tile(look: Look, variant: int) -> Canvas:
    """An interior tile next to the edge tiles: the last dim stones."""
    if _is_faceted(look):
        return _faceted(look, variant % 4, lambda x, y: 1.1 if (x + y * 2 + variant) % 3 < 2 else 1)
    tile = _masonry(look, variant % 4, 0.35)
    stones = _stones(look, variant % 4)
    for x, y, w, h in stones[-1:] if variant > 3 else stones[-2:]:
        if 0 <= x <= 16 - w and 0 <= y <= 16 - h:
            tile.paste(_stone(look, w, h, 2), x, y)
    return tile.glaze(tile.mask(), look.rock[1], 0.45 if variant > 3 else 0.2)


def deep_tile(look: Look, variant: int) -> Canvas:
    """An interior tile far from any edge: plain, pebbled or, in the last two variants, a relic."""
    tile = _masonry(look, variant % 4, 0.22)
    if variant >= 4:
        inks = {"2": look.rock[2], "3": look.cap[0] if look.night else look.rock[3]}
        return tile.paste(grid(_RELICS[look.chapter][variant - 4], inks), 3, 4)
    random = Random(variant)
    pebble = "..2.. .222. 2222. .22.." if look.night else ".222. 22222 .222."
    if look.chapter in ("ruins", "works"):
        return tile
    for index in range(min(variant, 2)):
        speck = grid(pebble if index == 0 else "22 22", {"2": mix(look.rock[1], look.rock[2], 0.6)})
        tile.paste(speck, random.randrange(10), index * 8 + random.randrange(5))
    return tile
