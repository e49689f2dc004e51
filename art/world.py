"""The world map: one island, painted by day and by night and joined along a tear. Its roads follow the campaign."""

import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

import landmarks as shapes
from canvas import CLEAR, Canvas, Point, Ramp, grown, mix, shifted
from flora import conifer, crystal, foliage, frond
from palettes import CHAPTERS, Look, look
from sketch import ASSETS
from skies import below, cumulus, sky

W, H, HORIZON = 640, 360, 148
YS, XS = np.mgrid[:H, :W]
# Bottom to top: the chapter, the height of the cliff, and the outline of the ground on it.
_TERRACES = (
    ("ruins", 3, "6,286 18,256 60,250 104,290 100,318 60,320 24,310"),
    ("ruins", 3, "200,290 290,262 330,270 312,292 286,312 236,318 190,316"),
    ("works", 8, "420,290 470,270 570,268 576,292 530,304 500,312 456,312"),
    ("grove", 12, "16,274 24,238 50,212 96,198 126,208 120,236 106,266 108,292 84,303 40,296"),
    ("grove", 15, "146,228 190,205 260,230 280,264 244,282 208,299 152,298 128,280 134,252"),
    ("grove", 17, "78,190 98,170 140,160 190,164 186,194 150,203 104,206"),
    ("ruins", 22, "164,182 186,146 236,126 330,120 392,150 410,215 372,244 312,254 262,242 204,226 172,208"),
    ("works", 32, "384,196 400,165 590,176 612,204 592,240 548,254 500,262 440,256 392,236"),
    ("works", 20, "372,158 396,132 570,146 596,176 572,196 520,207 460,201 406,184"),
    ("spire", 24, "394,138 420,118 480,108 570,108 590,126 572,146 516,156 466,150 416,154"),
)
_LAKE = "182,184 198,158 244,144 310,144 362,158 380,186 364,220 320,227 270,216 214,214"
_TEAR = """556,0 538,18 547,27 536,44 514,52 520,64 499,74 510,102 486,114 492,128 478,160 490,174 466,210 476,222
    424,240 432,254 402,274 412,284 374,298 386,310 350,334 358,360"""
Road = tuple[str, Point, Point]  # a level's chapter, where the way to it starts, and its stop


def _roads(campaign: Path) -> Iterator[Road]:
    places, last = {}, None
    for chapter in tomllib.loads(campaign.read_text(encoding="utf-8"))["chapters"]:
        for level in chapter["levels"]:
            places[level["name"]] = at = tuple(level["at"])
            yield chapter["name"], places[level["after"]] if "after" in level else last or at, at
            last = last if "after" in level else at


def _points(text: str) -> list[Point]:
    return [(int(x), int(y)) for x, y in (pair.split(",") for pair in text.split())]


def _noise(across: int, down: int) -> np.ndarray:
    """Smooth values from about -1 to 1, in blobs of the given size."""
    random = Random(across * down)
    coarse = np.float32([[random.uniform(-1, 1) for _ in range(W // across)] for _ in range(H // down)])
    return np.asarray(Image.fromarray(coarse).resize((W, H), Image.Resampling.BICUBIC))


def _shape(points: list[Point], width: int = 0) -> np.ndarray:
    """A line of the given width, or without one a polygon."""
    layer = Canvas(W, H)
    (partial(layer.line, width=width) if width else layer.poly)(points, "ffffff")
    return layer.mask()


def _area(outline: str) -> np.ndarray:
    """A polygon with weathered edges."""
    ys, xs = (YS + 2.6 * _noise(10, 12)).round().clip(0, H - 1), (XS + 4 * _noise(14, 7)).round().clip(0, W - 1)
    return _shape(_points(outline))[ys.astype(int), xs.astype(int)]


def _spread(mask: np.ndarray, steps: int) -> np.ndarray:
    """The mask grown twice as far sideways as up and down, as the view foreshortens."""
    return _spread(grown(mask | shifted(mask, 1, 0) | shifted(mask, -1, 0)), steps - 1) if steps else mask


def _cog(x: int, y: int, radius: int, ramp: Ramp) -> Canvas:
    reach, angle, rim = np.hypot(XS - x, YS - y), np.arctan2(YS - y, XS - x) + 0.3, 4 + radius // 14
    teeth = reach < radius + np.where(np.sin(angle * (radius // 3 + 6)) > 0, 3 + radius // 16, 0)
    spokes = (abs(np.sin(angle * (2 + radius // 10))) * reach < 3.5 + radius // 20 * 4) | (reach < 4)
    cog = Canvas(W, H).fill(teeth & (spokes | (reach > radius - rim)), ramp[2])
    return cog.fill(reach < 2, ramp[0]).rim(1, 1, ramp[1]).rim(-1, -1, ramp[3]).outline(ramp[0])


def _turf(style: Look) -> Ramp:
    """Level ground: its lip, patches, body and glints, then its roads."""
    rock, cap = style.rock, style.cap
    base, patch, road = {
        "grove": (cap[2], cap[1], mix(rock[5], "ffefc0", 0.35)),
        "ruins": (cap[2], style.leaf[3], cap[1]),
        "works": (rock[5], rock[4], mix(rock[5], cap[2], 0.5)) if style.night else (rock[5], rock[4], cap[2]),
        "spire": (cap[1], cap[0], mix(*cap[1:3], 0.5)) if style.night else (cap[2], cap[1], mix(*cap[:2], 0.8)),
    }[style.chapter]
    return [cap[0], mix(base, patch, 0.45), base, mix(base, cap[3], 0.6), road]


class _Island:
    """One reality's picture. The ground is painted at once; what stands on it waits to be sorted by depth."""

    def __init__(self, reality: str) -> None:
        self.looks, self.night = {chapter: look(chapter, reality) for chapter in CHAPTERS}, reality == "b"
        self.water = ("0e1a42 162a5a 22467c 4c8ed8" if self.night else "3484bc 48a4d0 74ccd8 e4faf0").split()
        self.art, self.taken = sky(self.looks["grove"]), np.zeros((H, W), bool)  # no tree may hide what is taken
        self.ground = np.full((H, W), "", "U5")  # whose level ground each pixel shows, if any
        self.props: list[tuple[Point, Canvas]] = []

    def paint(self, roads: list[Road]) -> Canvas:
        self._sea()
        for chapter, height, outline in _TERRACES:
            self._terrace(self.looks[chapter], height, _area(outline))
        for chapter, furnish in (("ruins", self._ruins), ("works", self._works), ("spire", self._spire)):
            furnish(self.looks[chapter])
        self._pave(roads)
        self._woods()
        for (x, y), picture in sorted(self.props, key=lambda prop: prop[0][::-1]):
            self.art.paste(picture.outline("0e091e" if self.night else "4a3039"), x - 40, y - 70)
        return self.art

    def _props(self, places: str) -> Iterator[tuple[int, Canvas]]:
        """Numbered sheets to draw on. The middle of each one's lower edge, (40, 70), will stand at its place."""
        for index, (x, y) in enumerate(_points(places)):
            self.props.append(((x, y), Canvas(80, 70)))
            self.taken[y - 3 : y + 1, x - 2 : x + 3] = True
            yield index, self.props[-1][1]

    def _sea(self) -> None:
        art, water, random, style = self.art, self.water, Random(1), self.looks["spire"]
        if self.night:
            art.paste(art.mirrored(), 104, -10).fill((_noise(1, 1) > 0.985) & (YS > 84), style.cap[2])
        peaks = Canvas(W + 300, H)  # wide, because mountains wrap
        for x, top, half in ((318, 102, 260), (372, 88, 230), (424, 66, 170), (484, 84, 210)):
            shapes.mountain(peaks, x, top, half, [*style.near[:2], *style.cap[1:3]], False, 26)
        art.paste(peaks).rect(0, HORIZON, W, H, mix(water[2], water[3], 0.4))
        for depth, colour in ((4, water[2]), (14, mix(water[1], water[2], 0.5)), (32, water[1])):
            art.fill(below(art, HORIZON + depth), colour)
        land = np.any([shifted(_area(outline), 0, height) for _, height, outline in _TERRACES], axis=0) & (YS > 185)
        art.fill((YS + 9 * _noise(30, 3) > 215) & ~_spread(land, 13), water[0])
        for x, y in ((random.randrange(W), random.randrange(HORIZON + 6, H)) for _ in range(260)):
            art.line([(x, y), (x + 2, y - (y > 200)), (x + 4, y)], water[2 if y > 200 else 3])
        surf = _spread(land, 2) | _spread(land, 5) & ~_spread(land, 4) & (_noise(7, 5) > 0.1)
        art.fill(_spread(land, 6), water[2]).fill(surf, water[3])
        for _, boat in self._props("34,190 346,300"):
            boat.poly([(33, 67), (47, 67), (44, 70), (36, 70)], self.looks["grove"].rock[4])
            boat.poly([(41, 54), (41, 65), (34, 64)], style.cap[3])
            boat.poly([(43, 57), (43, 65), (47, 64)], style.bloom[0])

    def _terrace(self, style: Look, height: int, top: np.ndarray) -> None:
        art, rock, turf, random = self.art, style.rock, _turf(style), Random(height)
        body = np.any([shifted(_spread(top, depth // 10), 0, depth) for depth in range(height + 1)], axis=0)
        cliff, face = body & ~top, Canvas(W, H, rock[2])
        for y, x in np.argwhere(body[::8, ::7]) * (8, 7):
            px, py, half = x + random.randint(-2, 2), y + random.randint(6, 14), random.randint(3, 5)
            crystal(face, px, py, half, 18, 0, [rock[2], rock[3 + (random.random() < 0.6)], *rock[4:]])
        art.glaze(shifted(body, 4, 3) & ~body & (YS > HORIZON), rock[1], 0.25).fill(grown(body), rock[1])
        art.image.paste(face.image, mask=Image.fromarray(cliff))
        art.glaze(cliff & (shifted(top, 0, 4) | ~shifted(body, -7, -2)), rock[1], 0.4)
        art.fill(shifted(top, 0, 1) | shifted(top, 0, 3) & (_noise(3, 9) > 0.1) & body, turf[0]).fill(top, turf[2])
        art.fill(top & (_noise(16, 6) + 0.1 * ((XS + YS) % 2) > 0.35), turf[1])
        art.fill(top & (_noise(2, 1) > 0.97), turf[3]).fill(top & ~(shifted(top, 0, -1) & shifted(top, 1, 1)), turf[3])
        self.ground[grown(body)], self.ground[top] = "", style.chapter

    def _ruins(self, style: Look) -> None:
        art, water, stone = self.art, self.water, [style.rock[4], *style.cap[1:]]
        lake = _area(_LAKE) & (self.ground == "ruins")
        deep, self.ground[lake] = ~_spread(~lake, 4), ""
        art.fill(lake, water[2]).fill(deep, water[1])
        art.glaze(deep & ((XS + YS) % 15 > 3) & (YS % 8 > 1) & (_noise(20, 12) > 0.05), water[0], 0.6)  # sunken streets
        art.fill(lake & ((_noise(5, 1) > 0.95) | ~shifted(lake, 0, 3)), water[3])
        art.fill(lake & ~shifted(lake, 0, 2), style.rock[4])
        fall = _shape([(348, 220), (352, 236), (352, 278)], 11) & ~deep
        art.fill(grown(fall) & ~lake, water[0]).fill(fall, water[2])
        art.fill(fall & (_noise(1, 7) > (262 - YS) / 40), water[3])
        cumulus(art, 352, 281, 24, 8, water[2:] + water[3:], Random(1))
        for index, sheet in self._props("198,180 256,200 272,210 298,166 283,156 324,208 339,216 364,176 352,158"):
            (half, top), roof = ((6, 62), (5, 65), (4, 55))[index % 3], [style.rock[3], *style.bloom]
            if index % 2:
                shapes.dome(sheet, 40, top, half, style.leaf, False)
            else:
                crystal(sheet, 40, top, half + 1, half + 3, 0, roof)
            shapes.shaft(sheet, 40 - half, top, 2 * half + 1, stone)
            for dx in range(2 - half, half - 1, 3 + half // 5):
                sheet.rect(40 + dx, top + 3, 2, 4, style.rock[2])
        (_, temple), (_, arcade) = self._props("274,136 358,143")
        shapes.ziggurat(temple, 40, 34, 6, stone, False)
        shapes.shaft(arcade, 20, 50, 43, stone)
        for x in range(26, 60, 10):
            shapes.arch(arcade, x, 56, 3, 70, CLEAR, False)
        for index, sheet in self._props("272,236 281,239 290,241 333,245 222,170 231,166 314,160"):
            shapes.shaft(sheet, 38, top := 55 + index % 3 * 3, 4, stone)
            sheet.rect(37, top, 3 if index % 3 else 6, 2, stone[3])
        for index, sheet in self._props("200,148 184,166 174,192 196,220 208,226 238,136 306,130 306,282 292,296"):
            sheet.line([(40, 70), (40, 64), (x := 38 + index % 2 * 4, 56)], style.rock[4], 2)
            for dx, rise in ((-8, -2), (8, -2), (-6, 4), (6, 4)):
                frond(sheet, x, 55, dx, rise, style.leaf[1 + (rise > 0) :])

    def _works(self, style: Look) -> None:
        art, copper, brick = self.art, style.leaf, style.cap if self.night else style.rock[2:]
        for pipe in map(_points, ("384,226 384,252 408,252 408,276", "520,292 520,276 580,276 580,252")):
            for width, colour, lift in ((7, style.rock[0], 0), (5, copper[1], 0), (2, copper[3], 1)):
                art.line([(x - lift, y - lift) for x, y in pipe], colour, width)
            for x, y in pipe:
                art.disc(x, y, 5, style.rock[0])
                shapes.dome(art, x, y, 4, copper, False)
        for x, y, radius in ((452, 275, 15), (474, 272, 6), (550, 268, 11), (418, 198, 11), (553, 210, 10)):
            art.paste(_cog(x, y, radius, ["351d2e", "a8674a", "dba566", "fff4cb"]))
        for index, sheet in self._props("384,170 396,178 592,180 604,214 566,292"):
            shapes.chimney(sheet, 37, top := 42 + index % 2 * 6, 7, brick)
            for age in range(4):
                puff = (40 + age**2 * 1.2, top - 5 - age * 5, 2 + age, 1.6 + age * 0.7)
                sheet.oval(*puff, style.rock[5] if self.night else style.cap[3])
        for _, sheet in self._props("536,183 542,300 486,231"):
            shapes.shaft(sheet, 27, 60, 27, brick)
            for x in (27, 36, 45):
                sheet.poly([(x, 60), (x, 54), (x + 8, 59), (x + 8, 60)], copper[2])
                sheet.rect(x + 3, 63, 3, 4, "ffd870")
        for _, sheet in self._props("420,181 466,181 586,228 508,304 440,300"):
            shapes.dome(sheet, 40, 60, 6, copper, False)
            shapes.chimney(sheet, 34, 60, 13, copper)

    def _spire(self, style: Look) -> None:
        tower, stone = Canvas(W, H), [style.rock[3], *style.cap[:3]] if self.night else style.cap
        for half, top, bottom in ((16, 98, 126), (12, 75, 98), (9, 54, 75)):
            shapes.shaft(tower, 536 - half, top, 2 * half + 1, stone, bottom)
            for dx in range(5 - half, half - 2, 7):
                shapes.arch(tower, 536 + dx, top + 9, 1, top + 17, "ffd870", False)
        for half, top in ((22, 98), (14, 75), (14, 54)):
            tower.oval(536, top + 2, half, 4, style.rock[3])
            tower.oval(536, top, half, 3, stone[3])
        gold = [style.rock[0], *(style.cap[1:] if self.night else ("c87838", "f5b84c", "fff0b8"))]
        self.art.paste(_cog(536, 70, 41, gold)).paste(tower.outline(style.rock[0]))
        _, shard = next(self._props("580,116"))  # what jams the wheel
        for dx, half, height, lean in ((0, 5, 38, -13), (5, 3, 18, 4), (-6, 3, 12, -3)):
            crystal(shard, 40 + dx, 70, half, height, lean, [style.leaf[1], *style.bloom])
        self.ground[tower.mask()], self.taken[90:134, 510:590] = "", True

    def _pave(self, roads: list[Road]) -> None:
        """Tracks and clearings on land; elsewhere stairs, bridges and islets. The tower has its own balconies."""
        art, land, tower = self.art, self.ground != "", (abs(XS - 536) < 22) & (YS < 120)
        for chapter, (x0, y0), (x, y) in roads:
            style, road = self.looks[chapter], _shape([(x0, y0), (x, y)], 6) & ~(tower[y0, x0] & tower[y, x])
            built, treads = road & ~land, (YS if abs(y - y0) * 1.3 > abs(x - x0) else XS) % 3 == 0
            art.fill(road & land, _turf(style)[4]).fill(grown(built | shifted(built, 0, 1)) & ~land, style.rock[2])
            art.fill(built, style.rock[5]).fill(built & treads, style.rock[4])
            self.taken |= road
        for chapter, _, (x, y) in roads:
            style, clearing = self.looks[chapter], np.hypot(XS - x, (YS - y - 1) * 1.6) < 11 + _noise(4, 3)
            art.fill(clearing & land, _turf(style)[4])
            self.taken |= clearing | shifted(clearing, 0, -5) | shifted(clearing, 0, 12) & (y < 120)
            if not (land[y, x] or tower[y, x]):
                islet = Canvas(W, H)
                for dx, drop in ((-6, 13), (6, 15), (0, 21)) if y < 120 else ():
                    islet.poly([(x + dx - 5, y), (x + dx + 5, y), (x + dx, y + drop)], style.rock[3 + (dx < 1)])
                islet.fill(shifted(clearing, 0, 3), style.rock[4]).fill(clearing, _turf(style)[2])
                art.paste(islet.rim(0, -1, style.cap[3]).outline(style.rock[2]))

    def _woods(self) -> None:
        random, grove = Random(5), self.looks["grove"]
        for _, sheet in self._props("100,182"):
            shapes.shaft(sheet, 36, 46, 8, grove.rock[2:])
            for dx, dy, size in ((0, 30, 13), (-14, 38, 10), (14, 39, 10), (-20, 46, 7), (21, 46, 7), (0, 44, 11)):
                foliage(sheet, 40 + dx, dy, size, size * 0.6, ["a03868", *grove.bloom[:2], "ffd0cc"], random)
        for _ in range(9000):
            x, y, size = random.randrange(8, W - 8), random.randrange(100, 320), random.randint(4, 6)
            chapter, crown = self.ground[y, x], self.taken[y - size * 2 : y + 1, x - size : x + size]
            if chapter not in ("grove", "spire") or not self.ground[y + 2, x] or crown.any():
                continue
            style, (_, sheet) = self.looks[chapter], next(self._props(f"{x},{y}"))
            if chapter == "spire" or random.random() < 0.25:
                conifer(sheet, 40, 70, size * 3, style.leaf[0], style.leaf[2], style.cap[2] * (chapter == "spire"))
            else:
                sheet.rect(39, 64, 2, 6, style.rock[3])
                foliage(sheet, 40, 67 - size, size - 1, size - 2, style.leaf, random)


def build(assets: Path, campaign: Path = ASSETS / "campaign.toml") -> None:
    roads, tear = list(_roads(campaign)), _points(_TEAR)
    world, night = (_Island(reality).paint(roads) for reality in "ab")
    world.image.paste(night.image, mask=Image.fromarray(_shape([*tear, (W, H), (W, 0)])))
    crack = _shape(tear, 1) | _shape(tear[:4], 3) | _shape(tear[-7:], 2)
    world.glaze(_spread(crack, 2), "c8a8ff", 0.35).fill(crack, "fffbea")
    indexed = world.image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    Canvas.of(indexed).save(assets / "art" / "world.png")
