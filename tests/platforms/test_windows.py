"""The Windows package, under Wine."""

import getpass
import os
import pty
import select
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import desktop


class Windows(desktop.Desktop):
    @classmethod
    def setUpClass(cls):
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.wine = {"WINEPREFIX": str(cls.prefix), "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
        env = os.environ | cls.wine | {"DISPLAY": ""}
        subprocess.run(["wineboot", "--init"], env=env, check=True, capture_output=True)
        subprocess.run(["wineserver", "--wait"], env=env, check=True)
        library = cls.prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            source = Path(__file__).with_name("bcryptprimitives.c")
            subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", source, "-ladvapi32", "-o", library], check=True)

    def setUp(self):
        super().setUp()
        self.env |= self.wine
        zipfile.ZipFile(desktop.ROOT / "dist/twinscape-windows-x86_64.zip").extractall(self.folder)
        self.package = self.folder / "twinscape-windows-x86_64"
        self.program = self.package / "twinscape.exe"
        # Wine's services start now, so that they hold no pipe of a later command's.
        for command in (["wineserver", "--persistent"], ["wineboot"]):
            subprocess.run(command, env=self.env, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(subprocess.run, ["wineserver", "--wait"], env=self.env)
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], env=self.env)

    def test_a_level_is_won_in_a_window_and_saved(self):
        self.start(["wine", self.program])
        self.keys("search --sync --onlyvisible --name ^Twinscape$ windowfocus")
        self.win_the_first_level("wine", self.prefix / f"drive_c/users/{getpass.getuser()}/AppData/Roaming/twinscape/progress.toml")

    def test_it_has_an_icon_and_licences_asks_for_no_console_and_needs_no_other_library(self):
        headers = self.output(["x86_64-w64-mingw32-objdump", "-p", self.program])
        self.assertRegex(headers, r"Subsystem\s+00000002\s+\(Windows GUI\)")
        self.assertNotRegex(headers, r"DLL Name: (lib|SDL)")
        self.assertIn((desktop.ROOT / "packaging/windows/twinscape.ico").read_bytes()[-500:], self.program.read_bytes())
        self.check_licences(self.package)

    def test_a_command_prints_in_a_console_or_where_it_is_redirected(self):
        terminal, device = pty.openpty()
        (self.package / "try.bat").write_text("twinscape levels > levels.txt\r\ntwinscape play nowhere\r\n")
        self.start(["wine", "cmd", "/c", "try.bat"], cwd=self.package, stdin=device, stdout=device, stderr=device, start_new_session=True)
        shown = b""
        while b"unknown" not in shown:
            self.assertTrue(select.select([terminal], [], [], 60)[0], shown)
            shown += os.read(terminal, 4096)
        self.assertIn("first-light", (self.package / "levels.txt").read_text())

    def test_released_recordings_keep_their_hashes(self):
        self.check_recordings(["wine", self.program])

    def test_the_map_cases_pass(self):
        maps = desktop.SHARED / "maps"
        if not maps.exists():
            self.skipTest("the map cases do not lie beside the checkout")
        launcher = self.folder / "twinscape"
        launcher.write_text(f'#!/bin/sh\nexec wine "{self.program}" "$@"\n')
        launcher.chmod(0o755)
        kinds = [maps / kind for kind in ("features", "public", "reported", "scenes")]
        subprocess.run([sys.executable, maps / "check", launcher, *kinds], env=self.env, check=True)
