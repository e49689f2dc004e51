"""Each level has one source, and no edit is lost. Needs only the standard library.

python3 art/test_levels.py
"""

import base64
import gzip
import shutil
import struct
import subprocess
import sys
import unittest
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import atomic_file
import map_record
import tile_ids
from sketch import ASSETS, LEVELS, RECORD, SKETCHES, convert

GROVE = (ASSETS / "tilesets/grove.tsx").read_text(encoding="utf-8")
# Stand-ins for the modules that draw. The art is whatever art/grove.tsx holds.
DRAW_NOTHING = "def build(*_): pass"
DRAW_TILESET = """
from pathlib import Path
def build(chapter, assets):
    for name in ("tilesets/grove.tsx", "art/grove.png"):
        (assets / name).write_bytes(Path("art/grove.tsx").read_bytes())
"""


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    put(path, text.replace(old, new))


class InTemporaryFolder(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(TemporaryDirectory())).resolve()

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


class Commands(InTemporaryFolder):
    """Runs a copy of the tools on two levels, of which `one` is built first."""

    BUILD = ("art/build.py",)
    SKETCH = ("art/sketch.py", "art/levels/two.toml", "-o", "assets/levels/two.tmx")

    def setUp(self):
        super().setUp()
        art = self.root / "art"
        shutil.copytree(SKETCHES.parent, art, ignore=shutil.ignore_patterns("levels", "sound", "__pycache__"))
        for module in ("atlas", "backdrops", "font", "icon", "world"):
            put(art / f"{module}.py", DRAW_NOTHING)
        put(art / "tileset.py", DRAW_TILESET)
        self.art = art / "grove.tsx"
        put(self.art, GROVE)
        self.sketch = art / "levels/two.toml"
        self.map = self.root / "assets/levels/two.tmx"
        self.record = art / "levels/maps.sha256"
        for name in ("one", "two"):
            put(art / f"levels/{name}.toml", (SKETCHES / "template.toml").read_text(encoding="utf-8"))
        self.succeeds(self.BUILD)

    def start(self, command):
        return subprocess.run([sys.executable, "-BS", *command], cwd=self.root, capture_output=True, text=True)

    def succeeds(self, command):
        result = self.start(command)
        self.assertEqual(result.returncode, 0, result.stderr)

    def refuses(self, command, *phrases):
        before = self.files()
        result = self.start(command)
        self.assertEqual(result.returncode, 1)
        self.assertNotIn("Traceback", result.stderr)
        self.assertTrue(self.files() == before, "files were written")
        for phrase in phrases:
            self.assertIn(str(phrase), result.stderr)

    def swap_roles(self, first, second):
        for old, new in ((first, "swapped"), (second, first), ("swapped", second)):
            edit(self.art, f'type="{old}"', f'type="{new}"')

    def test_an_unedited_map_follows_its_sketch_and_the_art_despite_crlf(self):
        edit(self.map, "\n", "\r\n")
        edit(self.record, "\n", "\r\n")
        edit(self.sketch, '"Template"', '"Renamed"')
        self.succeeds(self.SKETCH)
        renamed = self.map.read_bytes()
        self.assertIn(b"Renamed", renamed)
        self.swap_roles("spikes", "shallow")
        self.succeeds(self.BUILD)
        self.assertNotEqual(self.map.read_bytes(), renamed)
        self.assertEqual(self.map.read_bytes(), convert(self.sketch, self.root / "assets/tilesets"))

    def test_an_edited_map_stops_every_write_until_it_is_deleted(self):
        edit(self.map, '"Template"', '"Edited"')
        edit(self.sketch.with_stem("one"), '"Template"', '"Renamed"')
        self.swap_roles("spikes", "phase")
        for command in (self.BUILD, self.SKETCH):
            self.refuses(command, self.map, self.sketch, "delete the sketch", "delete the map")
        self.map.unlink()
        self.succeeds(self.BUILD)
        self.assertIn(b"Template", self.map.read_bytes())

    def test_a_map_without_a_sketch_is_kept_while_its_tiles_keep_their_roles(self):
        edit(self.map, '"Template"', '"Edited"')
        edited = self.map.read_bytes()
        self.sketch.unlink()
        self.swap_roles("spikes", "phase")
        self.succeeds(self.BUILD)
        self.assertEqual(self.map.read_bytes(), edited)
        self.assertEqual(list(map_record.read(self.record)), ["one.tmx"])
        self.swap_roles("spikes", "shallow")
        self.refuses(self.BUILD, self.map, "`shallow` would become `spikes`")

    def test_an_unrecorded_map_is_adopted_only_if_it_matches_its_sketch(self):
        self.record.unlink()
        self.succeeds(self.SKETCH)
        self.assertEqual(list(map_record.read(self.record)), ["two.tmx"])
        put(self.map.with_stem("one"), "<map/>")
        self.refuses(self.BUILD, "one.tmx", "one.toml")

    def test_a_broken_sketch_stops_every_write(self):
        self.swap_roles("spikes", "phase")
        put(self.sketch, "title =")
        self.refuses(self.BUILD, self.sketch)

    def test_a_sketch_cannot_replace_another_level(self):
        self.refuses((*self.SKETCH[:-1], "assets/levels/one.tmx"), "only from", "one.toml")

    def test_a_map_in_another_folder_has_its_own_record(self):
        command = (*self.SKETCH[:-1], "mine/two.tmx")
        record = self.record.read_bytes()
        self.succeeds(command)
        edit(self.sketch, '"Template"', '"Renamed"')
        self.succeeds(command)
        self.assertEqual(self.record.read_bytes(), record)
        edit(self.root / "mine/two.tmx", '"Renamed"', '"Edited"')
        self.refuses(command, "delete the map")


class TileIds(InTemporaryFolder):
    """Tile 1 changes its role, and with it its frame 2, its B look 3 and that look's frame 4."""

    TILESET = """<tileset><image source="../art/grove.png"/>
        <tile id="0" type="deep"/>
        <tile id="1" type="{}"><properties><property name="b_tile" value="3"/></properties>
            <animation><frame tileid="1"/><frame tileid="2"/></animation></tile>
        <tile id="3"><animation><frame tileid="3"/><frame tileid="4"/></animation></tile></tileset>"""
    EXTERNAL = '<tileset firstgid="1" source="../tilesets/grove.tsx"/>'

    def check(self, body, tilesets=EXTERNAL):
        put(self.root / "old/tilesets/grove.tsx", self.TILESET.format("phase"))
        put(self.root / "new/tilesets/grove.tsx", self.TILESET.format("spikes"))
        path = self.root / "old/levels/map.tmx"
        put(path, f"<map>{tilesets}{body}</map>")
        return "".join(tile_ids.conflicts(path, self.root / "old", self.root / "new"))

    @staticmethod
    def ways_to_store(gid):
        yield f'<objectgroup><object gid="{gid}"/></objectgroup>'
        yield f'<layer><data><tile/><tile gid="{gid}"/></data></layer>'
        yield f'<group><layer><data encoding="csv">0,\n{gid}</data></layer></group>'
        yield f'<layer><data encoding="csv"><chunk>0</chunk><chunk>{gid}</chunk></data></layer>'
        for name, compress in (("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress)):
            text = base64.b64encode(compress(struct.pack("<2I", 0, gid))).decode()
            yield f'<layer><data encoding="base64" compression="{name}">\n {text}\n</data></layer>'

    def test_a_flipped_tile_is_found_however_it_is_stored(self):
        for kept, changed in zip(self.ways_to_store(0xA000_0001), self.ways_to_store(0xA000_0002)):
            with self.subTest(changed):
                self.assertEqual(self.check(kept), "")
                self.assertIn("tile 1: `phase` would become `spikes`", self.check(changed))

    def test_frames_and_b_looks_have_roles_too(self):
        for tile in (2, 3, 4):
            self.assertIn(f"tile {tile}:", self.check(f'<object gid="{tile + 1}"/>'))

    def test_only_tilesets_cut_from_the_art_count(self):
        tilesets = """<tileset firstgid="1"><image source="mine.png"/></tileset>
            <tileset firstgid="11"><image source="../art/grove.png"/></tileset>"""
        self.assertEqual(self.check('<object gid="2"/>', tilesets), "")
        self.assertIn("tile 1:", self.check('<object gid="12"/>', tilesets))

    def test_a_map_that_cannot_be_read_is_not_assumed_safe(self):
        self.assertIn("cannot be checked", self.check("<layer>"))
        self.assertIn("zstd", self.check('<layer><data encoding="base64" compression="zstd"/></layer>'))


class AtomicFile(InTemporaryFolder):
    def test_a_failed_write_leaves_only_the_old_file(self):
        path = self.root / "map.tmx"
        put(path, "old")
        with mock.patch("os.fsync", side_effect=OSError), self.assertRaises(OSError):
            atomic_file.replace(path, b"new")
        self.assertEqual(self.files(), {path: b"old"})


class CommittedLevels(unittest.TestCase):
    def test_maps_agree_with_their_sketches_and_the_record(self):
        digests = map_record.read(RECORD)
        for sketch in sorted(SKETCHES.glob("*.toml")):
            path = LEVELS / f"{sketch.stem}.tmx"
            with self.subTest(path.name):
                actual = map_record.digest(path.read_bytes())
                self.assertEqual(actual, digests.get(path.name), "edited or not recorded: run art/build.py")
                expected = map_record.digest(convert(sketch, ASSETS / "tilesets"))
                self.assertEqual(actual, expected, "out of date: run art/build.py")


if __name__ == "__main__":
    unittest.main()
