"""Opaque skies: banded gradients with a sun and cumulus by day, a cut moon, stars and aurora by night."""

import math
from random import Random

import numpy as np

from canvas import CLEAR, Canvas, Ramp, halo, mix
from palettes import Look

# Where the sun and moon stand, and their radius.
_ORBS = {"grove": (132, 66, 19), "ruins": (196, 128, 32), "works": (236, 118, 42), "spire": (120, 112, 22)}
_CLOUDS = {
    "grove": ((470, 168, 270, 88), (40, 176, 210, 52), (282, 78, 90, 24), (580, 52, 70, 17)),
    "ruins": ((520, 190, 250, 62), (30, 200, 160, 36), (420, 62, 100, 22)),
    "works": ((540, 150, 260, 66), (50, 110, 170, 34), (440, 44, 100, 22)),
    "spire": ((500, 232, 300, 84), (90, 240, 230, 50), (420, 70, 84, 20)),
}


def below(canvas: Canvas, level: float) -> np.ndarray:
    """Everything under a height, with two dithered rows to soften the step."""
    ys, xs = np.ogrid[: canvas.h, : canvas.w]
    return (ys >= level + 1) | ((ys >= level - 1) & ((xs + ys) % 2 == 0))


def cumulus(
    canvas: Canvas, x: float, base: float, w: int, h: int, ramp: Ramp, random: Random, flat: bool = True
) -> None:
    """Heaps of puffs, back row first, each lit from the upper left."""
    margin = h + 12
    cloud, skew = Canvas(w + 2 * margin, 2 * margin), random.choice((0.65, 1.5))
    for row, height in enumerate((1.0, 0.5) if h > 30 else (1.0,)):
        along = random.uniform(0.02, 0.08)
        puffs = []
        while along < 0.98:
            bulk = math.sin(along ** (skew if row == 0 else 1 / skew) * math.pi) ** 1.6 * random.uniform(0.6, 1)
            radius = max(4.0, min(h * 0.6, 26) * (0.3 + 0.7 * bulk) * random.uniform(0.75, 1.1))
            puffs.append((margin + along * w, margin - h * height * bulk + radius * 0.6, radius))
            along += radius * 1.25 / w
        for px, py, radius in puffs:
            cloud.oval(px, py, radius * 1.2, radius, ramp[1])
            cloud.oval(px, (py + margin) / 2 + 2, radius * 1.4, abs(margin - py) / 2 + 2, ramp[1])
        for px, py, radius in puffs:
            cloud.oval(px - radius * 0.12, py - radius * 0.18, radius * 1.05, radius * 0.82, ramp[2])
        for px, py, radius in puffs:
            for dx, dy, scale in ((0.75, 0.55, 0.6), (0.0, 0.85, 0.55), (-0.7, 0.95, 0.5)):
                cloud.oval(px + radius * dx, py + radius * dy, radius * scale * 1.2, radius * scale, ramp[1])
    underside = Canvas(cloud.w, cloud.h)
    for px in range(margin, margin + w, 17):
        underside.oval(px, margin + 2, random.randint(12, 22), 2 + h * random.uniform(0.04, 0.16), ramp[0])
    underside.rect(0, margin, cloud.w, margin, ramp[0])
    cloud.fill(underside.mask() & cloud.mask(), ramp[0])
    if flat:
        cloud.rect(0, margin + 1, cloud.w, margin, CLEAR)
    canvas.paste(cloud, x - w / 2 - margin, base - margin)


def _wisp(sky: Canvas, x: float, y: float, w: float, colour: str, random: Random) -> None:
    wisp = Canvas(sky.w, sky.h)
    for row in range(3):
        wisp.oval(x + random.uniform(-w, w) / 2, y + row * 2, w * random.uniform(0.3, 0.6), 1 + row % 2, colour)
    sky.glaze(wisp.mask(), colour, 0.3)


def _day(sky: Canvas, look: Look, random: Random) -> None:
    x, y, radius = _ORBS[look.chapter]
    ys, xs = np.ogrid[: sky.h, : sky.w]
    angle = np.arctan2(ys - y, xs - x)
    sky.glaze(np.sin(angle * 11) + np.sin(angle * 17 + 1) > 0.6, "fff4c8", 0.07)
    for _ in range(8):
        _wisp(sky, random.uniform(40, 600), random.uniform(30, 170), random.uniform(40, 100), look.cloud[2], random)
    halo(sky, x, y, (radius + 42, radius + 25, radius + 13, radius + 5), "fff4c826")
    sky.disc(x, y, radius, "fff3c4")
    sky.disc(x, y, radius - 2, "fffbe4")
    for cloud in _CLOUDS[look.chapter]:
        cumulus(sky, *cloud, look.cloud, random)
    for _ in range(5):
        bx, by = 270 + random.randint(-36, 36), 102 + random.randint(-14, 14)
        sky.line([(bx - 2, by - 1), (bx - 1, by - 1), (bx, by), (bx + 1, by - 1), (bx + 2, by - 1)], look.near[1])


def _aurora(sky: Canvas, colour: str, level: int, random: Random) -> None:
    ys, xs = np.ogrid[: sky.h, : sky.w]
    phase = random.uniform(0, math.tau)
    folds = xs // 2 * 2 * math.tau / 640
    hem = level + 16 * np.sin(folds * 2 + phase) + 7 * np.sin(folds * 5 + phase * 3) + 2 * np.sin(folds * 13)
    rays = np.repeat([random.uniform(0.8, 1.1) for _ in range(320)], 2) * (0.6 + 0.4 * np.sin(folds * 3 + level))
    for reach, hang in ((84, 9), (56, 5), (34, 2), (18, 0), (7, 0)):
        sky.glaze((ys < hem + hang * rays) & (ys > hem - reach * rays), colour, 0.05)


def _galaxy(sky: Canvas, colour: str, random: Random) -> None:
    """A slanting river of stars."""
    for spread in (44, 30, 18, 9):
        dust = Canvas(sky.w, sky.h)
        for x in range(160, 680, 7):
            size = spread * random.uniform(0.3, 0.8) * min(1, (x - 140) / 160)
            dust.diamond(x, 250 - x * 0.38 + random.uniform(-spread, spread) * 0.6, size * 1.5, size, colour)
        sky.glaze(dust.mask(), colour, 0.045)
    for _ in range(160):
        x = random.randrange(240, 640)
        sky.dot(x, random.gauss(250 - x * 0.38, 13), mix(colour, "102040", 0.45))


def _moon(sky: Canvas, look: Look) -> None:
    """A brilliant-cut stone: a table ringed by sixteen facets."""
    x, y, radius = _ORBS[look.chapter]

    def corner(eighths: float, reach: float) -> tuple[float, float]:
        angle = (eighths + 0.5) * math.tau / 8
        return x + math.cos(angle) * reach, y + math.sin(angle) * reach

    def tone(eighths: float, lift: float) -> str:
        facing = 0.5 + 0.5 * math.cos((eighths - 4.5) * math.tau / 8)
        return mix(look.sky[4], mix(look.cap[2], look.cap[3], facing), (lift + 0.42 * facing) * min(1, 26 / radius))

    for reach in (46, 26, 13, 7):
        glow = Canvas(sky.w, sky.h)
        glow.poly([corner(index, radius + reach) for index in range(8)], "ffffff")
        sky.glaze(glow.mask(), look.cap[2], 0.04)
    outer, inner = radius + 4, radius * 0.66
    sky.poly([corner(index, outer) for index in range(8)], tone(6, 0.14))
    for index in range(8):
        sky.poly([corner(index, outer), corner(index + 1, outer), corner(index + 0.5, inner)], tone(index + 0.5, 0.1))
        sky.poly([corner(index, outer), corner(index - 0.5, inner), corner(index + 0.5, inner)], tone(index, 0.2))
    sky.poly([corner(index + 0.5, inner) for index in range(8)], tone(3, 0.2))


def _night(sky: Canvas, look: Look, random: Random) -> None:
    if look.chapter in ("spire", "grove"):
        _aurora(sky, look.bloom[1] if look.chapter == "spire" else look.cap[2], 118, random)
    else:
        _galaxy(sky, "7c9cff" if look.chapter == "ruins" else look.bloom[1], random)
    if look.chapter == "spire":
        _aurora(sky, "8a6cff", 72, random)
    dim, bright = mix(look.sky[2], look.cap[3], 0.3), mix(look.sky[2], look.cap[3], 0.75)
    for index in range(260):
        sx, sy = random.randrange(640), int(250 * random.random() ** 1.4)
        if index % 20 == 0:
            sky.line([(sx - 2, sy), (sx + 2, sy)], dim)
            sky.line([(sx, sy - 2), (sx, sy + 2)], dim)
        sky.dot(sx, sy, bright if index % 4 == 0 else dim)
    stars = [(400 + step * 24 + random.randint(-8, 8), 44 + random.randint(-20, 20)) for step in range(7)]
    sky.line(stars, mix(look.sky[1], look.cap[2], 0.14))
    for sx, sy in stars:
        sky.diamond(sx, sy, 1, 1, bright)
    _moon(sky, look)
    for cx, base, w, _ in _CLOUDS[look.chapter][:2]:
        for step in range(4):
            left, top, length = cx - w / 2 + random.uniform(0, w / 2), base - step * 7, w * (0.7 - step * 0.13)
            sky.poly(
                [(left, top), (left + 6, top - 6), (left + length + 6, top - 6), (left + length, top)], look.cloud[1]
            )
            sky.line([(left + 6, top - 6), (left + length * 0.7, top - 6)], look.cloud[2])


def sky(look: Look) -> Canvas:
    canvas = Canvas(640, 360, look.sky[0])
    for band in range(1, 17):
        stop, step = divmod(band, 4)
        canvas.fill(below(canvas, band * 15), mix(look.sky[stop], look.sky[min(stop + 1, 4)], step / 4))
    (_night if look.night else _day)(canvas, look, Random(look.chapter))
    return canvas
