"""The large shapes that backdrops are composed of. Ramps have four tones; light comes from the left."""

import math
from random import Random

import numpy as np

from canvas import CLEAR, Canvas, Point, Ramp, mix
from flora import foliage, frond, gem

FLOOR = 300


def _ragged(start: Point, end: Point, roughness: float, random: Random, levels: int = 4) -> list[Point]:
    if not levels or not roughness:
        return [start, end]
    middle = (
        (start[0] + end[0]) / 2 + random.uniform(-1, 1) * roughness,
        (start[1] + end[1]) / 2 + random.uniform(-0.6, 0.6) * roughness,
    )
    halves = [_ragged(p, q, roughness * 0.58, random, levels - 1) for p, q in ((start, middle), (middle, end))]
    return halves[0] + halves[1][1:]


def mountain(canvas: Canvas, x: int, top: int, half: int, ramp: Ramp, night: bool, snow: int = 0) -> None:
    random, layer = Random(x), Canvas(canvas.w, canvas.h, wrap=True)
    peak, roughness = (x, top), 0 if night else 15
    left, right = (_ragged(peak, (x + side * half, FLOOR), roughness, random, 5) for side in (-1, 1))
    knee = (x + half * 0.12, top + 50)
    ridge = _ragged(peak, knee, roughness * 0.6, random, 3) + _ragged(
        knee, (x - half * 0.25, FLOOR), roughness * 1.4, random
    )
    layer.poly(left[::-1] + right, ramp[0])
    body = layer.mask()
    layer.poly(left[::-1] + ridge, ramp[1])
    if night:
        layer.poly([peak, knee, (x - half * 0.6, FLOOR)], ramp[2])
        layer.line([left[-1], peak, knee], ramp[3])
    else:
        for index in range(5, 22, 4):
            for (sx, sy), side, tone in ((left[index], 1, 0), (right[index], -1, 1)):
                gully = _ragged((sx + side * 4, sy + 4), (sx + side * 9, sy + 44), 5, random, 3)
                layer.poly([*gully, (sx + side * 14, sy + 26)], mix(ramp[tone], ramp[1 - tone], 0.3))
        ys, xs = np.ogrid[: canvas.h, : canvas.w]
        snowline = np.interp(xs, range(0, 641, 8), [top + snow + random.uniform(-0.3, 0.3) * snow for _ in range(81)])
        lit = layer.where(ramp[1])
        layer.fill(ys < snowline, ramp[2]).fill((ys < snowline) & lit, ramp[3]).fill(~body, CLEAR)
    canvas.paste(layer)


def hills(canvas: Canvas, level: int, swell: int, phase: float, face: str, rim: str, night: bool) -> list[float]:
    """Rolling ground; returns its height in every column."""
    xs = np.arange(641)
    heights = level + swell * (np.sin(xs * math.tau / 320 + phase) + 0.6 * np.sin(xs * math.tau * 3 / 640 + phase * 2))
    if night:
        heights = np.interp(xs, xs[::40], heights[::40])
    ys = np.arange(canvas.h)[:, None]
    canvas.fill(ys >= heights[:640], rim).fill(ys >= heights[:640] + (1 if night else 2), face)
    return list(heights)


def great_tree(canvas: Canvas, x: int, top: int, size: int, ramp: Ramp, night: bool) -> None:
    random, girth = Random(x), size / 9
    fork = top + size * 1.25
    trunk = [(x - girth * 2, FLOOR), (x - girth * 0.8, fork + size * 0.6), (x - girth * 0.7, top + size / 2)]
    canvas.poly(trunk + [(2 * x - px, py) for px, py in trunk[::-1]], ramp[0])
    canvas.line([(px + 1, py) for px, py in trunk], ramp[1], 2)
    clumps = (
        (0, 0.3, 0.5),
        (-0.5, 0.5, 0.42),
        (0.52, 0.52, 0.44),
        (-0.85, 0.85, 0.3),
        (0.88, 0.88, 0.3),
        (0.2, 0.78, 0.38),
        (-0.3, 0.88, 0.32),
    )
    for dx, dy, _ in clumps:
        canvas.line(
            [(x, fork + size * 0.25), (x + dx * size * 0.6, fork - size * 0.1), (x + dx * size, top + dy * size)],
            ramp[0],
            max(2, round(girth / 2)),
        )
    for dx, dy, radius in clumps:
        if night:
            gem(canvas, x + dx * size, top + dy * size, radius * size * 1.1, radius * size * 0.9, ramp)
        else:
            foliage(canvas, x + dx * size, top + dy * size, radius * size, radius * size * 0.62, ramp, random, 3)


def shaft(canvas: Canvas, x: float, top: float, w: float, ramp: Ramp, bottom: float = FLOOR) -> None:
    """An upright cylinder or wall."""
    canvas.rect(x, top, w, bottom - top, ramp[0])
    canvas.rect(x, top, w * 0.68, bottom - top, ramp[1])
    canvas.rect(x + 1, top, w * 0.26, bottom - top, ramp[2])
    canvas.rect(x, top, w, 1, ramp[3])


def arch(canvas: Canvas, x: float, top: float, half: int, bottom: float, colour: str, night: bool) -> None:
    (canvas.diamond if night else canvas.oval)(x, top + half, half, half, colour)
    canvas.rect(x - half, top + half, 2 * half + 1, bottom - top - half, colour)


def ziggurat(canvas: Canvas, x: int, top: int, step: int, ramp: Ramp, night: bool) -> None:
    for tier in range(10):
        half, y = step * (1.2 + tier * 0.8), top + tier * step
        canvas.rect(x - half, y, half * 2, step, ramp[0])
        canvas.rect(x - half, y, half * 1.35, step, ramp[1])
        canvas.rect(x - half - 1, y, half * 1.35 + 1, 2 - night, ramp[3])
        for offset in range(5, int(half * 1.3), 8):
            canvas.rect(x - half + offset, y + 5, 2, step - 8, ramp[3 if night and (offset + tier) % 3 == 0 else 0])
    for y in range(top + step, top + step * 10, 2):
        spread = (y - top) * 0.12
        canvas.rect(x - step * 0.7 - spread * 2.4, y, step * 0.6 + spread, 2, ramp[1])
        canvas.rect(x - step * 0.7 - spread * 2.4, y, step * 0.6 + spread, 1, ramp[2])
    if night:
        gem(canvas, x, top - step * 1.3, step * 0.5, step, [*ramp[1:], ramp[3]])
    else:
        canvas.rect(x - step * 0.6, top - step * 0.5, step * 1.2, step * 0.5, ramp[1])


def pillar(canvas: Canvas, x: int, top: int, w: int, ramp: Ramp, broken: bool) -> None:
    layer = Canvas(canvas.w, canvas.h, wrap=True)
    shaft(layer, x, top, w, ramp)
    for offset in range(4, w, 4):
        layer.rect(x + offset, top + 8, 1, FLOOR, mix(ramp[0], ramp[1], 0.5))
    for y in range(top + 26, FLOOR, 26):
        layer.rect(x, y, w, 1, ramp[0])
    if broken:
        layer.poly(
            [(x + 3, top), (x + w, top), (x + w, top + 13), (x + w * 0.6, top + 6), (x + w * 0.4, top + 7)], CLEAR
        )
    else:
        shaft(layer, x - 2, top + 4, w + 4, ramp, top + 7)
        shaft(layer, x - 4, top - 1, w + 8, ramp, top + 4)
    canvas.paste(layer)


def aqueduct(canvas: Canvas, x: int, top: int, spans: int, ramp: Ramp, night: bool) -> None:
    layer, random, w = Canvas(canvas.w, canvas.h, wrap=True), Random(x), spans * 48 + 12
    layer.rect(x, top, w, FLOOR, ramp[1])
    for y in range(top + 6, FLOOR, 6):
        for _ in range(spans * 2):
            layer.rect(
                x + random.randrange(w - 10),
                y,
                random.choice((6, 10)),
                5,
                mix(ramp[1], ramp[random.choice((0, 2))], 0.4),
            )
    for y in (top, top + 28):
        layer.rect(x - 2, y, w + 4, 4, ramp[2])
        layer.rect(x, y + 4, w, 2, ramp[0])
    for span in range(spans):
        cx = x + 30 + span * 48
        arch(layer, cx, top + 38, 19, FLOOR, ramp[2], night)
        arch(layer, cx, top + 41, 17, FLOOR, ramp[0], night)
        arch(layer, cx - 2, top + 44, 14, FLOOR, CLEAR, night)
        for dx in (-16, 0, 16):
            arch(layer, cx + dx, top + 9, 5, top + 26, ramp[0], night)
            arch(layer, cx + dx - 1, top + 11, 3, top + 26, CLEAR, night)
    for step in range(5):
        layer.rect(x + w - 50 + step * 11 + random.randint(-3, 3), top - 1, 60, 7 + step * 6, CLEAR)
    canvas.paste(layer.rim(0, -1, ramp[3]))


def palm(canvas: Canvas, x: int, top: int, lean: int, ramp: Ramp, night: bool) -> None:
    canvas.line(
        [(x - lean * (t / 8) ** (1 if night else 0.6), top + (FLOOR - top) * t / 8) for t in range(9)], ramp[0], 3
    )
    for dx, rise in ((-14, 13), (12, 15), (-24, 5), (24, 6), (-21, -6), (22, -6), (-11, -10), (10, -11)):
        frond(canvas, x, top, dx, rise, ramp[1:] if rise > 0 else ramp, night)


def chimney(canvas: Canvas, x: int, top: int, w: int, ramp: Ramp) -> None:
    shaft(canvas, x, top, w, ramp)
    for y in (top, top + 9, top + 44, top + 84):
        shaft(canvas, x - 1, y, w + 2, ramp, y + 3)
        canvas.rect(x, y + 3, w, 1, ramp[0])


def smoke(canvas: Canvas, x: float, y: float, ramp: Ramp, night: bool) -> None:
    """A plume that billows and thins as it drifts to the right."""
    random, plume = Random(int(x)), Canvas(canvas.w, canvas.h, wrap=True)
    puff = plume.diamond if night else plume.oval
    for age in range(13, -1, -1):
        alpha = ("e0", "a8", "68", "38")[age // 4]
        for _ in range(1 + age // 3):
            radius = 3 + age * random.uniform(0.3, 0.6)
            px, py = (
                x + age**1.6 * 1.5 + random.uniform(-age, age) * 0.7,
                y - age * 4.2 + random.uniform(-age, age) * 0.8,
            )
            puff(px, py, radius * 1.15, radius, ramp[0] + alpha)
            puff(px - radius * 0.2, py - radius * 0.25, radius * 0.85, radius * 0.7, ramp[1] + alpha)
    canvas.paste(plume)


def hall(canvas: Canvas, x: int, top: int, bays: int, ramp: Ramp, light: str) -> None:
    random = Random(x)
    canvas.rect(x, top, bays * 22, FLOOR, ramp[0])
    for bay in range(bays):
        left = x + bay * 22
        canvas.poly([(left, top), (left, top - 11), (left + 21, top)], ramp[1])
        canvas.line([(left, top - 11), (left + 21, top)], ramp[2])
        for row in range(3):
            for dx in (4, 9, 14):
                canvas.rect(left + dx, top + 7 + row * 13, 3, 7, light if random.random() < 0.3 else ramp[1])


def gear(canvas: Canvas, x: int, y: int, radius: int, ramp: Ramp, night: bool) -> None:
    layer, teeth = Canvas(canvas.w, canvas.h, wrap=True), radius // 3

    def at(turn: float, reach: float) -> Point:
        return x + math.cos(turn * math.tau) * reach, y + math.sin(turn * math.tau) * reach

    profile = ((0, 0), (0.3, 8), (0.6, 0)) if night else ((0, 0), (0.12, 6), (0.45, 6), (0.57, 0))
    layer.poly([at((tooth + t) / teeth, radius + out) for tooth in range(teeth) for t, out in profile], ramp[1])
    sides = 6 if night else 48
    for reach, colour in ((0.84, ramp[0]), (0.74, CLEAR)):
        layer.poly([at(side / sides, radius * reach) for side in range(sides)], colour)
    for spoke in range(6):
        layer.line([(x, y), at(spoke / 6, radius * 0.85)], ramp[1], radius // 7)
    layer.disc(x, y, radius / 4, ramp[1])
    layer.disc(x, y, radius / 9, ramp[0])
    canvas.paste(layer.rim(1, 1, ramp[0]).rim(-1, -1, ramp[3 if night else 2]))


def truss(canvas: Canvas, x: int, y: int, bays: int, colour: str, upright: bool = False) -> None:
    girder = Canvas(bays * 12 + 1, 12)
    girder.rect(0, 0, girder.w, 2, colour)
    girder.rect(0, 10, girder.w, 2, colour)
    girder.line([(step * 6, step % 2 * 11) for step in range(bays * 2 + 1)], colour)
    canvas.paste(girder.turned() if upright else girder, x, y)


def dome(canvas: Canvas, x: int, y: int, radius: int, ramp: Ramp, night: bool) -> None:
    """A cupola whose base is at y; draw what carries it afterwards."""
    if night:
        gem(canvas, x, y, radius, radius * 1.1, ramp)
        return
    for tone, shift, scale in ((0, 0, 1.0), (1, 0.14, 0.84), (2, 0.3, 0.56), (3, 0.46, 0.2)):
        canvas.disc(x - radius * shift, y - radius * shift, radius * scale, ramp[tone])


def observatory(canvas: Canvas, x: int, y: int, radius: int, ramp: Ramp, light: str, night: bool) -> None:
    for width, reach, tone in ((radius // 4, 1.6, 0), (radius // 3, 1.25, 1)):
        canvas.line([(x, y - radius * 0.2), (x + radius * reach * 0.75, y - radius * reach * 0.95)], ramp[tone], width)
    dome(canvas, x, y, radius, ramp, night)
    canvas.line(
        [(x + radius * 0.2, y - radius * 0.85), (x + radius * 0.45, y - radius * 0.5), (x + radius * 0.55, y)],
        ramp[0],
        4,
    )
    for storey in range(3):
        half, top = radius + storey * 4, y + storey * 32
        shaft(canvas, x - half, top, half * 2 + 1, ramp)
        shaft(canvas, x - half - 3, top, half * 2 + 7, ramp, top + 4)
        canvas.rect(x - half, top + 4, half * 2 + 1, 2, ramp[0])
        for index, dx in enumerate(range(-half + 8, half - 4, 11)):
            arch(canvas, x + dx, top + 12, 2, top + 24, light if (index + storey) % 3 == 0 else ramp[0], night)
