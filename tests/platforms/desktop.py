"""What the tests of the desktop packages share: a display, real keys, and the released recordings."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import ImageGrab

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def recordings():
    return [*sorted(ROOT.glob("tests/fixtures/v1/**/*.replay")), *sorted(SHARED.glob("releases/*/*.rec"))]


class Desktop(unittest.TestCase):
    """Each test has a folder and an X display of its own."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="twin scape é ")))
        self.env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self.env |= {"SDL_AUDIO_DRIVER": "dummy", "HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder / "data")}
        self.env["XDG_RUNTIME_DIR"] = self.enterContext(tempfile.TemporaryDirectory())
        server = self.start("Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset".split(), stdout=subprocess.PIPE)
        self.display = self.env["DISPLAY"] = f":{int(server.stdout.readline())}"

    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(command, **{"env": self.env, "cwd": self.folder} | options))
        self.addCleanup(process.terminate)
        return process

    def output(self, command):
        return subprocess.run(command, env=self.env, cwd=self.folder, check=True, stdout=subprocess.PIPE, text=True, timeout=900).stdout

    def keys(self, steps):
        self.output(["xdotool", *steps.split()])

    def until(self, done, steps="sleep 0.2"):
        deadline = time.monotonic() + 180
        while not done():
            self.assertLess(time.monotonic(), deadline)
            self.keys(steps)

    def screen(self, name=None):
        picture = ImageGrab.grab(xdisplay=self.display)
        if name:
            picture.save(Path(os.environ["TWINSCAPE_SCREENSHOTS"]) / f"{name}.png")
        return picture

    def win_the_first_level(self, name, progress):
        def is_day():
            red, _, blue = self.screen().crop((500, 200, 900, 700)).resize((1, 1)).getpixel((0, 0))
            return red + blue > 200

        self.until(is_day)
        self.keys("mousemove 700 780 click 1 sleep 2")
        self.screen(f"{name}-title")
        # Past the title, the opening and the chapter's story.
        self.keys("key Return sleep 2 key Return sleep 2 key Return sleep 4")
        self.until(lambda: not is_day(), "key r sleep 3")
        self.keys("keydown d")
        self.until(progress.exists, "keydown space sleep 0.3 keyup space sleep 0.1")
        self.keys("keyup d sleep 2")
        self.screen(f"{name}-won")
        self.assertIn("first-light = ", progress.read_text())

    def check_recordings(self, program):
        """Playback fails at the first hash that differs. The last one is compared here too."""
        self.assertGreater(len(recordings()), 8)
        for path in recordings():
            with self.subTest(path.name):
                result = json.loads(self.output([*program, "replay", path, "--headless"]))
                self.assertEqual(f"={result['hash']}", path.read_text().split()[-2])

    def check_licences(self, folder):
        text = (folder / "LICENCES.txt").read_text()
        for words in ((ROOT / "LICENSE").read_text().strip(), "Sam Lantinga", "Bitstream", "UBUNTU FONT LICENCE", "wgpu ", "lewton "):
            self.assertIn(words, text)
