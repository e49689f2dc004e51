//! The program itself in a real window, under real key events.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::commands::{PROGRAM, json};
use crate::fixtures::Folder;
use crate::support::display::Display;

struct Running {
    game: Child,
    display: Display,
}

impl Running {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let display = Display::start();
        let mut command = display.command(PROGRAM);
        command.args(arguments.split(' ')).env("TWINSCAPE_HOME", folder.path("home")).current_dir(folder.path(""));
        let running = Self { game: command.stdout(Stdio::piped()).spawn().unwrap(), display };
        running.keys("search --sync --onlyvisible --name Twinscape mousemove 640 700 sleep 0.5");
        running
    }

    fn keys(&self, steps: &str) {
        assert!(
            self.display
                .command("timeout")
                .args(["60", "xdotool"])
                .args(steps.split(' '))
                .output()
                .unwrap()
                .status
                .success()
        );
    }

    /// Repeats `steps` until `done`, however slow the machine.
    fn until(&self, steps: &str, done: impl Fn() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(180);
        while !done() {
            assert!(Instant::now() < deadline);
            self.keys(steps);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.game.kill().and_then(|()| self.game.wait()));
    }
}

#[test]
fn keys_alone_play_from_the_title_screen_to_a_saved_best_time() {
    let folder = Folder::new();
    let running = Running::start(&folder, "--software");
    // Past the title, the opening and the story. Frames can be slow, and what is typed early belongs to the page before.
    running.keys("sleep 3 key Return sleep 3 key Return sleep 3 key Return sleep 3 key r keydown d");
    running.until("keydown space sleep 0.3 keyup space sleep 0.1", || folder.path("home/progress.toml").exists());
    assert!(std::fs::read_to_string(folder.path("home/progress.toml")).unwrap().contains("first-light = "));
}

#[test]
fn real_keys_move_the_agent_and_switch_reality_and_the_recording_needs_no_bindings() {
    let folder = Folder::new();
    folder.write("home/bindings.toml", "version = 1\n[player1]\nright = [\"n\"]");
    let mut running = Running::start(&folder, "play first-light --software --record run.replay --screenshot end.png");
    let recorded = |word: &str| std::fs::read_to_string(folder.path("run.replay")).unwrap_or_default().contains(word);
    running.keys("key r keydown n");
    running.until("keydown w sleep 0.3 keyup w sleep 0.1", || recorded(" end"));
    // SDL turns this signal into a request to close the window.
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", running.game.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(running.game.wait().unwrap().success() && recorded("1+switch") && recorded("1+right"));
    let sky = twinscape::map::Image::open(folder.path("end.png")).unwrap().pixel(200, 30);
    assert!(sky.g < 60, "it is night: {sky:?}");
    std::fs::remove_dir_all(folder.path("home")).unwrap();
    assert_eq!(json(&folder, "replay run.replay --headless")["won"], true);
}

#[test]
fn a_script_in_a_window_ends_as_it_does_headless() {
    let folder = Folder::new();
    folder.write("run.txt", "40 right\n1 switch\n30 right jump\n9 rewind\n40 left");
    let mut running = Running::start(&folder, "play 1 --software --script run.txt");
    let printed = std::io::read_to_string(running.game.stdout.take().unwrap()).unwrap();
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&printed).unwrap(),
        json(&folder, "play 1 --headless --script run.txt")
    );
}

/// Runs an example under these keys, until they make it quit.
fn play_example(folder: &Folder, name: &str, steps: &str) {
    let display = Display::start();
    let mut command =
        display.command(std::path::Path::new(PROGRAM).with_file_name("examples").join(name.to_lowercase()));
    let game =
        command.env("TMPDIR", folder.path("")).stderr(Stdio::piped()).spawn().expect("cargo test builds the examples");
    let mut running = Running { game, display };
    running.keys(&format!(
        "search --sync --onlyvisible --name {name} mousemove 640 400 sleep 2 {steps} sleep 1 key Escape"
    ));
    let complaints = std::io::read_to_string(running.game.stderr.take().unwrap()).unwrap();
    assert!(running.game.wait().unwrap().success() && !complaints.contains("wgpu"), "{complaints}");
}

#[test]
fn the_village_digs_saves_and_loads_and_the_endless_world_is_walked() {
    let folder = Folder::new();
    play_example(&folder, "Village", "key f sleep 1 key F5 sleep 1 key F9 sleep 1 key e key r");
    let saved = twinscape::map::TileMap::open(folder.path("twinscape-village.tmx")).unwrap();
    assert_eq!(saved.cells(saved.find_layer("holes").unwrap()).count(), 9);
    play_example(&folder, "Endless", "keydown Right sleep 1 keyup Right");
}
