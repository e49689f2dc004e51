"""Find the tiles of a map made in Tiled that new tilesets would give another role."""

import base64
import struct
import xml.etree.ElementTree as ET
import zlib
from collections.abc import Iterator
from pathlib import Path

_GID_BITS = 0x0FFF_FFFF  # the rest are flips
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_TILES_SHOWN = 5


def _roles(tileset: Path) -> dict[int, str]:
    """Roles by id. B looks and later frames have no class, so they are named after the tile they belong to."""
    tiles = ET.parse(tileset).getroot().findall("tile")
    roles = {int(tile.attrib["id"]): tile.attrib["type"] for tile in tiles if "type" in tile.attrib}
    for tile in tiles:  # in order of id, so a B look is named before its frames
        role = roles.get(int(tile.attrib["id"]))
        for b_tile in tile.findall("properties/property[@name='b_tile']"):
            roles[int(b_tile.attrib["value"])] = f"{role} in B"
        for frame in tile.findall("animation/frame")[1:]:
            roles[int(frame.attrib["tileid"])] = f"a frame of {role}"
    return roles


def _gids(root: ET.Element) -> Iterator[int]:
    yield from (int(element.attrib["gid"]) for element in root.findall(".//*[@gid]"))
    for data in root.findall(".//layer/data[@encoding]"):
        for part in data.findall("chunk") or [data]:
            text = part.text or ""
            if data.get("encoding") == "csv":
                yield from map(int, text.replace(",", " ").split())
                continue
            cells = base64.b64decode(text)
            if data.get("compression") == "zstd":
                raise ValueError("its layers use zstd; save them as CSV, zlib or gzip")
            if data.get("compression"):
                cells = zlib.decompress(cells, _ZLIB_OR_GZIP)
            yield from (gid for (gid,) in struct.iter_unpack("<I", cells))


def _sheet(tileset: ET.Element, folder: Path) -> Path | None:
    """The picture that a map's tileset, external or embedded, is cut from."""
    if "source" in tileset.attrib:
        path = folder / tileset.attrib["source"]
        return _sheet(ET.parse(path).getroot(), path.parent)
    image = tileset.find("image[@source]")
    return None if image is None else (folder / image.attrib["source"]).resolve()


def _changes(path: Path, assets: Path, staged: Path) -> Iterator[str]:
    root = ET.parse(path).getroot()
    generated = {(assets / "art" / f"{new.stem}.png").resolve(): new for new in (staged / "tilesets").glob("*.tsx")}
    gids = {gid & _GID_BITS for gid in _gids(root)}
    for tileset in sorted(root.findall("tileset"), key=lambda each: -int(each.attrib["firstgid"])):
        first = int(tileset.attrib["firstgid"])
        used = sorted(gid - first for gid in gids if gid >= first)
        gids = {gid for gid in gids if gid < first}
        sheet = _sheet(tileset, path.parent)
        if sheet not in generated:
            continue
        new = generated[sheet]
        before, after = _roles(assets / "tilesets" / new.name), _roles(new)
        for tile in used:
            if before.get(tile) != after.get(tile):
                yield f"{new.stem} tile {tile}: `{before.get(tile, 'blank')}` would become `{after.get(tile, 'blank')}`"


def conflicts(path: Path, assets: Path, staged: Path) -> list[str]:
    """A message if the tilesets in `staged` cannot replace those in `assets` under this map or object template."""
    try:
        changes = list(_changes(path, assets, staged))
    except (OSError, ET.ParseError, KeyError, ValueError, struct.error, zlib.error) as error:
        return [f"{path} has no sketch, and its tiles cannot be checked against the new art: {error}"]
    if not changes:
        return []
    lines = [
        f"{path} has no sketch, and the new art changes {len(changes)} of the tiles that it uses:",
        *changes[:_TILES_SHOWN],
        "Keep their ids by adding new tiles last in art/tileset.py, or erase them from the map, build, and repaint.",
    ]
    return ["\n  ".join(lines)]
