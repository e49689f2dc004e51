"""What stands outdoors: the 32x48 trees and props, and the 16x16 fences, bushes and crops."""

from random import Random

import numpy as np

from canvas import Canvas, Ramp, grid, halo, shifted, standing
from colours import BIRCH, BLOSSOM, BRICK, FLAME, GLASS, INK, OAK, PETALS, PINE, SHADOW, STONE, WARM, WATER, WOOD, night

_INKS = dict(zip("01234abcdemnopqFGHxyz", (*WOOD, *STONE, *OAK, *FLAME, *GLASS))) | {"k": INK, "O": "f08c34"}
_INKS |= dict(zip("fghi", ("3c7850", "5ca45c", "98d078", "d8f4b0")))


def _grounded(picture: Canvas, radius: int, w: int = 32, h: int = 48) -> Canvas:
    tile = Canvas(w, h)
    tile.oval(w // 2, h - 4, radius, 3, SHADOW)
    return tile.paste(standing(picture, w, h - 2))


def _sprite(text: str, mirror: bool = False) -> Canvas:
    picture = grid(text, _INKS, mirror)
    return Canvas(picture.w + 2, picture.h + 2).paste(picture, 1, 1).outline(INK)


def _leaves(w: int, h: int, clumps: list[tuple[int, int, int]], ramp: Ramp, fruit: str = "") -> Canvas:
    """Round clumps, each lit from the upper left and shading the ones before it."""
    crown, random = Canvas(w, h), Random(len(clumps) + h)
    y, x = np.mgrid[:h, :w]
    scales = np.array([[1, 1, 0, -1], [0, 0, -1, 0], [-1, -1, 0, 0]])[y % 3, (x + y // 3 * 2) % 4]
    for cx, cy, radius in clumps:
        u, v = (x + 0.5 - cx) / radius, (y + 0.5 - cy) / radius
        inside = np.hypot(u, v) < 1 + scales * 0.4 / radius
        crown.fill(shifted(inside, 0, 1) & crown.mask(), ramp[1])
        light = 3.7 - u * 0.5 - v * 1.05 - cy / h * 1.3 - (cx / w - 0.5) + scales * 0.38
        for tone in range(1, 5):
            crown.fill(inside & (np.clip(light.astype(int), 1, 4) == tone), ramp[tone])
    for cx, cy, _ in clumps if fruit else ():
        spot = grid("wf ff", {"w": "ffb8a0", "f": fruit})
        crown.paste(spot, cx + random.randint(-2, 0), cy + random.randint(-2, 0))
    return crown.outline(ramp[0])


def broadleaf(ramp: Ramp, top: int, fruit: str = "") -> Canvas:
    trunk = _sprite("..0000.. " * 5 + "..1110.. ..2110.. ..3210.. ..3110.. ..3220.. .322110. 32.21.10")
    if ramp is BIRCH:
        trunk = _sprite(".bb. " * 5 + ".cb. .ec. .ac. .ed. .ea. .ed. edcc")
    clumps = [(16, top + 7, 7), (11, top + 11, 6), (21, top + 12, 6), (20, 30, 6), (12, 30, 6)]
    clumps += [(22, 24, 6), (10, 23, 6), (16, top + 13, 6), (16, 27, 5)]
    return _grounded(trunk, 11).paste(_leaves(32, 40, clumps, ramp, fruit))


def pine(top: int) -> Canvas:
    crown = Canvas(32, 48)
    y, x = np.mgrid[:48, :32]
    for hem, half in zip(np.linspace(38, top + 10, 4).astype(int), (12, 10, 8, 5)):
        reach, rise = abs(x - 15.5), 10 + half // 2 - 2
        inside = (reach < half * (y - hem + rise) / (rise - 3)) & (reach < half)
        inside &= y <= hem - reach**2 / 50 - (reach.astype(int) % 3 == 2)
        crown.fill(shifted(inside, 0, 2) & crown.mask(), PINE[1]).fill(shifted(inside, 0, 1) & crown.mask(), PINE[0])
        light = 2.9 - (x - 15.5) / half * 1.3 + (y - hem + 4) * 0.1 + ((x + y // 2) % 3 == 0) * 0.5
        for tone in range(1, 5):
            crown.fill(inside & (np.clip(light.astype(int), 1, 4) == tone), PINE[tone])
    return _grounded(_sprite(".0000. " * 4 + ".2110. .2210. 221110"), 10).paste(crown.outline(PINE[0]))


def trees() -> dict[str, Canvas]:
    oaks = {"oak": broadleaf(OAK, 4), "young oak": broadleaf(OAK, 8), "apple": broadleaf(OAK, 8, "e4483c")}
    return oaks | {"birch": broadleaf(BIRCH, 4), "cherry": broadleaf(BLOSSOM, 5), "pine": pine(3), "fir": pine(9)}


def _well() -> Canvas:
    well = Canvas(32, 38)
    for y, colour in ((30, STONE[1]), (27, STONE[2]), (24, STONE[4])):
        well.oval(16, y, 12, 5, colour)
    for x in range(6, 28, 5):
        well.rect(x, 29 - abs(x - 16) // 5, 1, 3, STONE[1])
        well.rect(x + 2, 33 - abs(x - 14) // 5, 1, 2, STONE[0])
    well.oval(16, 24, 9, 3, STONE[0])
    well.oval(16, 25, 6, 1, WATER[0])
    for x in (5, 26):
        well.paste(grid("31 " * 15, _INKS), x, 10)
    well.rect(5, 14, 22, 1, WOOD[2])
    well.paste(grid("..4.. ..4.. .bbb. 32221 bcbba 32221", _INKS), 14, 14)
    for row in range(3):
        well.rect(5 - row, 2 + row * 3, 23 + row * 2, 3, BRICK[4 - row])
        for x in range(5 - row, 26 + row, 4):
            well.line([(x, 3 + row * 3), (x + 1, 4 + row * 3), (x + 2, 4 + row * 3)], BRICK[3 - row])
    return Canvas(32, 48).paste(well.outline(INK), 0, 10)


def props() -> dict[str, tuple[Canvas, Canvas]]:
    """Each prop by day and by night. The solid tile under it in the `walls` layer is its shadow."""
    lamp = _sprite("...b ..bc .bbb aaaa .azy .azy .ayy .axy ..aa ...b ..ab " + "...b " * 15 + "..ab ..bc .abb", True)
    sign = "3444444443.. 33111311333. 333333333332 33113111332. 2222222222.. ....10...... " + "....21...... " * 6
    lantern = _sprite("..44 .4.. ..33 .344 2222 2FGH 2GHH 2FGH 2FFG 3344", True)
    days = {"well": _well(), "lamp": standing(lamp, 32, 45), "signpost": standing(_sprite(sign), 32, 45)}
    days["lantern"] = _grounded(lantern, 5)
    looks = {name: (Canvas(32, 48).paste(day), Canvas(32, 48)) for name, day in days.items()}
    halo(looks["lamp"][1], 16, 21, (14, 10, 7), WARM + "20")
    halo(looks["lantern"][1], 16, 38, (9, 7), WARM + "38")
    return {name: (day, glow.paste(night(day))) for name, (day, glow) in looks.items()}


def fence(west: bool, east: bool, north: bool, south: bool) -> Canvas:
    tile = Canvas(16, 16)
    for x in [0] * west + [8] * east:
        tile.paste(grid(" ".join(ink * 8 for ink in "420.420.ss"), _INKS | {"s": SHADOW}), x, 5)
    tile.rect(6, 14, 6, 2, SHADOW)
    for y in [0] * north + [8] * south:
        tile.paste(grid("0320 " * 8, _INKS), 6, y)
    return tile.paste(grid(".0000. 044430 033320 " + "032210 " * 8 + "021110 .0000.", _INKS), 5, 2)


def small_things() -> dict[str, Canvas]:
    """By their letters in the plan."""
    clumps = [(6, 8, 4), (11, 8, 4), (8, 5, 4)]
    things = {
        "b": _leaves(16, 14, clumps, OAK),
        "r": _leaves(16, 14, clumps, OAK, PETALS[2]),
        "s": _sprite("...ddd.... .ddeeddc.. ddeeddccb. dddddccbbb cdccccbbba pcccbbbbaa opbbbbaaoa"),
        "u": _sprite("..344 .3211 .3211 .2344 .bccd 12233 12323 12323 .bccd .1222", True),
        "c": _sprite("...hhhh... .g.hiihh.g ghhihhihhg ghghiihgfg fgghhhggff .ffgggfff."),
        "k": _sprite("....po.... .OGO1OGOF. OGOFOGOFOF OOOFOOOFOF FOOFOOOFFF .FFFFFFFF."),
        "v": _sprite(".h..i..h. ihh.h.hgg .ghhhggf. ..ghggf.. ...OOO... ...OOO..."),
    }
    return {letter: _grounded(picture, 6, 16, 16) for letter, picture in things.items()}
