"""Decoration: small text-grid props and procedural plants, muted so that they never read as gameplay."""

import math
from collections.abc import Callable
from random import Random

import props
from canvas import CLEAR, Canvas, grid, halo, mix, standing
from flora import conifer, crystal, foliage, frond, gem
from palettes import Look

Frames = list[Canvas]
_SWAY = (0, 1, 0, -1)


def _inks(look: Look) -> dict[str, str]:
    stone = [mix(tone, look.cap[1] if look.night else look.near[1], 0.2) for tone in look.rock]
    return dict(zip("012345abcdghijpqr", stone + look.cap + look.leaf + look.bloom))


def _prop(text: str, w: int = 16, h: int = 16) -> Callable[[Look], Frames]:
    return lambda look: [standing(grid(text, _inks(look)), w, h)]


def _swaying(picture: Canvas, bend: Callable[[int], float]) -> Frames:
    frames = []
    for sway in _SWAY:
        frame = Canvas(picture.w, picture.h)
        for y in range(picture.h):
            frame.paste(picture.crop(0, y, picture.w, 1), round(sway * bend(y)), y)
        frames.append(frame)
    return frames


def _tuft(look: Look, seed: int, tallest: int) -> Frames:
    random, tile = Random(seed), Canvas(16, 16)
    if look.chapter == "spire" and not look.night:
        x = random.randint(5, 10)
        tile.oval(x, 16, 5, 2, look.cap[1])
        tile.oval(x - 1, 16, 3, 2, look.cap[3])
        if tallest > 6:
            tile.line([(x + 2, 13), (x + 3, 10)], look.rock[4])
            tile.line([(x + 1, 13), (x, 11)], look.rock[4])
        return [tile]
    if look.chapter == "works":
        x = random.randint(2, 9)
        return [
            tile.paste(grid((".cb. cbba", "c...c bcccb", ".c. .b. cba")[seed % 3], _inks(look)), x, 13 + (seed % 3 < 2))
        ]
    blades = range(1, 15, 2) if look.chapter == "grove" and not look.night else random.sample(range(2, 14, 2), 3)
    for x in blades:
        height, lean = random.randint(1, tallest), random.choice((-1, 0, 1))
        ramp = look.cap if look.chapter == "grove" and not look.night else look.leaf
        tile.line([(x, 15), (x + lean, 16 - height)], ramp[random.choice((1, 2))])
        tile.dot(x + lean, 16 - height, ramp[3 if height > 3 else 2])
    return _swaying(tile, lambda y: y < 13) if tallest > 4 and not look.night else [tile]


def _flowers(look: Look, index: int) -> Frames:
    picture = standing(grid((props.GLOW_FLOWERS if look.night else props.FLOWERS)[index], _inks(look)))
    if not look.night:
        return _swaying(picture, lambda y: y < 12)
    frames = [Canvas(16, 16) for _ in range(4)]
    for frame, radius in zip(frames, (4, 5, 6, 5)):
        halo(frame, (4, 7)[index], (9, 8)[index], (radius - 1 + index, 3), look.bloom[1] + "1c")
        frame.paste(picture)
    return frames


def _bush(look: Look, w: int, h: int) -> Frames:
    tile, random = Canvas(w, h), Random(w)
    for across, size in ((0.48, 1.0), (0.27, 0.62), (0.72, 0.55)):
        if look.night:
            gem(tile, w * across, h - h * size * 0.3, w * size * 0.3, h * size * 0.62, look.leaf)
        else:
            foliage(tile, w * across, h - h * size * 0.25, w * size * 0.27, h * size * 0.5, look.leaf, random)
    if not look.night:
        for _ in range(w // 8):
            tile.paste(
                grid("qr pq", _inks(look)), random.randint(w // 5, w * 3 // 4), random.randint(h * 5 // 8, h - 3)
            )
    return [tile]


def _fern(look: Look) -> Frames:
    tile = Canvas(32, 16)
    for dx, rise, tone in ((-7, 12, 0), (6, 13, 0), (-13, 6, 1), (13, 7, 1), (-8, 3, 2), (8, 3, 2)):
        frond(tile, 16, 15, dx, rise, look.leaf[tone:], look.night)
    return [tile]


def _crystals(look: Look, size: int) -> Frames:
    """A boulder by day, a crystal cluster by night."""
    tile = Canvas(size, size)
    if look.night:
        for across, half, height, lean in ((0.5, 0.13, 0.85, 0.05), (0.32, 0.1, 0.52, -0.14), (0.68, 0.1, 0.42, 0.14)):
            crystal(tile, size * across, size, round(size * half), size * height, size * lean, look.leaf)
        return [tile]
    if size == 16:
        return _prop(props.BOULDER)(look)
    inks = _inks(look)
    for ink, x, y, rx, ry in (("2", 15, 26, 11, 14), ("3", 14, 24, 9, 12), ("4", 12, 20, 6, 7)):
        tile.oval(x, y, rx, ry, inks[ink])
    tile.line([(17, 20), (15, 24), (17, 27), (16, 31)], inks["2"])
    foliage(tile, 13, 14, 6, 2, look.cap[1:] if look.chapter == "spire" else look.leaf, Random(3))
    return [tile.paste(grid(props.BOULDER, inks), 18, 25)]


def _lit(look: Look, picture: Canvas, x: int, y: int, radius: int) -> Frames:
    frames = []
    for flicker in (0, 1, 0, 2):
        frame = Canvas(picture.w, picture.h)
        halo(
            frame,
            x,
            y,
            (radius - flicker, radius * 2 // 3 - flicker // 2, 4),
            (look.bloom[1] if look.night else "ffe08c") + "1e",
        )
        frames.append(frame.paste(picture))
    return frames


def _lantern(look: Look) -> Canvas:
    flame = {} if look.night else {"p": "f08a3c", "q": "ffc85c", "r": "fff6c8"}
    return grid(props.LANTERN_B if look.night else props.LANTERN, _inks(look) | flame)


def _lamp_post(look: Look) -> Frames:
    tile, inks = Canvas(32, 48), _inks(look)
    tile.line([(8, 47), (8, 15), (11, 12), (16, 12), (16, 15)], inks["2"])
    tile.line([(7, 47), (7, 15), (11, 11), (17, 11)], inks["4"])
    tile.paste(grid(".43. .43. 5432 4332", inks), 6, 44)
    return _lit(look, tile.paste(_lantern(look), 13, 15), 16, 19, 14)


def _chain(tile: Canvas, look: Look, x: int, length: int) -> None:
    for y in range(0, length, 4):
        tile.paste(grid(".3. 4.2 4.2 .3.", _inks(look)), x - 1, y)


def _hanging_lamp(look: Look) -> Frames:
    tile = Canvas(32, 32)
    _chain(tile, look, 16, 12)
    return _lit(look, tile.paste(_lantern(look), 13, 12), 16, 16, 14)


def _hook(look: Look) -> Frames:
    tile = Canvas(16, 32)
    _chain(tile, look, 8, 20)
    tile.paste(grid("..443. ..432. ...3.. ...43. 4...43 43..43 .4332.", _inks(look)), 5, 20)
    return _swaying(tile, lambda y: y / 26)


def _vine(look: Look, h: int) -> Frames:
    tile, inks = Canvas(16, h), _inks(look)
    for x, length in ((4, h * 5 // 9), (10, h - 4)):
        if look.night:
            tile.rect(x, 0, 1, length, look.leaf[1])
            for y in range(length % 8 + 2, length, 8):
                tile.diamond(x, y, 1, 2, look.leaf[2])
            tile.paste(grid(".q. qrq .p.", inks), x - 1, length)
            continue
        tile.line([(x + math.sin(y / 4), y) for y in range(length)], look.leaf[0])
        for index, y in enumerate(range(0, length, 3)):
            leaf = grid("ji. ihh .hg" if index % 3 else "ih. hgg", inks)
            tile.paste(leaf.mirrored() if index % 2 else leaf, x - 3 * (index % 2) + math.sin(y / 4), y)
    return _swaying(tile, lambda y: y / h * 1.3)


def _fringe(look: Look, seed: int) -> Frames:
    """Moss, icicles or slack cable under a ceiling; blunt and dull, unlike spikes."""
    tile, random = Canvas(16, 16), Random(seed)
    if look.chapter == "works":
        tile.oval(8, -1, 7, 4 + seed * 2, look.leaf[1], ring=1)
        tile.oval(6, -1, 4, 3 + seed, look.rock[3], ring=1)
        return [tile]
    ramp = look.cap if look.chapter == "spire" and not look.night else look.leaf
    for x in sorted(random.sample(range(0, 14, 2), 4)):
        length = random.choice((2, 3, 4, 6, 9))
        tile.rect(x, 0, 3, length // 2 + 1, ramp[0])
        tile.rect(x + 1, 0, 1, length, ramp[1])
        tile.dot(x + 1, length, ramp[2])
    return [tile]


def _column(look: Look, h: int) -> Frames:
    tile, inks = Canvas(16, h), _inks(look)
    for y in range(4, h - 4):
        tile.paste(grid("4444333322" if y % 11 == 0 else "5545443432", inks), 3, y)
    tile.poly([(6, 3), (13, 3), (13, 11), (10, 8), (8, 8)], CLEAR)
    tile.rim(0, -1, look.leaf[3] if look.night else inks["5"])
    tile.paste(grid(".555555444433. .444444333322. 55555554444332 44444443333222", inks), 1, h - 4)
    for y in range(h // 2, h - 4, 4):
        if look.night:
            tile.paste(grid("jj.j j..j" if y % 8 else ".ij. j.ij", inks), 6, y)
        elif look.chapter != "spire":
            tile.paste(grid(".ji. jihh .hg.", inks), 6 + 4 * math.sin(y / 3), y)
    return [tile]


def _pipe(look: Look) -> Frames:
    tile, inks = Canvas(32, 32), _inks(look)
    bend = 4 if look.night else 2
    for width, offset, ink in ((6, 0, "g"), (4, -1, "h"), (1, -1, "i")):
        path = [(7, 33), (7, 14 + bend), (7 + bend, 14), (24 - bend, 14), (24, 14 + bend), (24, 33)]
        tile.line([(x + offset, y + offset) for x, y in path], inks[ink], width)
    for x in (3, 20):
        tile.paste(grid("jjiihhhg iihhhggg", inks), x, 27)
    tile.paste(grid("pqqqqpp ...3... ..443..", inks), 12, 8)
    frames = []
    for frame in range(4):
        steam = Canvas(32, 32)
        for age in (frame, frame + 4):
            steam.disc(22 + age // 2, 11 - age, 1 + age // 3, look.cloud[2] + f"{170 - age * 20:02x}")
        frames.append(steam.paste(tile))
    return frames


def _railing(look: Look) -> Frames:
    tile, inks = Canvas(32, 16), _inks(look)
    for y in (7, 11):
        tile.rect(1, y, 30, 1, inks["4"])
        tile.rect(1, y + 1, 30, y == 7 or look.chapter == "grove", inks["3"])
    for x in (3, 15, 27):
        tile.paste(grid(("dd " if look.chapter == "spire" else "54 ") + "42 " * 10, inks), x, 5)
    return [tile]


def _pine(look: Look) -> Frames:
    tile = Canvas(32, 32)
    for x, height in ((21, 19), (11, 30)):
        conifer(tile, x, 32, height, look.leaf[1], look.leaf[2], "" if look.night else look.cap[2])
    return [tile]


def _pennant(look: Look) -> Frames:
    frames = []
    for frame in range(4):
        tile = Canvas(16, 32)
        tile.rect(2, 3, 1, 29, look.rock[4])
        tile.rect(1, 2, 3, 2, look.bloom[1])
        for x in range(12):
            half, wave = 3.4 - x / 4, math.sin(x / 2 - frame * math.pi / 2)
            tile.rect(3 + x, 9 - half + wave * x / 8, 1, half * 2, look.leaf[2 if wave > 0 else 1])
        frames.append(tile)
    return frames


def _window(look: Look) -> Frames:
    tile = Canvas(16, 32)
    for inset, colour in ((0, look.wall[2]), (1, look.wall[0]), (2, mix(look.sky[3], look.wall[1], 0.3))):
        (tile.diamond if look.night else tile.oval)(8, 10, 6 - inset, 6 - inset, colour)
        tile.rect(2 + inset, 10, 13 - 2 * inset, 17 - inset, colour)
    tile.rect(8, 5, 1, 21, look.wall[0])
    tile.rect(3, 15, 11, 1, look.wall[0])
    tile.rect(1, 26, 15, 2, look.wall[2])
    return [tile]


def _sconce(look: Look) -> Frames:
    return _lit(look, Canvas(32, 32).paste(_lantern(look), 13, 12), 16, 16, 15)


def _furnace(look: Look) -> Frames:
    inks, frames = _inks(look), []
    for frame in range(4):
        tile = Canvas(32, 32)
        tile.paste(grid("554432 .4432. " + ".4332. " * 8, inks), 17, 2)
        for ink, inset in (("1", 0), ("3", 1), ("4", 2), ("3", 4)):
            (tile.diamond if look.night else tile.oval)(15, 20, 11 - inset, 10 - inset, inks[ink])
            tile.rect(4 + inset, 20, 23 - 2 * inset, 12, inks[ink])
        tile.rect(10, 19, 11, 10, inks["1"])
        for x in range(11, 20, 2):
            for ink, height in (("p", 5), ("q", 3), ("r", 1)):
                flame = height + (x * 2 + frame * 3) % 4 // (2 if ink == "r" else 1)
                tile.rect(x, 28 - flame, 1, flame, inks[ink])
        tile.rect(3, 29, 25, 3, inks["2"])
        tile.rect(3, 29, 25, 1, inks["4"])
        frames.append(tile)
    return frames


def _emblem(look: Look) -> Frames:
    """A roundel set in the back wall: a turning fan in the works, a carved sun or star elsewhere."""
    joint, _, light = look.wall
    relief, frames = mix(light, look.leaf[2] if look.night else look.rock[5], 0.22), []
    for frame in range(4 if look.chapter == "works" else 1):
        tile = Canvas(32, 32)
        for radius, colour in ((14, joint), (13, relief), (11, mix(joint, look.rock[1], 0.45))):
            (tile.diamond if look.night else tile.oval)(16, 16, radius + look.night, radius + look.night, colour)
        blades, spread = (5, 0.3) if look.chapter == "works" else (8, 0.0)
        for blade in range(blades):
            angle = (blade + frame / 4) * math.tau / blades
            reach = 9 if spread or blade % 2 == 0 else 7
            tips = [
                (16 + math.cos(angle + turn) * reach, 16 + math.sin(angle + turn) * reach) for turn in (-spread, spread)
            ]
            sweep = (16 + math.cos(angle - spread * 3) * 5, 16 + math.sin(angle - spread * 3) * 5)
            tile.poly([(16, 16), sweep, *tips], light if spread else relief)
        tile.disc(16, 16, 2 if spread else 4, relief)
        frames.append(tile)
    return frames


def lamps(look: Look) -> dict[bytes, str]:
    """What shines at night, by the pixels of its first frame, with the colour of its glow and its alpha first."""
    bright = [_lamp_post(look), _hanging_lamp(look), _sconce(look), _furnace(look)]
    faint = [_flowers(look, 0), _flowers(look, 1)]
    kinds = ((bright, "ff" + look.bloom[2]), (faint, "90" + look.bloom[1]))
    return {frames[0].image.tobytes(): f"#{colour}" for group, colour in kinds for frames in group}


def pieces(look: Look) -> list[tuple[str, str, Frames]]:
    """(place, name, frames) of a chapter's decoration, in the same order in both realities."""
    small = {
        "grove": [
            _flowers(look, 0),
            _flowers(look, 1),
            _flowers(look, 0),
            _prop(props.MUSHROOMS)(look),
            _crystals(look, 16),
        ],
        "ruins": [_prop(props.URN)(look), _prop(props.RUBBLE)(look), _flowers(look, 1), _crystals(look, 16)],
        "works": [
            _prop(props.BARREL)(look),
            _prop(props.GAUGE)(look),
            _crystals(look, 16) if look.night else _prop(props.RUBBLE)(look),
        ],
        "spire": [_crystals(look, 16), _flowers(look, 0) if look.night else _prop(props.CAIRN)(look), _pennant(look)],
    }[look.chapter]
    large = {
        "grove": [_bush(look, 32, 16), _bush(look, 48, 32), _fern(look), _crystals(look, 32), _railing(look)],
        "ruins": [
            _column(look, 32),
            _column(look, 48),
            _fern(look),
            _bush(look, 32, 16),
            _prop(props.IDOL, 32, 32)(look),
        ],
        "works": [_pipe(look), _railing(look), _furnace(look)],
        "spire": [_pine(look), _prop(props.TELESCOPE, 32, 32)(look), _crystals(look, 32), _railing(look), _pine(look)],
    }[look.chapter]
    hanging = (
        [_hook(look)] if look.chapter in ("works", "spire") else [_vine(look, 16), _vine(look, 32), _vine(look, 48)]
    )
    places = {
        "turf": [_tuft(look, seed, 3 + seed) for seed in range(5)],
        "front": [_tuft(look, 7, 3), _tuft(look, 8, 4)],
        "small": small,
        "large": [*large, _lamp_post(look)],
        "fringe": [_fringe(look, seed) for seed in range(3)],
        "hanging": [*hanging, _hanging_lamp(look)],
        "mural": [_window(look), _sconce(look), _emblem(look)],
    }
    return [(place, str(index), frames) for place, group in places.items() for index, frames in enumerate(group)]
