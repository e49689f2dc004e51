"""Regenerate the pictures, tilesets and maps in examples/village and examples/endless, overwriting any edits to them.

    python3 art/village/build.py

Needs Python 3.11, Pillow and numpy.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ART = Path(__file__).resolve().parents[1]
sys.path.append(str(ART))

import aseprite
import atomic_file
import people
import tmx
from panel import panel
from sheet import Sheet
from tiled_xml import serialize

EXAMPLES = ART.parent / "examples"


def main() -> None:
    tiles, props = Sheet("tiles", 16, 16, columns=32), Sheet("props", 32, 48, columns=11)
    files = {"village.tmx": serialize(tmx.village(tiles, props))}
    files |= {f"{sheet.name}.tsx": serialize(sheet.xml()) for sheet in (tiles, props)}
    files["hero.aseprite"] = aseprite.encode(people.animations(hero=True), played_once={"cheer"})
    files["villager.aseprite"] = aseprite.encode(people.animations(hero=False))
    with TemporaryDirectory() as folder:
        for name, picture in {"tiles.png": tiles.picture(), "props.png": props.picture(), "panel.png": panel()}.items():
            picture.save(Path(folder, name))
            files[name] = Path(folder, name).read_bytes()
    for name, content in files.items():
        atomic_file.replace(EXAMPLES / "village" / name, content)
    atomic_file.replace(EXAMPLES / "endless" / "endless.tmx", serialize(tmx.endless(tiles)))


if __name__ == "__main__":
    main()
