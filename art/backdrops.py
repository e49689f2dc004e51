"""Compose each chapter's far and near parallax layers. B repeats A's landscape in straight lines."""

from pathlib import Path
from random import Random

import landmarks as shapes
from canvas import Canvas, Ramp, halo, mix
from flora import conifer, crystal, foliage, gem
from palettes import Look, look
from skies import below, cumulus, sky


def _layer() -> Canvas:
    return Canvas(640, shapes.FLOOR, wrap=True)


def _hazed(ramp: Ramp, haze: str, amount: float) -> list[str]:
    return [mix(tone, haze, amount) for tone in ramp]


def _mist(canvas: Canvas, top: int, bottom: int, colour: str, strength: float = 0.22) -> None:
    for step in range(5):
        canvas.glaze(below(canvas, top + (bottom - top) * step // 5), colour, strength)


def _thicket(canvas: Canvas, level: int, ramp: Ramp, night: bool) -> None:
    random = Random(level)
    canvas.rect(0, level + 6, 640, 300, ramp[0])
    for x in random.sample(range(0, 640, 20), 32):
        y, radius = level + random.randint(-8, 10), random.randint(13, 22)
        if night:
            gem(
                canvas,
                x + random.randint(-5, 5),
                y + 4,
                radius * 1.3,
                radius,
                [*ramp[:2], mix(ramp[1], ramp[2], 0.6), ramp[2]],
            )
        else:
            foliage(canvas, x, y, radius, radius * 0.65, ramp[:3], random, 3)


def _sea(canvas: Canvas, level: int, deep: str, glint: str) -> None:
    random = Random(level)
    for depth in range(shapes.FLOOR - level):
        canvas.paste(canvas.crop(0, level - 1 - depth, 640, 1), (0, 2, 0, -2)[depth // 2 % 4], level + depth)
    water = Canvas(640, shapes.FLOOR - level, deep).paste(canvas.crop(0, level, 640, shapes.FLOOR - level))
    canvas.paste(water.glaze(water.mask(), deep, 0.68), 0, level)
    canvas.rect(0, level, 640, 1, glint)
    for _ in range(150):
        canvas.rect(
            random.randrange(640),
            level + 2 + 90 * random.random() ** 2,
            random.randint(3, 18),
            1,
            mix(deep, glint, 0.6),
        )


def _cloud_sea(canvas: Canvas, level: int, ramp: Ramp, night: bool) -> None:
    random = Random(level)
    for x in range(0, 640, 128):
        if night:
            for dx in (0, 64):
                gem(
                    canvas,
                    x + dx + random.randint(-20, 20),
                    level + random.randint(-2, 4),
                    72,
                    18,
                    [ramp[0], ramp[0], ramp[1], ramp[2]],
                )
        else:
            cumulus(canvas, x + random.randint(-20, 20), level, 220, random.randint(24, 42), ramp, random, flat=False)
    canvas.rect(0, level + 2, 640, 300, ramp[0])


def _grove(style: Look) -> tuple[Canvas, Canvas]:
    far, near, night, random = _layer(), _layer(), style.night, Random(1)
    for x, top, half in ((60, 92, 230), (420, 84, 240), (590, 104, 200)):
        shapes.mountain(far, x, top, half, _hazed(style.far, style.sky[3], 0.45), night, 20)
    for x, top, half in ((270, 52, 270), (520, 108, 230)):
        shapes.mountain(far, x, top, half, style.far, night, 38)
    _mist(far, 120, 190, style.sky[4 if night else 3], 0.17)
    for level, phase, amount in ((176, 1.0, 0.62), (198, 3.4, 0.42)):
        ramp = _hazed(style.near, style.sky[3], amount)
        heights = shapes.hills(far, level, 8, phase, ramp[1], ramp[3], night)
        for x in (random.randrange(640) for _ in range(90)):
            if x % 213 < 130:
                conifer(far, x, heights[x] + random.randint(3, 10), random.randint(12, 24), ramp[0], ramp[2])
    for x, top, size in ((140, 138, 38), (345, 160, 30), (480, 132, 42)):
        shapes.great_tree(near, x, top, size, _hazed(style.near, style.sky[3], 0.3), night)
    _thicket(near, 228, _hazed(style.near, style.sky[3], 0.3), night)
    for x, top, size in ((48, 62, 72), (560, 104, 54)):
        shapes.great_tree(near, x, top, size, style.near, night)
    _thicket(near, 262, style.near, night)
    if night:
        glass = _hazed(style.leaf, style.near[2], 0.45)
        for x, height in ((100, 74), (250, 60), (410, 84), (620, 56)):
            for dx, half, scale, lean in ((0, 7, 1.0, 3), (-10, 5, 0.7, -12), (11, 5, 0.6, 13)):
                crystal(near, x + dx, 270, half, height * scale, lean, glass)
        _thicket(near, 278, style.near, night)
        for _ in range(36):
            x, y = random.randrange(640), random.randint(110, 250)
            halo(near, x, y, (2,), style.cap[2] + "20")
            near.dot(x, y, mix(style.near[3], style.cap[2], 0.5))
    return far, near


def _ruins(style: Look) -> tuple[Canvas, Canvas]:
    far, near, night = _layer(), _layer(), style.night
    distant = _hazed(style.far, style.sky[4], 0.45)
    shapes.hills(far, 166, 10, 0.6, distant[1], distant[3], night)
    shapes.ziggurat(far, 90, 124, 9, distant, night)
    shapes.ziggurat(far, 560, 134, 8, distant, night)
    shapes.ziggurat(far, 372, 66, 14, style.far, night)
    for x, top in ((212, 146), (228, 158), (500, 150), (20, 156)):
        shapes.pillar(far, x, top, 7, style.far, x % 8 == 4)
    _mist(far, 140, 190, style.sky[4], 0.13)
    # It takes the sky's colour, so that only water which drowns is blue.
    sea = style.far[1] if night else "f2cdb0"
    _sea(far, 188, sea, style.far[3] if night else "f4f6dc")
    green = style.near if night else _hazed(style.leaf, style.near[2], 0.5)
    shapes.aqueduct(near, -40, 104, 4, style.near, night)
    for x, top, w, broken in ((452, 116, 18, False), (502, 116, 18, False), (552, 168, 18, True), (250, 190, 16, True)):
        shapes.pillar(near, x, top, w, style.near, broken)
    shapes.shaft(near, 442, 104, 90, style.near, 115)
    random = Random(2)
    for x, y in ((-20, 103), (4, 104), (70, 103), (462, 103), (112, 132)):
        if not night:
            for dx in (-7, -1, 6):
                for drop in range(0, random.randint(12, 42), 3):
                    near.rect(x + dx + drop % 2, y + drop, 2, 3, green[drop % 2 + 1])
            foliage(near, x, y, 13, 4, green, random)
        else:
            crystal(near, x, y + 1, 3, 16, 2, green)
    for x, top, lean in ((205, 170, 14), (414, 164, -16), (392, 196, -8)):
        shapes.palm(near, x, top, lean, green, night)
    _mist(near, 200, 262, sea, 0.1)
    _sea(near, 262, style.near[2] if night else "e6b9a0", style.near[3] if night else "fae6c8")
    return far, near


def _works(style: Look) -> tuple[Canvas, Canvas]:
    far, near, night, random = _layer(), _layer(), style.night, Random(3)
    light = mix(style.near[2], style.bloom[1 if night else 2], 0.55)
    distant = _hazed(style.far, style.sky[4], 0.45)
    for x in range(0, 640, 20):
        shapes.shaft(far, x, random.randint(130, 180), random.randint(12, 30), distant)
    for x, top, w in ((70, 84, 12), (96, 108, 9), (338, 70, 14), (366, 100, 10), (540, 96, 12)):
        shapes.smoke(far, x + w / 2, top, style.cloud[1:], night)
        shapes.chimney(far, x, top, w, style.far)
    for x in (180, 460):
        shapes.dome(far, x, 160, 26, style.far, night)
        shapes.shaft(far, x - 26, 160, 53, style.far)
    for x, top, bays in ((20, 176, 5), (250, 168, 7), (505, 182, 5)):
        shapes.hall(far, x, top, bays, style.far, mix(style.far[2], light, 0.6))
    far.rect(0, 230, 640, 70, style.far[0])
    _mist(far, 180, 260, style.sky[4], 0.16)
    shapes.gear(near, 92, 190, 58, style.near, night)
    shapes.gear(near, 176, 232, 32, style.near, night)
    shapes.truss(near, 560, 72, 19, style.near[1], upright=True)
    shapes.truss(near, 452, 82, 13, style.near[1])
    near.line([(456, 82), (566, 58), (606, 82)], style.near[1])
    near.rect(565, 58, 2, 16, style.near[1])
    near.rect(476, 94, 1, 40, style.near[0])
    shapes.dome(near, 476, 140, 7, style.near, night)
    for x, top, radius in ((398, 190, 30), (452, 212, 20)):
        shapes.dome(near, x, top, radius, style.near, night)
        shapes.chimney(near, x - radius, top, radius * 2 + 1, style.near)
        near.rect(x - 6, top + 20, 13, 3, light)
    shapes.chimney(near, 272, 164, 16, style.near)
    for y, thick in ((232, 9), (250, 5)):
        near.rect(0, y, 640, thick, style.near[0])
        near.rect(0, y, 640, thick - 3, style.near[1])
        near.rect(0, y + 1, 640, 1, style.near[3])
        for x in range(y % 40, 640, 80):
            shapes.shaft(near, x, y - 2, 5, style.near, y + thick + 2)
            near.rect(x + 1, y + thick, 3, 60, style.near[0])
    near.rect(0, 272, 640, 28, style.near[0])
    _mist(near, 220, 300, style.sky[3], 0.07)
    return far, near


def _spire(style: Look) -> tuple[Canvas, Canvas]:
    far, near, night = _layer(), _layer(), style.night
    light = mix(style.near[2], style.bloom[1 if night else 2], 0.7)
    for x, top, half in ((30, 116, 170), (230, 104, 180), (560, 110, 170)):
        shapes.mountain(far, x, top, half, _hazed(style.far, style.sky[3], 0.4), night, 36)
    for x, top, half in ((340, 44, 220), (440, 112, 160)):
        shapes.mountain(far, x, top, half, style.far, night, 70)
    _mist(far, 140, 200, style.sky[3], 0.14)
    _cloud_sea(far, 204, _hazed(style.cloud, style.sky[4], 0.45), night)
    _cloud_sea(far, 240, _hazed(style.cloud, style.cloud[0], 0.3), night)
    shapes.aqueduct(near, 520, 176, 3, style.near, night)
    shapes.observatory(near, 530, 112, 30, style.near, light, night)
    shapes.observatory(near, 48, 160, 17, style.near, light, night)
    for x, top, half in ((170, 206, 70), (470, 196, 80)):
        shapes.mountain(near, x, top, half, style.near, night, 22)
    for x, base, height in ((136, 256, 40), (206, 262, 46), (222, 268, 34), (428, 262, 44)):
        conifer(near, x, base, height, style.near[0], style.near[2], "" if night else style.near[3])
    _cloud_sea(near, 280, _hazed(style.cloud, style.near[1], 0.5 if night else 0.22), night)
    return far, near


def build(chapter: str, assets: Path) -> None:
    compose = {"grove": _grove, "ruins": _ruins, "works": _works, "spire": _spire}[chapter]
    for reality in "ab":
        style = look(chapter, reality)
        for name, picture in zip(("sky", "far", "near"), (sky(style), *compose(style))):
            picture.save(assets / "art" / f"{chapter}-{name}-{reality}.png")
