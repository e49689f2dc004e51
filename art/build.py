"""Regenerate every picture and tileset, and the map of every sketch in art/levels/.

    python3 art/build.py

Needs Python 3.11, Pillow and numpy. Maps are rewritten too, because tile ids follow the art.
"""

import sys
from pathlib import Path

import atlas
import backdrops
import font
import tileset
from palettes import CHAPTERS
from sketch import ASSETS, convert
from sketch_format import SketchError


def main() -> None:
    for folder in ("art", "tilesets"):
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
    atlas.build(ASSETS)
    font.build(ASSETS)
    for chapter in CHAPTERS:
        tileset.build(chapter, ASSETS)
        backdrops.build(chapter, ASSETS)
    for source in sorted((Path(__file__).parent / "levels").glob("*.toml")):
        try:
            convert(source, ASSETS / "levels" / f"{source.stem}.tmx")
        except SketchError as error:
            sys.exit(f"{source}: {error}")


if __name__ == "__main__":
    main()
