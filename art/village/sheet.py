"""A tileset that grows as the map asks for pictures. Its second half holds the looks of reality B."""

import xml.etree.ElementTree as ET

from canvas import Canvas
from colours import night
from tiled_xml import Value, add, add_properties

FORMAT = {"version": "1.10", "tiledversion": "1.10.2"}


class Sheet:
    def __init__(self, name: str, w: int, h: int, columns: int) -> None:
        self.name, self.w, self.h, self.columns = name, w, h, columns
        self._tiles: list[tuple[Canvas, Canvas, dict[str, Value]]] = []
        self._ids: dict[tuple[bytes, bytes, str], int] = {}
        self._terrain: dict[int, tuple[int, float]] = {}

    def tile(self, day: Canvas, dark: Canvas | None = None, **properties: Value) -> int:
        """The id of a tile, which is added unless the sheet has it."""
        dark = dark or night(day)
        key = (day.image.tobytes(), dark.image.tobytes(), repr(properties))
        if key not in self._ids:
            self._ids[key] = len(self._tiles)
            self._tiles.append((day, dark, properties))
        return self._ids[key]

    def terrain(self, day: Canvas, dirt_corners: int, probability: float = 1) -> int:
        tile = self.tile(day)
        self._terrain[tile] = (dirt_corners, probability)
        return tile

    @property
    def half(self) -> int:
        return len(self._tiles) + -len(self._tiles) % self.columns

    def picture(self) -> Canvas:
        sheet = Canvas(self.columns * self.w, 2 * self.half // self.columns * self.h)
        for index, (day, dark, _) in enumerate(self._tiles):
            for place, look in ((index, day), (index + self.half, dark)):
                sheet.paste(look, place % self.columns * self.w, place // self.columns * self.h)
        return sheet

    def xml(self) -> ET.Element:
        size = {"tilewidth": self.w, "tileheight": self.h, "tilecount": 2 * self.half, "columns": self.columns}
        root, picture = add(ET.Element(""), "tileset", **FORMAT, name=self.name, **size), self.picture()
        if self.w != 16:
            add(root, "tileoffset", x=(16 - self.w) // 2, y=0)
        add(root, "image", source=f"{self.name}.png", width=picture.w, height=picture.h)
        for index, (_, _, properties) in enumerate(self._tiles):
            tile = add(root, "tile", id=index)
            if index in self._terrain and self._terrain[index][1] != 1:
                tile.set("probability", str(self._terrain[index][1]))
            add_properties(tile, properties | {"b_tile": index + self.half})
        if self._terrain:
            wangset = add(add(root, "wangsets"), "wangset", name="ground", type="corner", tile=-1)
            add(wangset, "wangcolor", name="grass", color="#6db052", tile=0, probability=1)
            add(wangset, "wangcolor", name="dirt", color="#d9b57c", tile=15, probability=1)
            for index, (corners, _) in self._terrain.items():
                wangid = ",".join(f"0,{1 + (corners >> bit & 1)}" for bit in (1, 3, 2, 0))
                add(wangset, "wangtile", tileid=index, wangid=wangid)
        return root
