//! A virtual X display of a test's own, and real key and mouse events on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Display {
    server: Child,
    name: String,
    /// Where the server keeps its screen.
    folder: tempfile::TempDir,
}

impl Display {
    pub fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/setup test installs Xvfb");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { server, folder, name: format!(":{}", number.trim()) }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env("SDL_VIDEO_DRIVER", "x11").env("SDL_AUDIO_DRIVER", "dummy");
        command.env("XVFB_SCREEN", self.folder.path().join("Xvfb_screen0"));
        command
    }
}

impl Drop for Display {
    /// A server that is asked to end removes its socket, and one that is killed does not.
    fn drop(&mut self) {
        drop(Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status());
        drop(self.server.wait());
    }
}
