"""Paint the plan into tile layers, each a mapping from cells to tile ids."""

from random import Random

import numpy as np

import houses
import land
import scenery
import shapes
import terrains
from canvas import Canvas, grown, halo
from colours import SHADOW, WARM, night
from plan import CELLS, HOUSES, PATHS, PROPS, TREES, WELL
from sheet import Sheet, TerrainSet

Cell = tuple[int, int]
Layer = dict[Cell, int]
Feet = dict[Cell, list[shapes.Shape]]
_PLAN = np.array([list(row) for row in CELLS])
HEIGHT, WIDTH = _PLAN.shape
_WET = np.isin(_PLAN, list("~=%!"))


def _cells(letters: str = "") -> list[Cell]:
    return [(x, y) for y in range(HEIGHT) for x in range(WIDTH) if not letters or CELLS[y][x] in letters]


def _corners(chosen: np.ndarray, x: int, y: int) -> int:
    return int(chosen[y : y + 2, x : x + 2].ravel() @ (1, 2, 4, 8))


def _cut(sheet: Sheet, day: Canvas, dark: Canvas, feet: Feet | None = None) -> Layer:
    looks = {(x, y): [each.crop(x * 16, y * 16, 16, 16) for each in (day, dark)] for x, y in _cells()}
    feet = feet or {}
    return {cell: sheet.tile(*pair, feet.get(cell, ())) for cell, pair in looks.items() if pair[1].mask().any()}


def _ground(terrain: TerrainSet, dirt: np.ndarray, random: Random) -> Layer:
    lawn = terrain.tiles[0][:1] * 10 + terrain.tiles[0][1:]
    trodden = {(x, y): _corners(dirt, x, y) for x, y in _cells()}
    return {cell: terrain.tiles[corners][0] if corners else random.choice(lawn) for cell, corners in trodden.items()}


def _water(terrain: TerrainSet) -> Layer:
    """A corner is water if all four cells around it are."""
    wet = np.pad(_WET, 1)
    deep = wet[:-1, :-1] & wet[:-1, 1:] & wet[1:, :-1] & wet[1:, 1:]
    return {(x, y): terrain.tiles[corners][0] for x, y in _cells() if (corners := _corners(deep, x, y))}


def _details(dirt: np.ndarray, random: Random) -> Canvas:
    canvas = Canvas(WIDTH * 16, HEIGHT * 16)
    woods = grown(np.pad(_PLAN == "#", ((0, 1), (0, 1)), "edge"))
    north, east = np.indices(woods.shape)
    meadow = np.sin(east * 0.8 + np.sin(north * 0.5) * 2) + np.sin(north * 0.9 + east * 0.2) > 1
    bare = grown(dirt.astype(bool)) | grown(np.pad(_WET, ((0, 1), (0, 1))))
    for house in HOUSES:
        bare[house.y : house.y + 8, house.x : house.x + house.width + 1] = True
    woods |= meadow & ~bare
    for x, y in _cells("~=%!"):  # The shade is green, so it keeps off the water.
        woods[y : y + 2, x : x + 2] = False
    for x, y in _cells():
        letter, shade, trodden = CELLS[y][x], _corners(woods, x, y), _corners(dirt, x, y)
        pictures = [land.shade(shade)]
        if letter == "*":
            pictures.append(land.flowers((x // 3 + y // 2) % 4))
        elif letter in "%!":
            pictures.append(land.trinket("lily" if letter == "%" else "reeds"))
        elif letter == "~" and random.random() < 0.06 and not grown(~_WET)[y, x]:
            pictures.append(land.trinket("pad"))
        elif letter == "." and trodden == 15 and random.random() < 0.12:
            pictures.append(land.trinket("pebbles"))
        elif letter == "." and not _corners(bare, x, y) and random.random() < (0.35 if shade else 0.14):
            pictures.append(land.trinket("mushroom" if shade and random.random() < 0.15 else "tall grass"))
        for picture in pictures:
            canvas.paste(picture, x * 16, y * 16)
    (left, top), *_, (right, bottom) = _cells("ckv")
    canvas.paste(land.soil((right + 1 - left) * 16, (bottom + 1 - top) * 16), left * 16, top * 16)
    canvas.paste(land.cobbles(48), WELL[0] * 16 - 32, WELL[1] * 16 - 42)
    for house in HOUSES:
        canvas.paste(houses.floor(house), house.x * 16, house.y * 16)
    return canvas


def _walls(sheet: Sheet) -> Layer:
    """The tiles under the props are their shadows. Within the woods' fringe, an invisible tile fills every cell."""
    canvas, things = Canvas(WIDTH * 16, HEIGHT * 16), scenery.small_things()
    feet: Feet = {}
    for x, y in _cells("".join(things)):
        canvas.paste(things[CELLS[y][x]], x * 16, y * 16)
        feet[x, y] = [shapes.SMALL_THINGS[CELLS[y][x]]]
    for x, y in _cells("+"):
        joins = [CELLS[y + dy][x + dx] == "+" for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))]
        canvas.paste(scenery.fence(*joins), x * 16, y * 16)
        feet[x, y] = shapes.fence(*joins)
    for house in HOUSES:
        canvas.paste(houses.walls(house), house.x * 16, house.y * 16)
    for name, x, y in PROPS:
        if name == "well":
            canvas.oval(x * 16 + 16, y * 16 + 10, 15, 5, SHADOW)
        elif name != "lantern":
            canvas.oval(x * 16 + 8, y * 16 + 12, 6, 2, SHADOW)
        feet |= {(x + step, y): [foot] for step, foot in enumerate(shapes.PROP_FEET.get(name, ()))}
    clearing, blank = grown(_PLAN != "#"), sheet.tile(Canvas(16, 16))
    return {(x, y): blank for x, y in _cells() if not clearing[y, x]} | _cut(sheet, canvas, night(canvas), feet)


def _trees(sheet: Sheet, random: Random) -> Layer:
    """The woods are a chequerboard inside an unbroken ring."""
    kinds = {name: sheet.tile(picture, shapes=[shapes.TRUNK], type="tree") for name, picture in scenery.trees().items()}
    layer = {(x, y): kinds[TREES[CELLS[y][x]]] for x, y in _cells("".join(TREES))}
    for x, y in _cells("#"):
        if (x + y) % 2 == 0 or x in (0, WIDTH - 1) or y in (0, HEIGHT - 1):
            evergreen = np.sin(x * 0.3) + np.cos(y * 0.35) + random.uniform(-1, 1) > 0.4
            layer[x, y] = kinds[random.choice(["pine", "fir"] if evergreen else ["oak", "young oak"] * 3 + ["birch"])]
    return layer


def paint(tiles: Sheet, props: Sheet) -> dict[str, Layer]:
    random, dirt = Random(7), np.zeros((HEIGHT + 1, WIDTH + 1), int)
    for left, top, right, bottom in PATHS:
        dirt[top : bottom + 1, left : right + 1] = 1
    tiles.terrain_sets = ground, water, _ = [terrains.ground(tiles), terrains.water(tiles), terrains.holes(tiles)]
    layers = {"ground": _ground(ground, dirt, random), "trees": _trees(props, random), "water": _water(water)}
    span = _cells("=")
    layers |= {"under the bridge": {cell: layers["water"].pop(cell) for cell in span}, "holes": {}}
    details = _details(dirt, random)
    lamplit = night(details)
    for name, x, y in PROPS:
        if name == "lamp":
            halo(lamplit, x * 16 + 8, y * 16 + 8, (23, 17, 11), WARM + "14")
    layers["details"] = _cut(tiles, details, lamplit)
    bridge, moonlit, roofs = (Canvas(details.w, details.h) for _ in range(3))
    for (x, y), tile in layers["under the bridge"].items():  # That layer is absent in B, so the bridge shows its water.
        bridge.paste(tiles.tiles[tile].day, x * 16, y * 16)
        moonlit.paste(tiles.tiles[tile].dark, x * 16, y * 16)
    deck, origin = land.bridge(len(span) // 2), (span[0][0] * 16, span[0][1] * 16)
    layers["bridge"] = _cut(tiles, bridge.paste(deck, *origin), moonlit.paste(deck, *origin))
    layers["walls"] = _walls(tiles)
    for house in HOUSES:
        roofs.paste(houses.roof(house), house.x * 16, house.y * 16)
    return layers | {"roofs": _cut(tiles, roofs, night(roofs))}
