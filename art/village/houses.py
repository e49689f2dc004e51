"""A house as three pictures: its floor, its walls with the furniture, and its roof."""

from dataclasses import dataclass
from random import Random

import numpy as np

from canvas import Canvas, Ramp, grid, grown, mix
from colours import BRICK, FLAME, FLOOR, GLASS, INK, OAK, PAPER, PETALS, PLASTER, SHADOW, SLATE, STONE, THATCH, WOOD

FRONT, BOTTOM = 80, 112
_INKS = dict(zip("01234abcdeFGHxyzRSnop", (*WOOD, *STONE, *FLAME, *GLASS, BRICK[2], SLATE[3], *OAK[1:4])))
_INKS |= {"k": INK, "P": PETALS[2], "W": PETALS[0]}
_WINDOW = "..0000 .01111 01zzy1 01zyy1 01yyx1 011111 01yyx1 01yxx1 0PoWpP oPnoPo 033333 022222 .00000"
_SHELF = "0000000 0344444 0200000 02RS0pR 02RSepR 02RSepR 0333333 0200000 02e0SR0 02epSR4 02epSR4 0333333 "
_SHELF += "0222221 0233321 0233341 0222221 0000000"


@dataclass(frozen=True)
class House:
    """Seven cells deep. `door` is the left column of the doorway, counted from the house's left."""

    x: int
    y: int
    width: int
    door: int
    tiles: Ramp
    cloth: Ramp


def _box(canvas: Canvas, x: int, y: int, w: int, h: int, ramp: Ramp) -> None:
    """An outlined block with a lit top, from the ramp's last three colours."""
    canvas.rect(x, y, w, h, INK)
    for top, height, colour in ((1, h - 2, ramp[-3]), (1, h - 3, ramp[-2]), (1, 1, ramp[-1])):
        canvas.rect(x + 1, y + top, w - 2, height, colour)


def _masonry(canvas: Canvas, x: int, y: int, w: int, h: int) -> None:
    courses = ("eddddddb dccccccb dccccccb bbbbbbbb", "dddbeddd cccbdccc cccbdccc bbbbbbbb")
    wall = Canvas(w, h)
    for left in range(0, w, 8):
        wall.paste(grid(" ".join(courses * 4), _INKS), left)
    canvas.rect(x - 1, y - 1, w + 2, h + 2, INK)
    canvas.paste(wall, x, y)


def floor(house: House) -> Canvas:
    w, door = house.width * 16, house.door * 16
    canvas = Canvas(w + 16, BOTTOM + 16)
    canvas.rect(6, 10, w - 1, BOTTOM - 7, SHADOW)
    for y in range(24, BOTTOM, 4):
        canvas.rect(8, y, w - 16, 4, FLOOR[1 + y // 4 % 2])
        for x in range(16 + y * 3 % 16, w - 16, 32):
            canvas.rect(x, y, 1, 4, FLOOR[0])
    for inset, tone in ((0, 1), (2, 4), (3, 2)):
        canvas.rect(w // 2 - 22 + inset, 43 + inset, 44 - 2 * inset, 26 - 2 * inset, house.cloth[tone])
    for dx, radius, tone in ((0, 7, 4), (0, 5, 1), (0, 2, 3), (-13, 2, 4), (13, 2, 4)):
        canvas.diamond(w // 2 + dx, 56, radius, radius, house.cloth[tone])
    for inset, tone in ((0, 1), (1, 3), (2, 2)):
        canvas.rect(door + 6 + inset, BOTTOM - 11 + inset, 20 - 2 * inset, 8 - 2 * inset, house.cloth[tone])
    _box(canvas, door - 2, BOTTOM - 2, 36, 7, STONE)
    return canvas


def walls(house: House) -> Canvas:
    w, door = house.width * 16, house.door * 16
    canvas = Canvas(w, BOTTOM)
    for x in range(8, w - 8, 4):
        canvas.rect(x, 8, 4, 17, PAPER[1])
        canvas.rect(x, 8, 1, 17, PAPER[0])
    _box(canvas, 8, 23, w - 16, 4, WOOD[:4])
    _box(canvas, 4, 5, w - 8, 5, WOOD[:3])
    for x in (4, w - 16):
        _box(canvas, x, 5, 12, FRONT, WOOD[:3])
        canvas.paste(grid(("3221032211 " * 15 + "2110021100 ") * 5, _INKS), x + 1, 6)
    _masonry(canvas, w // 2 - 12, 11, 24, 20)
    _box(canvas, w // 2 - 14, 14, 28, 4, WOOD)
    canvas.paste(grid("..kkkk .kkkkk kkkkkF kkkFkF kkkFFG kkFFGG kkFGGH kkFGHH k12121", _INKS, True), w // 2 - 6, 22)
    for x in (19, w - 34):
        canvas.paste(grid(_SHELF, _INKS, True), x, 15)
    for y, height, ramp in ((33, 31, WOOD[:4]), (37, 8, PLASTER), (44, 17, house.cloth[:4]), (44, 4, PLASTER)):
        _box(canvas, 16, y, 16, height, ramp)
    if house.width > 7:
        _box(canvas, w - 30, 56, 12, 8, WOOD[:3])
        _box(canvas, w - 32, 40, 16, 19, WOOD)
        canvas.paste(grid("..H.. ..G.. ..e.. ..d.. .bbb. ..... .eee. eRRpe .ddd.", _INKS), w - 26, 43)
    _box(canvas, 4, FRONT, w - 8, 32, (PLASTER[0], PLASTER[2], PLASTER[1]))
    _masonry(canvas, 5, FRONT + (1 if house.tiles is SLATE else 24), w - 10, 30 if house.tiles is SLATE else 7)
    _box(canvas, 4, FRONT, w - 8, 6, WOOD[:4])
    for left, right in ((4, door), (door + 32, w - 4)):
        for x in (left, right - 5):
            _box(canvas, x, FRONT, 5, 32, WOOD[:4])
        count = (right - left) // 28
        for index in range(count):
            x = left + (right - left) * (index + 1) // (count + 1) - 6 + (index * 2 - count + 1) * 3
            if right - left > 30:
                _box(canvas, x - 3, FRONT + 10, 18, 10, house.cloth[:4])
            canvas.paste(grid(_WINDOW, _INKS, True), x, FRONT + 9)
    canvas.rect(door, FRONT, 32, 32, "00000000")
    return canvas


def _shingles(w: int, ramp: Ramp, random: Random) -> Canvas:
    """A hipped roof. A pixel's face is the one on which it is lowest, and courses follow that face's eave."""
    y, x = np.mgrid[:BOTTOM, :w]
    heights = np.array([(FRONT + 3 - y) / 58, (y - 3) / 22, (x - 1) / 24, (w - 2 - x) / 24])
    face = heights.argmin(axis=0)
    along, down = np.choose(face, [x, x, y, y]), np.choose(face, [y, (25 - y) * 3 // 2, 25 - x, x - w + 26])
    course, depth = down // 6, down % 6
    place = along + course * 4
    luck = np.array([random.random() for _ in range(997)])
    if ramp is THATCH:
        depth = (down + (luck[along] * 3).astype(int)) % 12
        tone = 2.9 + (luck[(along * 31 + down // 4 * 7) % 997] - 0.5) * 0.9 + (depth > 7) * 0.6 - (depth < 2) * 1.1
    else:
        seam = (depth == 5) | (place % 8 == 0) | (depth == 4) & np.isin(place % 8, (1, 7))
        chance = luck[(place // 8 * 37 + course * 101) % 997]
        tone = np.where(seam, 1.35, 2.2 + (depth > 2) * 0.5 + (chance > 0.8) * 0.5 - (chance < 0.12) * 0.4)
    tone = tone + np.choose(face, [0.55 - y / 150, -0.5, 0.9, -0.8])
    roof = Canvas(w, BOTTOM)
    inside = (heights.min(axis=0) >= 0) & (np.minimum(x, w - 1 - x) + y > 6)
    for step in range(1, 9):
        colour = mix(ramp[step // 2], ramp[(step + 1) // 2], 0.5)
        roof.fill(inside & (np.clip((tone * 2).astype(int), 1, 8) == step), colour)
    for drop, colour, width in ((1, ramp[1], 3), (0, ramp[3], 2), (-1, ramp[4], 1)):
        for end, eave in ((25, 3), (w - 26, w - 4)):
            roof.line([(eave, 6 + drop), (end, 25 + drop), (eave, FRONT + 1 + drop)], colour, width)
        roof.line([(25, 25 + drop), (w - 26, 25 + drop)], colour, width)
    return roof.rim(0, 1, ramp[1]).outline(ramp[0])


def roof(house: House) -> Canvas:
    w, middle, ramp = house.width * 16, house.door * 16 + 16, house.tiles
    canvas = Canvas(w, BOTTOM)
    canvas.rect(4, FRONT, w - 8, 8, SHADOW)
    for height in (8, 11, 14, 17):  # The gloom in the doorway belongs to the roof, so that it fades with it.
        canvas.paste(Canvas(32, height, INK + "58"), middle - 16, FRONT + 4)
    canvas.paste(_shingles(w, ramp, Random(house.x)))
    gable = Canvas(w, BOTTOM)
    gable.poly([(middle - 20, 88), (middle - 20, 82), (middle, 64), (middle + 19, 82), (middle + 19, 88)], PLASTER[2])
    _box(gable, middle - 21, 85, 42, 5, WOOD[:4])
    gable.paste(grid("..00 .011 01zy 01yy 01yx .011 ..00", _INKS, True), middle - 4, 75)
    for run in range(25):
        for x, lit in ((middle - 1 - run, 3), (middle + run, 2)):
            y, length = 63 + run * 4 // 5, 14 - run // 2
            gable.rect(x, y - length, 1, length, ramp[4 if run == 0 else lit - (run % 5 == 4)])
            gable.paste(grid("3 2 0" + " s" * 2 * (run < 20), _INKS | {"s": PLASTER[0]}), x, y)
    edge = grown(gable.mask())
    edge[FRONT + 5 :] = False
    canvas.fill(edge, ramp[0]).paste(gable)
    canvas.glaze(np.pad(np.ones((14, 14), bool), ((24, BOTTOM - 38), (w - 44, 30))), INK, 0.3)
    _masonry(canvas, w - 46, 17, 10, 17)
    _box(canvas, w - 48, 11, 14, 8, STONE)
    canvas.rect(w - 45, 13, 8, 3, INK)
    return canvas
