"""The Linux package, unpacked somewhere else."""

import subprocess
from pathlib import Path

import desktop


class Linux(desktop.Desktop):
    def setUp(self):
        super().setUp()
        self.output(["tar", "xf", desktop.ROOT / "dist/twinscape-linux-x86_64.tar.gz"])
        self.package = self.folder / "twinscape-linux-x86_64"
        self.program = self.package / "twinscape"
        self.progress = self.folder / "data/twinscape/progress.toml"

    def test_a_level_is_won_on_x11(self):
        self.start([self.program])
        self.win_the_first_level("x11", self.progress)

    def test_a_level_is_won_on_wayland_under_a_title_bar(self):
        options = "--backend=x11-backend.so --use-pixman --no-config --socket=test --width=1440 --height=900"
        self.start(["weston", *options.split()], stderr=subprocess.DEVNULL)
        self.until((Path(self.env["XDG_RUNTIME_DIR"]) / "test").exists)
        self.keys("sleep 3")
        game = self.start([self.program], env=self.env | {"WAYLAND_DISPLAY": "test", "DISPLAY": ""})
        self.until(lambda: "libdecor-cairo" in Path(f"/proc/{game.pid}/maps").read_text())
        self.keys("sleep 3")
        self.win_the_first_level("wayland", self.progress)

    def test_it_installs_a_valid_menu_entry_with_its_icon(self):
        program, icon, entry = map(Path, self.output([self.package / "install"]).splitlines())
        self.output(["desktop-file-validate", entry])
        self.assertIn(f'Exec="{program}"', entry.read_text())
        self.assertEqual(icon.read_bytes(), (desktop.ROOT / "assets/art/icon.png").read_bytes())
        self.assertIn("first-light", self.output([program, "levels"]))

    def test_it_states_its_glibc_and_its_licences(self):
        self.assertRegex((self.package / "README.txt").read_text(), r"glibc 2\.\d+ or later")
        self.check_licences(self.package)

    def test_released_recordings_keep_their_hashes(self):
        self.check_recordings([self.program])
