"""Write the XML that Tiled's maps and tilesets share."""

import xml.etree.ElementTree as ET
from collections.abc import Mapping


class ObjectId(int):
    """A property value that refers to another object of the map."""


class Colour(str):
    """A property value such as `#ffcc8800`, with its alpha first."""


Value = bool | int | float | str
_TYPES = {bool: "bool", int: "int", float: "float", ObjectId: "object", Colour: "color"}


def add(parent: ET.Element, tag: str, /, **attributes: Value) -> ET.Element:
    return ET.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def add_properties(parent: ET.Element, properties: Mapping[str, Value]) -> None:
    if not properties:
        return
    group = add(parent, "properties")
    for name, value in sorted(properties.items()):
        if type(value) is str:
            add(group, "property", name=name, value=value)
        else:
            add(group, "property", name=name, type=_TYPES[type(value)], value=str(value).lower())


def serialize(root: ET.Element) -> bytes:
    ET.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ET.tostring(root, "unicode")}\n'.encode()
