"""Regenerate every picture and tileset, and the map of every sketch in art/levels/.

    python3 art/build.py

Needs Python 3.11, Pillow and numpy. Maps are rewritten too, because tile ids follow the art. Nothing is written
if that would lose an edit to a map, or garble a map that has no sketch.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atlas
import atomic_file
import backdrops
import font
import icon
import map_record
import tile_ids
import tileset
import world
from map_record import GeneratedMap
from palettes import CHAPTERS
from sketch import ASSETS, LEVELS, RECORD, SKETCHES, convert
from sketch_format import SketchError


def _draw(staged: Path) -> None:
    for folder in ("art", "tilesets"):
        (staged / folder).mkdir()
    atlas.build(staged)
    font.build(staged)
    icon.build(staged)
    world.build(staged)
    for chapter in CHAPTERS:
        tileset.build(chapter, staged)
        backdrops.build(chapter, staged)


def _generate_maps(staged: Path) -> list[GeneratedMap]:
    maps = []
    for source in sorted(SKETCHES.glob("*.toml")):
        try:
            maps.append(GeneratedMap(source, LEVELS / f"{source.stem}.tmx", convert(source, staged / "tilesets")))
        except SketchError as error:
            sys.exit(f"{source}: {error}")
    return maps


def main() -> None:
    with TemporaryDirectory() as folder:
        staged = Path(folder)
        _draw(staged)
        maps = _generate_maps(staged)
        conflicts = map_record.conflicts(RECORD, maps)
        unsketched = {*ASSETS.rglob("*.tmx"), *ASSETS.rglob("*.tx")} - {each.path for each in maps}
        for path in sorted(unsketched):
            conflicts += tile_ids.conflicts(path, ASSETS, staged)
        if conflicts:
            sys.exit("\n".join([*conflicts, "Nothing was written."]))
        for path in sorted(staged.glob("*/*")):
            atomic_file.replace(ASSETS / path.relative_to(staged), path.read_bytes())
        map_record.write(RECORD, maps, others={})


if __name__ == "__main__":
    main()
