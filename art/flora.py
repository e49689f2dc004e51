"""Procedural growth shared by props and backdrops: leaf masses, fronds and crystals."""

import math
from random import Random

from canvas import Canvas, Ramp


def foliage(
    canvas: Canvas, x: float, y: float, rx: float, ry: float, ramp: Ramp, random: Random, leaf: int = 2
) -> None:
    """A rounded mass of leaves, lit from the upper left."""
    for tier, colour in enumerate(ramp):
        scale = 1 - 0.72 * tier / len(ramp)
        cx, cy = x - rx * (1 - scale) * 0.45, y - ry * (1 - scale) * 0.95
        canvas.oval(cx, cy, rx * scale, ry * scale, colour)
        count = max(5, int((rx + ry) * scale * 1.5 / leaf))
        for index in range(count):
            angle = (index + random.random() * 0.6) * math.tau / count
            reach = scale * random.uniform(0.88, 1.1)
            canvas.oval(
                cx + math.cos(angle) * rx * reach, cy + math.sin(angle) * ry * reach, leaf, max(1, leaf - 1), colour
            )


def gem(canvas: Canvas, x: float, y: float, rx: float, ry: float, ramp: Ramp) -> None:
    """Reality B's leaf mass: a cut stone in four tones."""
    x, y, rx, ry = round(x), round(y), round(rx), round(ry)
    left, top, right, bottom, core = (x - rx, y), (x, y - ry), (x + rx, y), (x, y + ry), (x - rx // 5, y + ry // 5)
    canvas.poly([left, top, right, bottom], ramp[0])
    canvas.poly([top, right, core], ramp[1])
    canvas.poly([left, bottom, core], ramp[1])
    canvas.poly([left, top, core], ramp[2])
    canvas.line([left, top], ramp[3])


def crystal(canvas: Canvas, x: float, base: float, half: int, height: float, lean: float, ramp: Ramp) -> None:
    """A pointed prism standing on `base`."""
    shoulder, top = base - height + half * 1.4, x + lean
    tip = (top + lean * 0.15, base - height)
    canvas.poly([(x - half, base), (top - half, shoulder), tip, (top + half, shoulder), (x + half, base)], ramp[0])
    canvas.poly(
        [(x - half, base), (top - half, shoulder), tip, (top + half / 3, shoulder + 1), (x + half / 3, base)], ramp[1]
    )
    canvas.poly([(top - half, shoulder), tip, (top, shoulder + 1)], ramp[2])
    canvas.line([(x - half + lean / 2, (base + shoulder) / 2), (top - half, shoulder)], ramp[2])
    canvas.line([(top - half, shoulder), tip], ramp[3])


def frond(canvas: Canvas, x: float, y: float, dx: float, rise: float, ramp: Ramp, straight: bool = False) -> None:
    """One palm or fern leaf arching from (x, y)."""
    steps = int(abs(dx) + abs(rise)) + 2
    for step in range(steps + 1):
        t = step / steps
        lift = rise * t if straight else rise * t + abs(dx) * (0.9 * t - 1.1 * t * t)
        px, py = round(x + dx * t), round(y - lift)
        canvas.rect(px, py, 1, 2 + math.sin(t * math.pi) * (3 if px % 2 else 1) * min(1, steps / 20), ramp[0])
        canvas.dot(px, py, ramp[1])


def conifer(canvas: Canvas, x: float, base: float, height: float, dark: str, light: str, snow: str = "") -> None:
    tiers = max(3, int(height / 7))
    canvas.rect(x - 1, base - height / 3, 2, height / 3, dark)
    for tier in range(tiers, 0, -1):
        y, half = base - height + height * 0.88 * tier / tiers, 1 + height * 0.24 * tier / tiers
        tip = (x, max(base - height, y - height / tiers * 1.9))
        canvas.poly([(x - half, y), tip, (x + half, y), (x, y + 1)], dark)
        canvas.poly([(x - half, y - 1), tip, (x, y - 3)], snow or light)
