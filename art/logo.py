"""The word TWINSCAPE: round, sunlit and overgrown up to a rift through the S, cut crystal after it."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from canvas import CLEAR, Canvas, Point, grid, grown, shifted
from flora import foliage

W, H, TOP = 300, 56, 12
# Each letter's left edge and the centre lines of its strokes, 32 pixels tall.
_LETTERS: list[tuple[int, list[list[Point]]]] = [
    (9, [[(0, 0), (24, 0)], [(12, 0), (12, 32)]]),
    (45, [[(0, 0), (6, 32), (17, 11), (28, 32), (34, 0)]]),
    (92, [[(0, 0), (0, 32)]]),
    (105, [[(0, 32), (0, 0), (21, 32), (21, 0)]]),
    (139, [[(20, 0), (6, 0), (0, 6), (0, 10), (6, 16), (15, 16), (21, 22), (21, 26), (15, 32), (0, 32)]]),
    (173, [[(19, 0), (7, 0), (0, 7), (0, 25), (7, 32), (19, 32)]]),
    (204, [[(0, 32), (0, 11), (11, 0), (22, 11), (22, 32)], [(0, 21), (22, 21)]]),
    (239, [[(0, 32), (0, 0), (14, 0), (20, 6), (20, 13), (14, 19), (0, 19)]]),
    (272, [[(18, 0), (5, 0), (0, 5), (0, 27), (5, 32), (18, 32)], [(0, 16), (13, 16)]]),
]


def _word(rounded: bool) -> np.ndarray:
    nib = Canvas(9, 9)
    if rounded:
        nib.disc(4, 4, 4, "ffffff")
    else:
        nib.poly([(0, 3), (3, 0), (8, 0), (8, 5), (5, 8), (0, 8)], "ffffff")
    word = Canvas(W, H)
    for left, strokes in _LETTERS:
        for stroke in strokes:
            for start, end in pairwise(stroke):
                for x, y in np.linspace(start, end, int(math.dist(start, end)) * 2):
                    word.paste(nib, left + x - 4, TOP + y - 4)
    return word.mask()


def _lettering(mask: np.ndarray, bands: list[str], level: np.ndarray, light: str, side: str) -> Canvas:
    word = Canvas(W, H)
    for depth in (1, 2, 3):
        word.fill(shifted(mask, 0, depth), side)
    for index, colour in enumerate(bands):
        word.fill(mask & ((level >= TOP - 4 + index * 9) | (index == 0)), colour)
    return word.fill(mask & ~(shifted(mask, 1, 0) & shifted(mask, 0, 1)), light)


def logo() -> Canvas:
    ys, xs = np.mgrid[:H, :W]
    rift = xs - 150 + (ys - 28) * 0.3
    soft, sharp = _word(True) & (rift < -1), _word(False) & (rift > 1)
    day = _lettering(
        soft, ["fff0a0", "ffd860", "ffb43c", "f8882c", "e8602c"], ys + np.sin(xs / 3.5) * 1.3, "fffbe0", "8c3030"
    )
    random = Random(4)
    for x in range(W):
        if soft[TOP - 4 : TOP, x].any():
            top = int(soft[:, x].argmax())
            reach = 4 + round(1.4 * math.sin(x * 0.9) + random.random())
            for y, colour in ((reach, "3f8f45"), (reach - 1, "7fc244"), (1, "d0ec6c")):
                day.fill(soft & (xs == x) & (ys < top + y), colour)
            if random.random() < 0.3:
                day.rect(x, top - 2, 1, 2, "7fc244")
    for x, y in ((21, 46), (70, 47), (107, 46)):
        foliage(day, x, y, 4, 2, ("27604f", "3f8f45", "7fc244"), random)
    for x, y in ((13, 4), (78, 5), (124, 4), (22, 43)):
        day.paste(grid(".p. pwp .p.", {"p": "ff7a9c", "w": "fff8d8"}), x, y)
    day.outline("2a1a2b")
    night = _lettering(
        sharp, ["a8f4ff", "58c8f8", "4888ec", "5858d8", "7040c8"], ys + abs(xs % 16 - 8) - 4, "f0ffff", "241c68"
    )
    night.glaze(sharp & ((xs + ys) % 29 < 3), "ffffff", 0.4).outline("080820")
    night.fill(grown(night.mask()) & ~night.mask() & (rift > 2), "58c8f870")
    night.paste(day).fill(abs(rift) < 1, CLEAR)
    night.line([(158, 1), (142, 54)], "ffffff")
    for x, y in ((190, 4), (258, 8), (292, 38)):
        night.paste(grid("..c.. ..w.. cwwwc ..w.. ..c..", {"c": "a8f4ff", "w": "ffffff"}), x, y)
    return night
