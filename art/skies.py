"""Opaque skies: banded gradients with a sun and cumulus by day, a cut moon, stars and aurora by night."""

import math
from random import Random

import numpy as np

from canvas import CLEAR, Canvas, Ramp, halo, mix
from palettes import Look

# Where the sun and moon stand, and their radius.
_ORBS = {"grove": (132, 66, 19), "ruins": (196, 128, 32), "works": (236, 118, 42), "spire": (120, 112, 22)}
_CLOUDS = {
    "grove": ((470, 168, 270, 88), (40, 176, 210, 52), (262, 74, 96, 20), (590, 48, 80, 14)),
    "ruins": ((520, 190, 250, 62), (30, 200, 160, 36), (400, 62, 110, 16)),
    "works": ((540, 150, 260, 66), (50, 110, 170, 34), (380, 48, 120, 18)),
    "spire": ((500, 232, 300, 84), (90, 240, 230, 50), (330, 70, 90, 14)),
}


def below(canvas: Canvas, level: float) -> np.ndarray:
    """Everything under a height, with two dithered rows to soften the step."""
    ys, xs = np.ogrid[: canvas.h, : canvas.w]
    return (ys >= level + 1) | ((ys >= level - 1) & ((xs + ys) % 2 == 0))


def cumulus(canvas: Canvas, x: float, base: float, w: int, h: int, ramp: Ramp, random: Random, flat: bool = True) -> None:
    """Heaps of puffs, back row first, each lit from the upper left."""
    cloud = Canvas(w + 2 * h, 2 * h)
    for row, height in enumerate((1.0, 0.62, 0.28)):
        puffs, along = [], random.uniform(0, 0.06)
        while along < 1:
            bulk = math.sin(along * math.pi) ** (2.2 - row * 0.7) * random.uniform(0.7, 1)
            radius = max(3.0, h * (0.07 + 0.2 * bulk) * random.uniform(0.7, 1.1))
            puffs.append((h + along * w, h - h * height * bulk + radius * 0.7, radius))
            along += radius * 1.05 / w
        for px, py, radius in puffs:
            cloud.oval(px, py, radius * 1.25, radius, ramp[1])
            cloud.rect(px - radius, py, radius * 2, h - py + 1, ramp[1])
        for px, py, radius in puffs:
            cloud.oval(px - 1, py - radius * 0.2, radius * 1.1, radius * 0.8, ramp[2 if row < 2 else 1])
        for px, py, radius in puffs:
            cloud.oval(px + radius * 0.45, py + radius * 0.75, radius * 1.05, radius * 0.85, ramp[1 if row < 2 else 0])
    if flat:
        cloud.rect(0, h + 1, cloud.w, h, CLEAR)
    canvas.paste(cloud, x - w / 2 - h, base - h)


def _streak(canvas: Canvas, x: float, y: float, w: float, colour: str, random: Random) -> None:
    for row in range(3):
        canvas.rect(x + random.uniform(-w, w) / 4, y + row * 2, w * random.uniform(0.5, 1), 2 - row % 2, colour)


def _day(sky: Canvas, look: Look, random: Random) -> None:
    x, y, radius = _ORBS[look.chapter]
    halo(sky, x, y, (radius + 58, radius + 32, radius + 15, radius + 5), "fff4c826")
    sky.disc(x, y, radius, "fff3c4")
    sky.disc(x, y, radius - 2, "fffdf0")
    for _ in range(9):
        _streak(sky, random.uniform(-30, 620), random.uniform(50, 190), random.uniform(40, 110), mix(look.sky[2], look.cloud[2], 0.45), random)
    for cloud in _CLOUDS[look.chapter]:
        cumulus(sky, *cloud, look.cloud, random)
    for _ in range(5):
        bx, by = 330 + random.randint(-36, 36), 108 + random.randint(-14, 14)
        sky.line([(bx - 2, by - 1), (bx - 1, by - 1), (bx, by), (bx + 1, by - 1), (bx + 2, by - 1)], look.near[1])


def _aurora(sky: Canvas, colour: str, level: int, random: Random) -> None:
    ys, xs = np.ogrid[: sky.h, : sky.w]
    hem = np.interp(xs, np.linspace(0, 640, 8), [level + random.randint(-30, 30) for _ in range(8)])
    rays = np.repeat([random.uniform(0.7, 1.15) for _ in range(160)], 4) * (0.7 + 0.3 * np.sin(xs / 47 + level))
    for reach in (66, 40, 20, 6):
        sky.glaze((ys < hem) & (ys > hem - reach * rays), colour, 0.055)


def _night(sky: Canvas, look: Look, random: Random) -> None:
    if look.chapter in ("spire", "grove"):
        _aurora(sky, look.bloom[1] if look.chapter == "spire" else look.cap[2], 118, random)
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
    x, y, radius = _ORBS[look.chapter]
    radius += 5
    ys, xs = np.ogrid[: sky.h, : sky.w]
    distance = np.maximum(np.maximum(abs(xs - x), abs(ys - y)), (abs(xs - x) + abs(ys - y)) * 0.707)
    for reach in (40, 20, 7):
        sky.glaze(distance < radius + reach, look.cap[2], 0.05)
    sky.fill(distance < radius, mix(look.cap[3], look.sky[4], 0.18))
    sky.fill((distance < radius - 3) & (xs - x > y - ys - radius), mix(look.cap[2], look.sky[4], 0.3))
    shadow = np.roll(distance, (-radius // 5, radius * 2 // 5), (0, 1)) < radius * 0.92
    sky.fill((distance < radius - 1) & shadow, look.sky[2])
    for cx, base, w, _ in _CLOUDS[look.chapter][:2]:
        for step in range(4):
            left, top, length = cx - w / 2 + random.uniform(0, w / 2), base - step * 7, w * (0.7 - step * 0.13)
            sky.poly([(left, top), (left + 6, top - 6), (left + length + 6, top - 6), (left + length, top)], look.cloud[1])
            sky.line([(left + 6, top - 6), (left + length * 0.7, top - 6)], look.cloud[2])


def sky(look: Look) -> Canvas:
    canvas = Canvas(640, 360, look.sky[0])
    for band in range(1, 17):
        stop, step = divmod(band, 4)
        canvas.fill(below(canvas, band * 15), mix(look.sky[stop], look.sky[min(stop + 1, 4)], step / 4))
    (_night if look.night else _day)(canvas, look, Random(look.chapter))
    return canvas
