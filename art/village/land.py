"""What lies flat: grass, paths, water, banks, holes, flowers and the bridge."""

from random import Random

import numpy as np

from canvas import CLEAR, Canvas, grid, grown, shifted
from colours import DIRT, EARTH, GHOST, GRASS, PETALS, STONE, WATER, WOOD

_Y, _X = np.mgrid[:16, :16]
_TURN = np.pi / 8
_WOBBLE = np.sin(2 * _X * _TURN + 1) * np.cos(_Y * _TURN) + np.sin((3 * _Y + _X) * _TURN) * 0.6
_INKS = dict(zip("01234", GRASS)) | dict(zip("abcde", STONE)) | dict(zip("opq", ("2c7050", "58a850", "98d468")))


def _speckled(base: str, marks: list[Canvas], seed: int) -> Canvas:
    """One mark in each quarter, clear of the edges, so that variants meet without a seam."""
    tile, random = Canvas(16, 16, base), Random(seed)
    for mark, (x, y) in zip(marks, random.sample([(0, 0), (8, 0), (0, 8), (8, 8)], 4)):
        tile.paste(mark, x + random.randint(0, 8 - mark.w), y + random.randint(0, 8 - mark.h))
    return tile


def grass(variant: int = 0) -> Canvas:
    tufts = ("3", "1.1 .1.", "3.3 3.3 1.1", "..4.. 3.3.3 13131 .101.", "3..3 .33. .11.")
    return _speckled(GRASS[2], [grid(text, _INKS) for text in (tufts[variant], "3 3", "1")], variant)


def _spread(corners: int, margin: int = 0) -> np.ndarray:
    """How near each pixel is to the chosen corners, whose bits are NW, NE, SW and SE from the lowest.

    In the margin around the tile, its edges run straight on.
    """
    u, v = (_X + 0.5) / 16, (_Y + 0.5) / 16
    weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
    level = sum(weight * (corners >> bit & 1) for bit, weight in enumerate(weights))
    return np.pad(level, margin, "edge") + np.pad(_WOBBLE, margin, "wrap") * 0.05


def path(corners: int) -> Canvas:
    level, inks = _spread(corners), dict(zip("0123", DIRT))
    dirt = _speckled(DIRT[2], [grid(text, inks) for text in ("33", "1", "3 1")], 15)
    dirt.fill(level < 0.56, DIRT[1]).fill((level < 0.66) & ((_X + _Y) % 2 == 0) & (_WOBBLE > 0), DIRT[1])
    bare = level > 0.42
    dirt.fill(bare & shifted(~bare, 0, 1), DIRT[0])
    tile = grass().fill(level > 0.31, GRASS[3]).fill(grown(bare) & ~shifted(bare, 0, 1), GRASS[1])
    return tile.paste(dirt.fill(~bare, CLEAR))


def shade(corners: int) -> Canvas:
    return Canvas(16, 16).fill(_spread(corners) > np.where((_X + _Y) % 2, 0.35, 0.6), "14504c30")


def cobbles(radius: int) -> Canvas:
    """A round pavement, thinning out toward its rim."""
    pavement, random = Canvas(radius * 2, radius * 2), Random(3)
    for row, y in enumerate(range(0, radius * 2, 5)):
        for x in range(row % 2 * 4, radius * 2, 8):
            if np.hypot(x + 4 - radius, (y + 2 - radius) * 1.15) < radius - random.choice((3, 6, 13)):
                inks = {"0": DIRT[0], "1": random.choice(("c4b4a0", "bcac9c", "ccc0a8")), "2": "e4dcc4"}
                pavement.paste(grid(".22221. 2111111 1111111 0111110 .00000.", inks), x, y)
    return pavement


def soil(w: int, h: int) -> Canvas:
    bed, inks = Canvas(w, h), {"0": "6c4632", "1": "84583a", "2": "9c6e46"}
    for x in range(0, w, 8):
        bed.paste(grid("11111111 22122212 12222222 11111121 11111111 11211111 10111011 00000100 " * h, inks), x)
    _, x = np.mgrid[:h, :w]
    bed.fill(~shifted(bed.mask(), 0, 2) & (x % 8 < 3) | ~shifted(bed.mask(), 0, -1) & (x % 8 > 4), CLEAR)
    return bed.rim(1, 0, inks["0"]).rim(-1, 0, inks["0"]).rim(0, -1, inks["0"])


def water() -> Canvas:
    tile = Canvas(16, 16, WATER[1], wrap=True)
    for x, y in ((1, 3), (9, 11)):
        tile.paste(grid(".222.. 2...22 .000..", dict(zip("012", WATER))), x, y)
    return tile


def shore(corners: int) -> tuple[Canvas, Canvas]:
    """The water at the chosen corners, and its bank: turf, a cliff where it faces the viewer, foam and shallows."""
    turf = _spread(corners, 16) < 0.27
    earth = grown(turf) | shifted(turf, 0, 3) | shifted(turf, 0, 4)
    foam = grown(earth)
    bank = Canvas(48, 48).fill(grown(grown(grown(grown(foam)))), "90e8e030")
    bank.fill(grown(foam), "90e8e060").fill(foam, WATER[3]).fill(earth, WOOD[1])
    bank.fill(shifted(turf, 0, 3) & np.tile((_X + _Y // 2) % 4 > 0, (3, 3)), WOOD[2]).fill(grown(turf), GRASS[0])
    bank.fill(turf, CLEAR).fill(turf & grown(grown(~turf)), GRASS[3])
    return water().fill(turf[16:32, 16:32], CLEAR), bank.crop(16, 16, 16, 16)


def hole(corners: int, variant: int = 0) -> Canvas:
    """Earth that reaches 3 px out of the cells whose four corners are dug: a rim, and a wall that faces the viewer."""
    if corners == 15:
        clods = [grid(text, dict(zip("0123", EARTH))) for text in (".32. 2222 .00.", "22 00", "3 0", "2.. ..2")]
        return _speckled(EARTH[1], clods, variant)
    shared = np.array([[1, 3, 2], [5, 15, 10], [4, 12, 8]])
    floor = (shared & corners == shared).repeat(16, 0).repeat(16, 1)
    pit, wobble = grown(floor), np.tile(_WOBBLE, (3, 3))
    rim = grown(grown(pit))
    pit |= grown(pit) & (wobble > 0.3) | shifted(pit, 0, -1)
    tile = Canvas(48, 48).fill(rim, EARTH[3]).fill(rim & (wobble > -0.4) & ~shifted(~rim, 0, -1), EARTH[4])
    tile.fill(pit, EARTH[1]).fill(pit & ~(shifted(pit, 0, 2) & shifted(pit, 1, 0)), EARTH[0])
    tile.fill(pit & ~(shifted(pit, 0, -1) & shifted(pit, -1, 0)), EARTH[2])
    return tile.crop(16, 16, 16, 16)


def flowers(kind: int) -> Canvas:
    inks = _INKS | {"P": PETALS[kind], "Y": PETALS[kind != 1]}
    big, small = grid(".PP.. PYYP. PYYP. .PP.3 3103. .10..", inks), grid(".P. PYP .P. 101", inks)
    return _speckled(CLEAR, [big, small, big, small][: 3 + kind % 2], kind + 20)


def trinket(name: str) -> Canvas:
    text = {
        "pebbles": ".ee..... eddc.... .DD...e. ......dD",
        "mushroom": ".RRR.... RWRRR... RRRWR.RR ..e...WR .0d0..e.",
        "tall grass": "...4.... 4..3..4. 3.43..3. 13.3.31. .131.31. .010100.",
        "lily": "..qqPWP. .qppPPPp qppppppo ppp.pppo .o...oo.",
        "pad": ".qqp.. qpp..p pppppo .oooo.",
        "reeds": "..w.... ..w..w. w.w..w. w.p..p. p.p.qp. pqp.p.q .pp.pp. .opopo. .FoooF.",
    }[name]
    inks = {"w": WOOD[1], "D": DIRT[0], "R": "dc5444", "W": PETALS[0], "P": PETALS[2], "F": WATER[2]}
    return Canvas(16, 16).paste(grid(text, _INKS | inks), 4, 5)


def bridge(cells: int) -> Canvas:
    w = cells * 16
    deck = Canvas(w, 32)
    for x in range(0, w, 4):
        deck.rect(x, 5, 3, 23, GHOST[2] + ("b8" if x % 12 else "88"))
        deck.rect(x, 7 + x * 7 % 13, 1, 5, GHOST[3] + "d0")
        deck.rect(x, 28, 3, 2, GHOST[0])
    for y in (0, 22):
        deck.rect(0, y + 3, w, 1, GHOST[3])
        deck.rect(0, y + 4, w, 1, GHOST[0])
        for x in np.linspace(0, w - 4, cells + 1):
            deck.paste(grid(".33. 3332 .21. 0210 0210 0210 0210 0210 .00.", dict(zip("0123", GHOST))), x, y)
    return deck
