"""Draw a still of a whole map in both realities, to judge art and levels without running the game.

python3 art/preview.py assets/levels/NAME.tmx -o preview.png
"""

import argparse
import tomllib
import xml.etree.ElementTree as ET
from functools import cache
from pathlib import Path

from PIL import Image

from canvas import Canvas
from sketch import ASSETS, TILE


@cache
def _picture(name: str) -> Canvas:
    return Canvas.of(Image.open(ASSETS / "art" / Path(name).name))


@cache
def _sprite(name: str) -> Canvas:
    place = tomllib.loads((ASSETS / "art" / "sprites.toml").read_text(encoding="utf-8"))[name]
    return _picture("sprites.png").crop(place["x"], place["y"], place["w"], place["h"])


def _properties(element: ET.Element) -> dict[str, str]:
    return {each.attrib["name"]: each.get("value", "") for each in element.findall("properties/property")}


def _draw_tiles(view: Canvas, layer: ET.Element, chapter: str, reality: str) -> None:
    tileset = ET.parse(ASSETS / "tilesets" / f"{chapter}.tsx").getroot()
    tiles = {int(tile.attrib["id"]): _properties(tile) for tile in tileset.findall("tile")}
    for index, gid in enumerate(map(int, layer.findtext("data", "").split(","))):
        properties = tiles.get(gid - 1, {})
        if gid and properties.get("reality", reality) == reality:
            tile = int(properties.get("b_tile", gid - 1)) if reality == "b" else gid - 1
            row, column = divmod(tile, int(tileset.attrib["columns"]))
            y, x = divmod(index, view.w // TILE)
            view.paste(_picture(f"{chapter}.png").crop(column * TILE, row * TILE, TILE, TILE), x * TILE, y * TILE)


def _draw_object(view: Canvas, thing: ET.Element, reality: str) -> None:
    x, y, w, h = (int(thing.attrib[key]) for key in ("x", "y", "width", "height"))
    kind, rows = thing.get("type"), h // TILE
    if kind in ("agent", "goal", "switch", "plate", "node", "sign"):
        sprite = _sprite("agent_idle" if kind == "agent" else f"{kind}_{reality}")
        view.paste(sprite, x + (w - sprite.w) // 2, y + h - sprite.h)
        return
    door = "locked" if _properties(thing).get("locked") == "true" else "door"
    column = {
        "water": ["water_top"] + ["water_body"] * (rows - 1),
        "tree": ["trunk"] * (rows - 1) + ["trunk_base"],
        "door": ["door_flat"] if rows == 1 else [f"{door}_top", *[f"{door}_mid"] * (rows - 2), f"{door}_bottom"],
    }.get(kind or "", [])
    for row, name in enumerate(column):
        for left in range(x, x + w, TILE):
            view.paste(_sprite(f"{name}_{reality}"), left, y + row * TILE)
    if kind == "tree":
        view.paste(_sprite(f"crown_{reality}"), x - 16, y - 28)


def render(path: Path, reality: str) -> Canvas:
    root = ET.parse(path).getroot()
    view = Canvas(int(root.attrib["width"]) * TILE, int(root.attrib["height"]) * TILE)
    for layer in root:
        if _properties(layer).get("reality", reality) != reality:
            continue
        if layer.tag == "imagelayer":
            picture = _picture(layer.findall("image")[0].attrib["source"])
            if "sky" in layer.attrib["name"]:
                view.rect(0, 0, view.w, view.h, picture.crop(0, 0, 1, 1).image.tobytes().hex())
            for x in range(0, view.w, picture.w):
                view.paste(picture, x, int(layer.attrib["offsety"]))
        elif layer.tag == "layer":
            _draw_tiles(view, layer, _properties(root)["chapter"], reality)
        elif layer.tag == "objectgroup":
            for thing in layer.findall("object"):
                if _properties(thing).get("reality", reality) == reality:
                    _draw_object(view, thing, reality)
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("map", type=Path, help="a map written by sketch.py")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the PNG to write")
    parser.add_argument("--scale", type=int, default=2, choices=range(1, 9))
    arguments = parser.parse_args()
    a, b = (render(arguments.map, reality) for reality in "ab")
    both = Canvas(a.w, a.h * 2).paste(a).paste(b, 0, a.h).image
    both.resize((both.width * arguments.scale, both.height * arguments.scale), Image.Resampling.NEAREST).save(
        arguments.output
    )


if __name__ == "__main__":
    main()
