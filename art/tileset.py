"""Assemble a chapter's tile sheet and its Tiled tileset.

A tile's class (`type`) names its role, such as `terrain 124` (with a neighbour mask) or
`large 0 1 2` (a piece of decoration, then column and row). sketch.py picks tiles by role.
"""

import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from pathlib import Path

import blocks
import decor
import terrain
from canvas import Canvas
from neighbours import BLOB_MASKS, DEEP_WEIGHTS, EDGE_MASKS, ENCLOSED, NE, NW, SE, SIDES, SW, E, N, S, W
from palettes import look
from tiled_xml import Colour, Value, add, add_properties, serialize

COLUMNS = 24
_SPIKE_GLOW = "#ffff5a78"
_STRAIGHT_EDGES = {E | SE | S | SW | W, W | NW | N | NE | E, N | NE | E | SE | S, S | SW | W | NW | N, E | W, N | S}


@dataclass
class _Tile:
    picture: Canvas
    role: str = ""
    properties: dict[str, Value] = field(default_factory=dict)
    animation: list[int] = field(default_factory=list)
    wang: int | None = None
    probability: int = 1


class _Sheet:
    def __init__(self) -> None:
        self.tiles: list[_Tile] = []
        self._twins: list[tuple[_Tile, list[Canvas]]] = []

    def _append(self, frames: list[Canvas], role: str, properties: dict[str, Value]) -> _Tile:
        first = len(self.tiles)
        self.tiles += [_Tile(frame, properties=dict(properties)) for frame in frames]
        tile = self.tiles[first]
        tile.role = role
        if len({frame.image.tobytes() for frame in frames}) > 1:
            tile.animation = list(range(first, len(self.tiles)))
        else:
            del self.tiles[first + 1 :]
        return tile

    def add(self, role: str, a: list[Canvas], b: list[Canvas] | None = None, **properties: Value) -> _Tile:
        tile = self._append(a, role, properties)
        if b:
            self._twins.append((tile, b))
        return tile

    def add_b_looks(self) -> None:
        """Append the B looks after all the tiles that one paints with."""
        self.tiles += [_Tile(Canvas(16, 16)) for _ in range(-len(self.tiles) % COLUMNS)]
        for tile, frames in self._twins:
            b_tile = len(self.tiles)
            self._append(frames, "", tile.properties)
            tile.properties["b_tile"] = b_tile


def _sheet(chapter: str) -> _Sheet:
    sheet, a, b = _Sheet(), look(chapter, "a"), look(chapter, "b")
    for mask in BLOB_MASKS[:-1]:
        for variant in range(4) if mask in _STRAIGHT_EDGES else [mask % 3]:
            looks = ([terrain.edge_tile(each, mask, variant)] for each in (a, b))
            sheet.add(f"terrain {mask}", *looks, solid=True).wang = mask
    for variant, weight in enumerate(DEEP_WEIGHTS):
        tile = sheet.add("deep", [terrain.deep_tile(a, variant)], [terrain.deep_tile(b, variant)], solid=True)
        tile.wang, tile.probability = ENCLOSED, weight
    for variant in range(8):
        sheet.add(
            "shallow", [terrain.shallow_tile(a, variant)], [terrain.shallow_tile(b, variant)], solid=True
        ).wang = ENCLOSED
    for reality, other in ("ab", "ba"):
        for mask in EDGE_MASKS:
            sheet.add(f"block {reality} {mask}", [blocks.reality_block(reality, mask)], solid=True, reality=reality)
        for mask in EDGE_MASKS:
            sheet.add(f"ghost {reality} {mask}", [blocks.ghost(reality, mask)], reality=other)
    for part in ("left", "middle", "right", "single"):
        sheet.add(f"ledge {part}", [blocks.ledge(a, part)], [blocks.ledge(b, part)], platform=True)
    sheet.add("spikes", [blocks.spikes(a)], [blocks.spikes(b)], hazard=True, b_glow=Colour(_SPIKE_GLOW))
    sheet.add("phase", *([blocks.phase_wall(each, frame) for frame in range(4)] for each in (a, b)), phase=True)
    for mask in EDGE_MASKS:
        for variant in range(4 if mask == SIDES else 1):
            sheet.add(f"wall {mask}", [blocks.back_wall(a, mask, variant)], [blocks.back_wall(b, mask, variant)])
    lamps = decor.lamps(b)
    for (place, name, day), (_, _, night) in zip(decor.pieces(a), decor.pieces(b), strict=True):
        glow = lamps.get(night[0].image.tobytes())
        for row in range(day[0].h // 16):
            for column in range(day[0].w // 16):
                cells = [[frame.crop(column * 16, row * 16, 16, 16) for frame in frames] for frames in (day, night)]
                # A lamp post's third row is only its pole.
                shines = {"b_glow": Colour(glow)} if glow and row < 2 else {}
                sheet.add(f"{place} {name} {column} {row}", *cells, **shines)
    sheet.add_b_looks()
    return sheet


def build(chapter: str, assets: Path) -> None:
    tiles = _sheet(chapter).tiles
    rows = -(-len(tiles) // COLUMNS)
    picture = Canvas(COLUMNS * 16, rows * 16)
    root = ET.Element("tileset", version="1.10", name=chapter, tilewidth="16", tileheight="16")
    root.attrib |= {"tilecount": str(rows * COLUMNS), "columns": str(COLUMNS)}
    add(root, "image", source=f"../art/{chapter}.png", width=picture.w, height=picture.h)
    for index, tile in enumerate(tiles):
        picture.paste(tile.picture, index % COLUMNS * 16, index // COLUMNS * 16)
        if not (tile.role or tile.properties or tile.animation):
            continue
        element = add(root, "tile", id=index, **({"type": tile.role} if tile.role else {}))
        if tile.probability != 1:
            element.set("probability", str(tile.probability))
        add_properties(element, tile.properties)
        if tile.animation:
            animation = add(element, "animation")
            for frame in tile.animation:
                add(animation, "frame", tileid=frame, duration=140 if "phase" in tile.properties else 280)
    wangset = add(add(root, "wangsets"), "wangset", name="terrain", type="mixed", tile=0)
    add(wangset, "wangcolor", name="ground", color="#" + look(chapter, "a").cap[2], tile=0, probability=1)
    for index, tile in enumerate(tiles):
        if tile.wang:
            add(wangset, "wangtile", tileid=index, wangid=",".join(str(tile.wang >> bit & 1) for bit in range(8)))
    picture.save(assets / "art" / f"{chapter}.png")
    (assets / "tilesets" / f"{chapter}.tsx").write_bytes(serialize(root))
