"""Sprites of the things that agents act on, in their look for each reality."""

import math
from random import Random

import numpy as np

from canvas import CLEAR, Canvas, grid, halo, standing
from flora import foliage, gem

# o outline, 1-4 metal, s-u stone, b-e wood, g-i gold, r R red, k K green, w white.
_INKS = {
    "a": dict(zip("o1234stubcdeghirRkKw", (
        "24162c 24505e 35808a 5cb8b0 c0f0dc 7c6a78 b8a69c f0e4cc 5c3028 8c5030 c0803e f0c884 "
        "a85c20 f0aa30 fff0a0 a82440 f8504c 2c9c48 a8f868 ffffff").split())),
    "b": dict(zip("o1234stubcdeghirRkKw", (
        "060818 142458 2448a0 48a0f0 c8f4ff 242c5c 4858a0 a0b8f0 241c58 40389c 7070e0 b8f0ff "
        "7c4c28 e8b040 fff8c0 981c58 ff5080 18a078 80ffc0 ffffff").split())),
}  # fmt: skip

# Left halves, mirrored when drawn.
_HALVES = {
    "a": {
        "door_top": "..oooooo .ouuuuuu ouuttttt outtoooo outo4444 otto4ww4 otto3443 ostso333 osssssss .ooooooo",
        "door_mid": ".o43o432 .o32o321 .o32o321 .o32o321 .ooooooo oiihhhhh ohhghhgh oggggggg "
        ".ooooooo .o21o211 .o32o321 .o32o321 .o32o321 .o32o321 .o32o321 .o32o321",
        "door_bottom": ".ooooooo ouuuuuuu ottttttt otssttss osssssss oooooooo",
        "locked_top": "..oooooo .oiiiiii oiihhhhh oihggggg ohhgoooo ohgoRRRR",
        "locked_mid": "oihoRRRR oihoRrrr oihoRrrr oihoRrrr oihoRrrr oghoRrrh oihoRrhr oihoRhrr "
        "oihoRhrr oihoRrhr oihoRrrh oihoRrrr oihoRrrr oghoRrrr oihoRrrr oihorrrr",
        "locked_bottom": "oihooooo oiiiiiii ohhhhhhh oggggggg oooooooo",
        "node": "..oooooo .ouuuuuu .otthhhh ..osssss ...ootut ....otut ....othi ...ootut ..ouuuuu .otttttt .ooooooo",
    },
    "b": {
        "door_top": "44444444 4ttttttt 3tssssso 3ssssso4 3sssso4w .3ssso4w ..3ssso4 ...3ssso ..o33333 ..oooooo",
        "door_mid": ".o421113 .o421134 .o421341 .o423411 .o424111 .o421111 .o421112 .o421122 "
        ".o421113 .o421134 .o421341 .o423411 .o424111 .o421111 .o421112 .o421122",
        "door_bottom": "..oooooo ...44444 ..4ttttt .3tsssss 3sssssss 33333333",
        "locked_top": "...iiiii ..ihhhhh .ihggggg ihgooooo ihgoRRRR ihoRrrrr",
        "locked_mid": "ihoRrrrR ihorrrRo ihorrRoo ihorRooo ihoRoooh ihoRoohi ihoRoooh ihorRooo "
        "ihorrRoo ihorrrRo ihorrrrR ihorrrrr ihoRrrrr ihoRRrrr ihoRRrrr ihoRrrrr",
        "locked_bottom": "ihoooooo ihhiiiii ihhhhhhh hggggggg hhhhhhhh",
        "node": ".u...... .uuuuuuu ..uttt33 ...tssss ....tss3 .....ts4 .....ts3 ....tsss ...tssss ..uttttt .uuuuuuu",
    },
}
_CARD_READER = ".oooooooo. owwwwwwwwo osssssssso owhhwwwwwo owhgwsswwo ouuuuuuuuo .oooooooo."
_LEVERS = (
    "..ooo........... .oRwRo.......... .oRRro.......... .orrro.......... ..ooouo......... ....outo........ .....outo....... ......outo......",
    "...........ooo.. ..........oKwKo. ..........oKKko. ..........okkko. .........ouooo.. ........outo.... .......outo..... ......outo......",
)
_LEVER_BASES = {
    "a": "....oooo ...oiiii ..oihhoo .oihhoLL .ohggggg .ooooooo",
    "b": ".....444 ....4222 ...421oL ..4211LL .3111111 33333333",
}
_PLATES = (
    ".oooooooooooooo. oRwwwwRRRRRRRRRo oRRRRRRRRRRrrrro .ooouoooooouooo. ...ouo....ouo... "
    "oooooooooooooooo oiihhhhhhhhhhggo",
    ".oooooooooooooo. oKwwwwKKKKKKKKKo oiihhhhhhhhhhggo",
)
_BARK = {
    "a": "oeddcdcbbo oeddcdcbbo oddccdccbo oddcddccbo oedcddcbbo oedcdccbbo oeddcccbbo oeddcbcbbo "
    "odddcbccbo oddccdccbo oedcddccbo oedcddcbbo oedcdccbbo odddcccbbo oeddccbbbo oeddcdcbbo",
    "b": "oeddddcbdo oedddccbdo oeddcccbdo oedcccebdo oecccebbdo oeccebbbdo oecedbbbdo oeeddcbbdo "
    "oeddddcbdo oecdddcbdo oeccddcbdo oecccdcbdo oebcccebdo oebbcccbdo oedbbccbdo oeddbbcbdo",
}
_NOTCH = "oo..... .oee... ..oeee. .oeed.. oodc..."
_ROOTS = "..oeddcdccbbbo.. .oeddccdcbcbbbo. oeddcbddcbbccbbo oddcbodcbbobcbbo"
_STUMP = "....oooooooo.... ...oeeeeeeeeo... ...oeddeeddeo... ...odeeeeeeco... ...oeddcdcbbo..."
_SIGNS = {
    "a": """.oooooooooooooo. oeeeeeeeeeeeeedo oeddddbbbbddddco oedddbbddbbdddco odddddddbbddddco oedddddbbdddddco
            oeddddddddddddco odcccccbbcccccco .oooooooooooooo. ......obbo...... ......odco...... ......odco......
            ......odco...... .....oodcoo.....""",
    "b": """..444444444444.. .41111111111113. 411111wwww111113 41111ww11ww11113 41111111ww111113 3111111ww1111113
            3111111111111113 .311111ww111113. ..333333333333.. .......ts....... .......ut....... .......ut.......
            ......utts...... .....uttsss.....""",
}


def _water(reality: str, frame: int, surface: bool) -> Canvas:
    day = reality == "a"
    body, ripple, shallows, foam = (
        "1c7cc0b8 48b0dcb8 58d0e4d0 f0ffff" if day else "1c2ca0b4 3058d0b4 3878f0d0 a8f0ff"
    ).split()
    tile = Canvas(16, 16, body, wrap=True)
    for x, y, phase in ((1, 7, 0), (9, 13, 2)):
        length = (2, 4, 5, 3)[(frame + phase) % 4]
        drift = (0, 0, 1, 3)[(frame + phase) % 4]
        tile.line([(x + drift, y), (x + drift + length // 2, y - (not day)), (x + drift + length, y)], ripple)
    for x in range(16 * surface):
        along = (x + frame * 4) % 16
        top = 1 + round(0.8 * math.sin(along * math.tau / 16)) if day else (0, 1, 1, 2, 2, 2, 1, 1)[(x + frame * 2) % 8]
        tile.rect(x, 0, 1, top, CLEAR)
        tile.rect(x, top, 1, 3, shallows)
        tile.dot(x, top, foam)
    return tile


def _crown(reality: str) -> Canvas:
    crown, random = Canvas(48, 32), Random(5)
    clumps = ((24, 12, 12, 8), (12, 20, 8, 6), (35, 20, 8, 6), (24, 24, 9, 4))
    for x, y, rx, ry in clumps:
        if reality == "a":
            foliage(crown, x, y, rx, ry, ("1f5c44", "358c44", "6cc040", "c4e860"), random)
        else:
            gem(crown, x, y + (y > 20), rx + 2, ry + 3, ("28247c", "3c48c0", "5890f0", "c8f4ff"))
    for x, y in ((14, 21), (29, 12), (35, 22), (22, 25)):
        crown.paste(grid("wR Rr" if reality == "a" else ".e. ewe .e.", _INKS[reality]), x, y)
    crown.outline("183432" if reality == "a" else _INKS[reality]["o"])
    return Canvas(48, 32).paste(grid(_BARK[reality], _INKS[reality]), 19, 24).paste(crown)


def _node(reality: str, frame: int) -> Canvas:
    inks, node, y = _INKS[reality], Canvas(16, 24), (2, 1, 2, 3)[frame]
    halo(node, 8, y + 4, (7, 6 - frame % 2), inks["i" if reality == "a" else "3"] + "38")
    orb = "..oooo.. .oiwiho. oiwwihho oiwiihho ohiihhgo ohhhhggo .ohgggo. ..oooo.."
    if reality == "b":
        orb = "...w4... ..ww43.. .ww4433. ww444332 44433222 .433222. ..3322.. ...32..."
    node.paste(grid(orb, inks), 4, y)
    for side in (0, 4):
        angle = (frame + side) * math.tau / 8
        node.dot(7.5 + 7 * math.cos(angle), y + 4 + 3 * math.sin(angle), inks["w"])
    return node.paste(grid(_HALVES[reality]["node"], inks, mirror=True), 0, 13)


def _goal(reality: str, frame: int) -> Canvas:
    inks, goal, day = _INKS[reality], Canvas(32, 32), reality == "a"
    ys, xs = np.mgrid[:32, :32] - np.array([14.5, 15.5])[:, None, None]
    reach = np.hypot(xs, ys) if day else np.maximum(np.maximum(abs(xs), abs(ys)), (abs(xs) + abs(ys)) / 1.32)
    angle = np.arctan2(ys, xs) / math.tau
    swirl = ("e8583c f89838 ffd860 fff8d0" if day else "4820a8 7848f0 60c8ff e0fcff").split()
    arms = (angle * 3 + reach / 7 + frame / 4) % 1 if day else (reach / 6 + frame / 4) % 1
    heat = (11 - reach) / 3.6 + np.where(arms < 0.45, 1.1, 0)
    goal.fill(reach < 15, inks["o" if day else "4"]).fill(reach < 14, inks["t" if day else "s"])
    goal.fill((reach < 14) & (reach > (12 if day else 13)) & (xs + ys < 6), inks["u" if day else "t"])
    goal.fill((reach < 14) & (abs((angle * 8) % 1 - 0.5) < 0.06), inks["s" if day else "t"])
    goal.fill(reach < 11, inks["o" if day else "3"])
    for level, colour in enumerate(swirl):
        goal.fill((reach < 10) & (heat >= level), colour)
    for index, (x, y) in enumerate(((2, 13), (14, 1), (27, 13))):
        goal.paste(
            grid(".ww. wwww .ww." if index == frame else ".ih. ihhg .hg." if day else ".43. 4332 .32.", inks),
            x - (x > 20),
            y,
        )
    steps = "......oooooooooo .....ouuuuuuuuuu ..ooootttstttttt .ouuuuuuuuuuuuuu .otttttsttttttst"
    return goal.paste(grid(steps, inks, mirror=True), 0, 27)


def _things(reality: str) -> dict[str, list[Canvas]]:
    inks = _INKS[reality]
    half = {name: grid(text, inks, mirror=True) for name, text in _HALVES[reality].items()}
    things: dict[str, list[Canvas]] = {}
    for door in ("door", "locked"):
        middle, foot = half[f"{door}_mid"], half[f"{door}_bottom"]
        top = Canvas(16, 16).paste(middle.crop(0, 6, 16, 10), 0, 6).paste(half[f"{door}_top"])
        bottom = Canvas(16, 16).paste(middle).paste(foot, 0, 16 - foot.h)
        if door == "locked":
            top.paste(grid(_CARD_READER, inks), 3, 8)
            bottom.paste(grid(".oooo. oihhgo ohoogo ohoogo ohgogo .oooo.", inks), 5, 4)
        things |= {f"{door}_top": [top], f"{door}_mid": [middle], f"{door}_bottom": [bottom]}
    flat = half["door_mid"].turned(3)
    flat.rect(0, 0, 16, 1, inks["o"])
    flat.rect(0, 1, 16, 1, inks["4"])
    bark = grid(_BARK[reality], inks)
    trunk, roots = Canvas(16, 16).paste(bark, 3, 0), grid(_ROOTS, inks)
    base = Canvas(16, 16).paste(trunk).paste(roots, 0, 12).paste(grid(_NOTCH, inks), 4, 4)
    log = Canvas(16, 16).paste(bark.turned(3), 0, 2).paste(bark.turned(3).crop(0, 0, 16, 5))
    return things | {
        "door_flat": [flat],
        "water_top": [_water(reality, frame, True) for frame in range(4)],
        "water_body": [_water(reality, frame, False) for frame in range(4)],
        "switch": [
            Canvas(16, 16)
            .paste(grid(lever, inks), 0, 3)
            .paste(grid(_LEVER_BASES[reality], inks | {"L": inks[lamp]}, True), 0, 10)
            for lever, lamp in zip(_LEVERS, "RK")
        ],
        "plate": [standing(grid(plate, inks)) for plate in _PLATES],
        "trunk": [trunk],
        "trunk_base": [base],
        "stump": [Canvas(16, 16).paste(grid(_STUMP, inks), 0, 7).paste(roots, 0, 12)],
        "log": [log],
        "crown": [_crown(reality)],
        "node": [_node(reality, frame) for frame in range(4)],
        "goal": [_goal(reality, frame) for frame in range(4)],
        "sign": [standing(grid(_SIGNS[reality], inks))],
    }


def sprites() -> dict[str, list[Canvas]]:
    return {f"{name}_{reality}": frames for reality in "ab" for name, frames in _things(reality).items()}
