"""A tileset that grows as the map asks for pictures. Its second half holds the looks of reality B."""

import xml.etree.ElementTree as ET
from collections.abc import Sequence
from typing import NamedTuple

from canvas import Canvas
from colours import night
from shapes import Shape, add_shapes
from tiled_xml import Value, add, add_properties

FORMAT = {"version": "1.10", "tiledversion": "1.10.2"}


class TerrainSet(NamedTuple):
    """`tiles` lists the variants by which corners have the last colour. Other corners have the one before, or none."""

    name: str
    colours: dict[str, str]
    tiles: dict[int, list[int]]


class Tile(NamedTuple):
    day: Canvas
    dark: Canvas
    shapes: Sequence[Shape]
    attributes: dict[str, Value]


class Sheet:
    def __init__(self, name: str, w: int, h: int, columns: int) -> None:
        self.name, self.w, self.h, self.columns = name, w, h, columns
        self.tiles: list[Tile] = []
        self.terrain_sets: list[TerrainSet] = []
        self._ids: dict[tuple[bytes, bytes, str], int] = {}

    def tile(self, day: Canvas, dark: Canvas | None = None, shapes: Sequence[Shape] = (), **attributes: Value) -> int:
        """The id of a tile, which is added unless the sheet has it."""
        dark = dark or night(day)
        key = (day.image.tobytes(), dark.image.tobytes(), repr((*shapes, attributes)))
        if key not in self._ids:
            self._ids[key] = len(self.tiles)
            self.tiles.append(Tile(day, dark, shapes, attributes))
        return self._ids[key]

    @property
    def half(self) -> int:
        return len(self.tiles) + -len(self.tiles) % self.columns

    def picture(self) -> Canvas:
        sheet = Canvas(self.columns * self.w, 2 * self.half // self.columns * self.h)
        for index, (day, dark, *_) in enumerate(self.tiles):
            for place, look in ((index, day), (index + self.half, dark)):
                sheet.paste(look, place % self.columns * self.w, place // self.columns * self.h)
        return sheet

    def xml(self) -> ET.Element:
        size = {"tilewidth": self.w, "tileheight": self.h, "tilecount": 2 * self.half, "columns": self.columns}
        root, picture = add(ET.Element(""), "tileset", **FORMAT, name=self.name, **size), self.picture()
        if self.w != 16:
            add(root, "tileoffset", x=(16 - self.w) // 2, y=0)
        add(root, "image", source=f"{self.name}.png", width=picture.w, height=picture.h)
        for index, (_, _, shapes, attributes) in enumerate(self.tiles):
            tile = add(root, "tile", id=index, **attributes)
            add_properties(tile, {"b_tile": index + self.half})
            add_shapes(tile, shapes)
        if self.terrain_sets:
            add(root, "wangsets").extend(map(_wangset, self.terrain_sets))
        return root


def _wangset(terrain: TerrainSet) -> ET.Element:
    wangset = add(ET.Element(""), "wangset", name=terrain.name, type="corner", tile=-1)
    for (name, colour), corners in zip(terrain.colours.items(), (0, 15)[-len(terrain.colours) :]):
        add(wangset, "wangcolor", name=name, color=f"#{colour}", tile=terrain.tiles[corners][0], probability=1)
    for corners, variants in terrain.tiles.items():
        wangid = ",".join(f"0,{len(terrain.colours) - 1 + (corners >> bit & 1)}" for bit in (1, 3, 2, 0))
        for tile in variants:
            add(wangset, "wangtile", tileid=tile, wangid=wangid)
    return wangset
