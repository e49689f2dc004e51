"""Turn a text sketch into a Tiled map, with autotiling, decoration and backdrops.

    python3 art/sketch.py art/levels/NAME.toml -o assets/levels/NAME.tmx

A map that was edited since, or that was not made from a sketch, is never overwritten.
To see the result: python3 art/preview.py assets/levels/NAME.tmx -o preview.png

A sketch is a TOML file; art/levels/template.toml is one to copy.

    title = "First Light"     # also seeds the variants and the decoration
    chapter = "grove"         # grove, ruins, works or spire
    idea = "One sentence."    # the second hint
    nudge = "A question?"     # optional: the first hint
    features = "switch"       # optional
    start = "a"               # optional: a or b
    grid = '''
    ...at least 40 columns and 23 rows, all equally long...
    '''

    [things.S]                # one table for each grid character that is not fixed
    class = "switch"
    targets = "DE"

Fixed characters. Beyond the map's edge counts as the same as the edge cell.

    . or space  empty       #    terrain            a b  block only in that reality
    =           ledge       ^    spikes             %    phase wall
    :           back wall   1-9  agents             G    goal (a rectangle; its picture is 2x2)
    ~           water       T    tree (a column of T is one tree of that height)

The back wall continues by itself behind anything that stands within it.

Classes and their keys. Any may have `reality = "a"` or `"b"`. Other keys (booleans, numbers,
strings) become properties of the object.

    ledge, spikes, phase   tiles, on a layer of their `reality`; they take no other keys
    door                   locked, open (booleans), needs ("any" or "all"); one per rectangle
    water                  drained (boolean), needs; any shape, split into rectangles
    switch, plate          targets (the characters whose objects it drives); one per cell
    node                   a, b (the ability granted in each reality); one per cell
    sign                   text; one per cell
    agent                  number (1 to 9); one per cell
    tree                   one per column
    goal, anything else    one per rectangle
"""

import argparse
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import map_record
from map_record import GeneratedMap
from sketch_format import Sketch, SketchError, load
from sketch_objects import objects
from sketch_tiles import Layer, Painter, read_roles
from tiled_xml import add, add_properties, serialize

ASSETS = Path(__file__).resolve().parent.parent / "assets"
LEVELS = ASSETS / "levels"
SKETCHES = Path(__file__).resolve().parent / "levels"
RECORD = SKETCHES / "maps.sha256"
TILE, SCREEN_W, SCREEN_H = 16, 640, 360
# Name, height, parallax x and y. Backdrops only sink as the view rises, so they always reach its bottom.
_BACKDROPS = (("sky", 360, 0, 0), ("far", 300, 0.2, 0.06), ("near", 300, 0.45, 0.14))


def _next_layer(root: ET.Element, tag: str, name: str, **attributes: float) -> ET.Element:
    number = int(root.attrib["nextlayerid"])
    root.set("nextlayerid", str(number + 1))
    return add(root, tag, id=number, name=name, **attributes)


def _add_tiles(root: ET.Element, sketch: Sketch, layer: Layer) -> None:
    if not layer.tiles:
        return
    element = _next_layer(root, "layer", layer.name, width=sketch.w, height=sketch.h)
    add_properties(element, {"reality": layer.reality} if layer.reality else {})
    rows = (",".join(str(layer.tiles.get((x, y), -1) + 1) for x in range(sketch.w)) for y in range(sketch.h))
    add(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"


def convert(source: Path, tilesets: Path) -> bytes:
    sketch = load(source)
    things = objects(sketch)
    behind, front = Painter(sketch, read_roles(tilesets / f"{sketch.chapter}.tsx")).layers()
    height = sketch.h * TILE
    attributes = {
        "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
        "width": sketch.w, "height": sketch.h, "tilewidth": TILE, "tileheight": TILE, "infinite": 0,
        "parallaxoriginx": SCREEN_W // 2, "parallaxoriginy": height - SCREEN_H // 2,
        "nextlayerid": 1, "nextobjectid": len(things) + 1,
    }  # fmt: skip
    root = ET.Element("map", {name: str(value) for name, value in attributes.items()})
    if sketch.is_plain:
        root.set("class", "level")
    add_properties(root, sketch.properties)
    add(root, "tileset", firstgid=1, source=f"../tilesets/{sketch.chapter}.tsx")
    for name, tall, across, down in _BACKDROPS:
        for reality in "ab":
            element = _next_layer(
                root,
                "imagelayer",
                f"{name} {reality}",
                offsetx=0,
                offsety=height - tall,
                parallaxx=across,
                parallaxy=down,
                repeatx=1,
            )
            add(element, "image", source=f"../art/{sketch.chapter}-{name}-{reality}.png", width=SCREEN_W, height=tall)
            add_properties(element, {"reality": reality})
    for layer in behind:
        _add_tiles(root, sketch, layer)
    group = _next_layer(root, "objectgroup", "things")
    for thing in things:
        x, y, w, h = (cells * TILE for cells in thing.box)
        add_properties(
            add(group, "object", id=thing.id, type=thing.kind, x=x, y=y, width=w, height=h), thing.properties
        )
    _add_tiles(root, sketch, front)
    return serialize(root)


def _write(source: Path, output: Path) -> None:
    in_game = output.parent == LEVELS.resolve()
    own_sketch = SKETCHES / f"{output.stem}.toml"
    if in_game and source != own_sketch.resolve():
        raise SketchError(f"{output} can be made only from {own_sketch}")
    record = RECORD if in_game else output.with_name(RECORD.name)
    maps = [GeneratedMap(source, output, convert(source, ASSETS / "tilesets"))]
    if conflicts := map_record.conflicts(record, maps):
        sys.exit("\n".join(conflicts))
    map_record.write(record, maps, others=map_record.read(record))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sketch", type=Path, help="the sketch to read")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the map to write, in assets/levels/")
    arguments = parser.parse_args()
    try:
        _write(arguments.sketch.resolve(), arguments.output.resolve())
    except (SketchError, OSError) as error:
        sys.exit(f"{arguments.sketch}: {error}")


if __name__ == "__main__":
    main()
