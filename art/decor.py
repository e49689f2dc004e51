"""Decoration: small text-grid props and procedural plants, muted so that they never read as gameplay."""

import math
from collections.abc import Callable
from random import Random

from canvas import CLEAR, Canvas, grid, halo, mix, standing
from flora import conifer, crystal, foliage, frond, gem
from palettes import Look

Frames = list[Canvas]
_SWAY = (0, 1, 0, -1)

# Inks: 1-5 stone, a-d cap, g-j leaf, p-r bloom.
_FLOWERS = (
    "..q......... .qrq........ ..p......r.. ..h.....rqr. ..h.i....r.. i.hi.....h.. .ih....i.h.. ..h.....ih..",
    ".....qq... ....qrrq.. ....pqqp.. .....pp... .q...h.... qrq..h.ii. .p...hih.. .h.iih.... .h..hh.... .h...h....",
)
_GLOW_FLOWERS = (
    "..r......... .qrq........ .pqp........ ..p......r.. ..h.....pqp. ..h......p.. .hh......h.. ..hh.....h..",
    "....r..... ...qrq.... ..pqrqp... ...pqp.... ....p..... ....h...q. .h..h..h.. ..h.h.h... ...hhh.... ....h.....",
)
_MUSHROOMS = """...qqqq...... .qqrqqqpp.... qqqqqqrppp... pprppppppp... .2234432..... ....54...qqp.
                ....54..qrppp ....54....5.. ...5543...4.."""
_BOULDER = "....5555..... ..55544443... .5544444433.. .54444434332. 5444443333322 4443333333222 3333222222222"
_URN = """..55555.. ...432... ...443... .5544433. 554444332 5ii4ii3h2 5h4ih4hg2 544444332 .4444332. ..44332.. ..33222.."""
_RUBBLE = "...555554..... ...544443..... ...443332..... 5555542.55554. 5444432.54443. 4433332.43332."
_BARREL = """.jjjjiiih. .iiiihhhg. cccbbbbaaa .jiiihhhg. .jiqqqhhg. .jiqgqhhg. .jiqqqhhg. .jiiihhhg. cccbbbbaaa
             .iiihhhgg. .hhhhgggg."""
_GAUGE = "..5554.. .5rrrr3. 5rrrprr3 5rrprrr3 4rrrrrr2 .3rrrr2. ..3322.. ...43... ...43... ..5432.. ...43... ...43..."
_CAIRN = "...ddd.... ..54432... ...332.... ..ddddc... .5444332.. ..33322... .dddccccb. 5444443332 .33332222."
_LANTERN = "...2... ..343.. .44332. .3qrq2. .3rrr2. .3qrq2. .3pqp2. .43322. ...2..."
_LANTERN_B = "...4... ..4q3.. .4qrq3. 4qrrrq3 .4qrp3. ..4p3.. ...3..."
_IDOL = """....5555555544...... ...544444444433..... ..54444444444332.... ..55555555544432.... ..43333333333322....
           ..54444444444332.... .5542224442224332... .5442q24442q24332... .5444444534444332... .5444444534443332...
           ..44444553344332.... ..54444333444332.... ..54444444444332.... ..54422222224332.... ..54444444443332....
           ..ii444444433332.... .iihh443333332hi.... jihhgg3333222hhgi..."""
_TELESCOPE = """...................qq.. .................qqrqp. ...............qqqqppr. .............qrqqpppp.. ..........qqqrqpppp....
                ........qqqqpppp....... .....4qqqppp3.......... ...44.ppp343........... ..43......43........... .........5443..........
                .........4332.......... ........4.43.3......... ........4.43.3......... .......4..43..3........ .......4..43..3........
                ......4...43...3....... ......4...43...3....... .....4....43....3...... ....dd...ddcc...cc....."""


def _inks(look: Look) -> dict[str, str]:
    stone = [mix(tone, look.near[1], 0.25) for tone in look.rock]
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
        if tallest > 4:
            tile.line([(x + 2, 13), (x + 3, 10)], look.rock[4])
            tile.line([(x + 1, 13), (x, 11)], look.rock[4])
        return [tile]
    if look.chapter == "works":
        x = random.randint(2, 9)
        return [tile.paste(grid((".cb. cbba", "c...c bcccb", ".c. .b. cba")[seed % 3], _inks(look)), x, 13 + (seed % 3 < 2))]
    blades = range(1, 15, 2) if look.chapter == "grove" and not look.night else random.sample(range(2, 14, 2), 3)
    for x in blades:
        height, lean = random.randint(1, tallest), random.choice((-1, 0, 1))
        ramp = look.cap if look.chapter == "grove" and not look.night else look.leaf
        tile.line([(x, 15), (x + lean, 16 - height)], ramp[random.choice((1, 2))])
        tile.dot(x + lean, 16 - height, ramp[3 if height > 3 else 2])
    return _swaying(tile, lambda y: y < 13) if tallest > 4 and not look.night else [tile]


def _flowers(look: Look, index: int) -> Frames:
    picture = standing(grid((_GLOW_FLOWERS if look.night else _FLOWERS)[index], _inks(look)))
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
            tile.paste(grid("qr pq", _inks(look)), random.randint(w // 5, w * 3 // 4), random.randint(h * 5 // 8, h - 3))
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
        return _prop(_BOULDER)(look)
    inks = _inks(look)
    for ink, x, y, rx, ry in (("2", 15, 26, 11, 14), ("3", 14, 24, 9, 12), ("4", 12, 20, 6, 7)):
        tile.oval(x, y, rx, ry, inks[ink])
    tile.line([(17, 20), (15, 24), (17, 27), (16, 31)], inks["2"])
    foliage(tile, 13, 14, 6, 2, look.cap[1:] if look.chapter == "spire" else look.leaf, Random(3))
    return [tile.paste(grid(_BOULDER, inks), 18, 25)]


def _lit(look: Look, picture: Canvas, x: int, y: int, radius: int) -> Frames:
    frames = []
    for flicker in (0, 1, 0, 2):
        frame = Canvas(picture.w, picture.h)
        halo(frame, x, y, (radius - flicker, radius * 2 // 3 - flicker // 2, 4), (look.bloom[1] if look.night else "ffe08c") + "1e")
        frames.append(frame.paste(picture))
    return frames


def _lantern(look: Look) -> Canvas:
    flame = {} if look.night else {"p": "f08a3c", "q": "ffc85c", "r": "fff6c8"}
    return grid(_LANTERN_B if look.night else _LANTERN, _inks(look) | flame)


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
    for x in range(1, 15, 3):
        length = random.randint(2, 8)
        tile.rect(x, 0, 3, length // 2, ramp[0])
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


def pieces(look: Look) -> list[tuple[str, str, Frames]]:
    """(place, name, frames) of a chapter's decoration, in the same order in both realities."""
    small = {
        "grove": [_flowers(look, 0), _flowers(look, 1), _flowers(look, 0), _prop(_MUSHROOMS)(look), _crystals(look, 16)],
        "ruins": [_prop(_URN)(look), _prop(_RUBBLE)(look), _flowers(look, 1), _crystals(look, 16)],
        "works": [_prop(_BARREL)(look), _prop(_GAUGE)(look), _crystals(look, 16) if look.night else _prop(_RUBBLE)(look)],
        "spire": [_crystals(look, 16), _flowers(look, 0) if look.night else _prop(_CAIRN)(look), _pennant(look)],
    }[look.chapter]
    large = {
        "grove": [_bush(look, 32, 16), _bush(look, 48, 32), _fern(look), _crystals(look, 32), _railing(look)],
        "ruins": [_column(look, 32), _column(look, 48), _fern(look), _bush(look, 32, 16), _prop(_IDOL, 32, 32)(look)],
        "works": [_pipe(look), _railing(look), _railing(look)],
        "spire": [_pine(look), _prop(_TELESCOPE, 32, 32)(look), _crystals(look, 32), _railing(look), _pine(look)],
    }[look.chapter]
    hanging = [_hook(look)] if look.chapter in ("works", "spire") else [_vine(look, 16), _vine(look, 32), _vine(look, 48)]
    places = {
        "turf": [_tuft(look, seed, 3 + seed) for seed in range(5)],
        "front": [_tuft(look, 7, 3), _tuft(look, 8, 4)],
        "small": small,
        "large": [*large, _lamp_post(look)],
        "fringe": [_fringe(look, seed) for seed in range(3)],
        "hanging": [*hanging, _hanging_lamp(look)],
        "mural": [_window(look), _sconce(look)],
    }
    return [(place, str(index), frames) for place, group in places.items() for index, frames in enumerate(group)]
