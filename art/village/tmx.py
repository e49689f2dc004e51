"""Write the Tiled maps: the village, and an endless one with its tilesets."""

import xml.etree.ElementTree as ET
from itertools import count

import scenery
from layers import HEIGHT, WIDTH, paint
from plan import HERO, HOUSES, PROPS, VILLAGERS
from sheet import FORMAT, Sheet
from tiled_xml import Colour, Value, add, add_properties

NIGHT, LAMPLIGHT = "#ff8a90b4", "#ffffc880"


def _map(tiles: Sheet, folder: str, **size: int) -> ET.Element:
    grid = {"orientation": "orthogonal", "renderorder": "right-down", "tilewidth": 16, "tileheight": 16}
    root = add(ET.Element(""), "map", **FORMAT, **grid, **size)
    add(root, "tileset", firstgid=1, source=f"{folder}tiles.tsx")
    add(root, "tileset", firstgid=1 + 2 * tiles.half, source=f"{folder}props.tsx")
    return root


def village(tiles: Sheet, props: Sheet) -> ET.Element:
    """The map. Both sheets are filled on the way."""
    layers, layer_ids, object_ids = paint(tiles, props), count(1), count(1)
    prop_ids = {name: props.tile(*looks) for name, looks in scenery.props().items()}
    first_prop = 1 + 2 * tiles.half
    root = _map(tiles, "", width=WIDTH, height=HEIGHT, infinite=0)

    add_properties(root, {"b_ambient": Colour(NIGHT)})
    root.insert(0, root[-1])
    del root[-1]

    def tile_layer(parent: ET.Element, name: str, first: int = 1, **properties: Value) -> None:
        layer = add(parent, "layer", id=next(layer_ids), name=name, width=WIDTH, height=HEIGHT)
        add_properties(layer, properties)
        rows = (",".join(str(first + layers[name].get((x, y), -first)) for x in range(WIDTH)) for y in range(HEIGHT))
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    tile_layer(root, "ground")
    tile_layer(root, "water", solid=True, shadow=False)
    tile_layer(root, "under the bridge", solid=True, shadow=False, reality="a")
    tile_layer(root, "details")
    tile_layer(root, "holes")
    tile_layer(root, "bridge", reality="b")
    standing = add(root, "group", id=next(layer_ids), name="standing")
    add_properties(standing, {"y_sort": True})
    tile_layer(standing, "walls", solid=True)
    tile_layer(standing, "trees", first_prop, solid=True)
    group = add(standing, "objectgroup", id=next(layer_ids), name="props")
    for name, x, y in PROPS:
        box = {"x": x * 16 + 8 * (name == "well"), "y": y * 16 + 16, "width": props.w, "height": props.h}
        add(group, "object", id=next(object_ids), name=name, gid=first_prop + prop_ids[name], **box)
    group = add(standing, "objectgroup", id=next(layer_ids), name="people")
    for name, x, y, says in [("hero", *HERO, ""), *VILLAGERS]:
        kind = "villager" if says else "hero"
        person = add(group, "object", id=next(object_ids), name=name, type=kind, x=x * 16 + 8, y=y * 16 + 12)
        add_properties(person, {"says": says} if says else {})
        add(person, "point")
    tile_layer(root, "roofs")
    group = add(root, "objectgroup", id=next(layer_ids), name="lights")
    add_properties(group, {"reality": "b"})
    lamps = [(x * 16 + 8, y * 16 - 11, 72) for name, x, y in PROPS if name == "lamp"]
    hearths = [(house.x * 16 + house.width * 8, house.y * 16 + 56, 100) for house in HOUSES]
    for x, y, radius in lamps + hearths:
        light = add(group, "object", id=next(object_ids), type="light", x=x, y=y)
        add_properties(light, {"color": Colour(LAMPLIGHT), "intensity": 1.3, "radius": radius})
        add(light, "point")
    root.attrib |= {"nextlayerid": str(next(layer_ids)), "nextobjectid": str(next(object_ids))}
    return root


def endless(tiles: Sheet) -> ET.Element:
    """An infinite map without cells, for a program to fill. `tiles` is the sheet as `village` leaves it."""
    root = _map(tiles, "../village/", width=WIDTH, height=HEIGHT, infinite=1, nextlayerid=4, nextobjectid=1)
    for number, (name, properties) in enumerate({"ground": {}, "water": {}, "trees": {"y_sort": True}}.items(), 1):
        layer = add(root, "layer", id=number, name=name, width=WIDTH, height=HEIGHT)
        add_properties(layer, properties)
        add(layer, "data", encoding="csv")
    return root
