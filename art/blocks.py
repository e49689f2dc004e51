"""Tiles with a rule attached: one-reality blocks and their ghosts, ledges, spikes, phase and back walls."""

import numpy as np

from canvas import CLEAR, Canvas, grid, mix
from neighbours import E, N, S, W
from palettes import Look

_BLOCK_RAMPS = {
    "a": "6b2420 c9521f f08a24 ffbb3d fff0a0".split(),
    "b": "1c0c44 4a1f9e 7a38dc b86cff f6d4ff".split(),
}
_BLOCK_FACES = {
    "a": """22222222 22222222 22222224 22232223 22223222 22222233 22222344 22432344
            22332344 22222334 22222133 22223211 22232223 22222223 22222221 22222222""",
    "b": """2222222222222221 2222222322222211 2222223322222111 2222233222221111
            2222334422211111 2223344222111111 2233443221111111 2333442211111111
            2223443111114111 2223444311141111 2222344444411111 2222134444111111
            2221111111111111 2211111111111111 2111111111111111 1111111111111111""",
}
_LEDGES = {
    "grove": "0000000000000000 5555555455555554 4444444344344443 4334444344444443 3333333233333332 0000000000000000",
    "ruins": "0000000000000000 dddddddddddddddd cccccccacccccccc b4bb4bbab4bb4bb4 4444444344444444 0000000000000000",
    "works": "0000000000000000 dddddddddddddddd cbbbcbbbcbbbcbbb 0c0c0c0c0c0c0c0c a0aaa0aaa0aaa0aa 0000000000000000",
    "spire": "4444444444444444 dddddddddddddddd ccccbbccccccbccc 3bbb33bbbbb333b3 3333333233333332 0000000000000000",
}
_LEDGE_B = "dddddddddddddddd cccccccccccccccc aa00bba0aa00bba0 a00bbaa0a00bbaa0 bbbbbbbbbbbbbbbb 0000000000000000"
_BRACKET = "..0430 ..0430 ..030. ..00.."
_SPIKE = {
    "a": "...oo... ..owro.. ..owro.. ..owro.. .owwrdo. .owrrdo. owrrrddo orrddddo",
    "b": "...w.... ...wr... ..owro.. ..wwrd.. .owrrdo. .wwrrdd. owrrdddo wrrddddd",
}
_SPIKE_INKS = {
    "a": {"o": "3a1424", "w": "fff0e6", "r": "f0484c", "d": "a02040"},
    "b": {"o": "3a0c30", "w": "ffe0ec", "r": "ff4878", "d": "b01c5c"},
}


def _inset(mask: int) -> tuple[np.ndarray, ...]:
    """Each pixel's distance to the open top, right, bottom and left sides; 99 where a side is joined."""
    ys, xs = np.mgrid[:16, :16]
    sides = ((N, ys), (E, 15 - xs), (S, 15 - ys), (W, xs))
    return tuple(np.full((16, 16), 99) if mask & bit else distance for bit, distance in sides)


def reality_block(reality: str, mask: int) -> Canvas:
    """Rounded amber with a sun in A, cut amethyst with a moon in B."""
    ramp = _BLOCK_RAMPS[reality]
    tile = grid(_BLOCK_FACES[reality], dict(zip("01234", ramp)), mirror=reality == "a")
    top, right, bottom, left = _inset(mask)
    across, down = np.minimum(left, right), np.minimum(top, bottom)
    depth = np.minimum(np.minimum(across, down), across + down - (2 if reality == "a" else 3))
    lit = np.minimum(top, left) < np.minimum(bottom, right)
    if reality == "a":
        tile.fill((depth == 1) & ~lit, ramp[1]).fill(bottom == 2, ramp[1])
        tile.fill((depth == 1) & lit, ramp[3]).fill(top == 1, ramp[4]).fill(depth == 0, ramp[0])
    else:
        tile.fill(depth == 1, ramp[0]).fill((depth == 1) & lit, ramp[3])
        tile.fill(depth == 0, ramp[3]).fill((depth == 0) & lit, ramp[4])
    return tile.fill(depth < 0, CLEAR)


def ghost(reality: str, mask: int) -> Canvas:
    """The dashed outline that a block of `reality` leaves in the other one."""
    colour = "ffbb3d" if reality == "a" else "6a2cd0"
    ys, xs = np.mgrid[:16, :16]
    top, right, bottom, left = _inset(mask)
    dashes = (np.minimum(top, bottom) == 0) & ((xs + 2) % 8 < 4) | (np.minimum(left, right) == 0) & ((ys + 2) % 8 < 4)
    # The gaps take the opposite value, so that the outline shows on sky and on walls alike.
    border = np.minimum(np.minimum(top, bottom), np.minimum(left, right)) == 0
    tile = Canvas(16, 16, colour + "1e").fill(border, "20100850" if reality == "a" else "f6e4ff70")
    tile.fill(dashes, colour + "c8")
    tile.rect(7, 7, 2, 2, colour + "60")
    return tile


def ledge(look: Look, part: str) -> Canvas:
    inks = dict(zip("012345abcd", look.rock + look.cap))
    tile = Canvas(16, 16).paste(grid(_LEDGE_B if look.night else _LEDGES[look.chapter], inks))
    if part == "middle":
        return tile
    if not look.night:
        tile.rect(0, 0, 1, 6, look.rock[0])
        tile.dot(0, 0, CLEAR)
        tile.dot(0, 5, CLEAR)
        tile.paste(grid(_BRACKET, inks), 0, 5)
    else:
        tile.poly([(0, 2), (3, 5), (0, 5)], CLEAR)
        tile.line([(0, 1), (3, 4)], look.cap[2])
    if part == "single":
        tile.image.paste(tile.mirrored().crop(8, 0, 8, 16).image, (8, 0))
    return tile.mirrored() if part == "right" else tile


def spikes(look: Look) -> Canvas:
    spike = grid(_SPIKE[look.reality], _SPIKE_INKS[look.reality])
    return Canvas(16, 16).paste(spike, 0, 8).paste(spike, 8, 8)


def phase_wall(look: Look, frame: int) -> Canvas:
    """A pane of green light with ripples drifting through it, held by corner clamps."""
    ramp = (
        "062a26d8 0c5440d8 2cc070 80f8a8 e4ffe4" if look.night else "1c8864c8 38b47cc8 98f8b4 14584c eaffdc"
    ).split()
    ys, xs = np.mgrid[:16, :16]
    reach = abs(xs - 7.5) + abs(ys - 7.5) if look.night else np.hypot(xs - 7.5, ys - 7.5)
    wave = (reach - frame * 1.5) % 6
    tile = Canvas(16, 16, ramp[0]).fill(wave < 3, ramp[1]).fill(wave < 1, ramp[2])
    tile.fill((xs % 15 == 0) | (ys % 15 == 0), ramp[3])
    clamp = grid("444 4.. 4..", {"4": ramp[4]})
    for quarter, (x, y) in enumerate(((1, 1), (1, 12), (12, 12), (12, 1))):
        tile.paste(clamp.turned(quarter), x, y)
    return tile


def back_wall(look: Look, mask: int, variant: int = 0) -> Canvas:
    joint, face, light = look.wall
    tile = Canvas(16, 16, joint)
    if look.chapter == "works":
        courses = [(0, 0, 4, 16), (4, 0, 4, 16), (8, 0, 4, 16), (12, 0, 4, 16)]
    else:
        courses = [(0, 0, 16, 8), (-8, 8, 16, 8), (8, 8, 16, 8)]
    for index, (x, y, w, h) in enumerate(courses):
        tone = face if index or variant in (0, 3) else mix(face, light if variant == 1 else joint, 0.6)
        brick = Canvas(w - 1, h - 1, tone)
        if look.chapter == "grove" or (look.night and look.chapter != "works"):
            for cx, cy in ((0, 0), (w - 2, h - 2)) + (() if look.night else ((0, h - 2), (w - 2, 0))):
                brick.diamond(cx, cy, 1 + look.night, 1 + look.night, CLEAR)
        tile.paste(brick.rim(0, -1, light), x, y)
    if variant == 3:
        tile.line([(9, 1), (7, 3), (8, 5), (6, 6)], joint)
    top, right, bottom, left = _inset(mask)
    across, down = np.minimum(left, right), np.minimum(top, bottom)
    depth = np.minimum(np.minimum(across, down), across + down - 3)
    if look.chapter != "works":
        depth = np.minimum(depth, np.where(np.mgrid[:16, :16][0] >= 8, across - 3, 99))
    return tile.fill(depth == 0, joint).fill(depth < 0, CLEAR)
