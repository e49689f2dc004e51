//! The time from a key's event to the frame that shows it: from a real key on a virtual X display, through the game, to
//! that display's pixels. An argument names another build of the program, to take turns with this one.

#[path = "../tests/support/display.rs"]
mod display;

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use display::Display;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const ROUNDS: usize = 3;
const PRESSES: usize = 40;
/// Two pixels of the first level's ground, which only the pause menu's shade changes. The X server's file ends with them.
const FROM_END: u64 = (20 * 1280 + 8) * 4;

/// The milliseconds that each press of Escape takes to open or close the pause menu.
fn presses(program: &str) -> Outcome<Vec<f64>> {
    let display = Display::start();
    let home = tempfile::tempdir()?;
    let mut game = display.command(program).args(["play", "1"]).env("TWINSCAPE_HOME", home.path()).spawn()?;
    let mut command = display.command("xdotool");
    let mut keyboard = command.arg("-").stdin(Stdio::piped()).spawn()?;
    let keys = keyboard.stdin.as_mut().ok_or("xdotool takes no input")?;
    let screen = command.get_envs().find(|(name, _)| *name == "XVFB_SCREEN").and_then(|(_, path)| path);
    let screen = File::open(screen.ok_or("the display has no file")?)?;
    let offset = screen.metadata()?.len() - FROM_END;
    let pixels = || {
        let mut bytes = [0; 8];
        screen.read_exact_at(&mut bytes, offset).map(|()| bytes)
    };
    sleep(Duration::from_secs(4));
    let mut times = Vec::new();
    for _ in 0..PRESSES {
        let before = pixels()?;
        sleep(Duration::from_micros(fastrand::u64(100_000..200_000)));
        assert_eq!(pixels()?, before, "the pixels change with no key");
        let start = Instant::now();
        keys.write_all(b"key --delay 0 Escape\n")?;
        while pixels()? == before {
            assert!(start.elapsed().as_secs() < 2, "the key changed nothing");
            sleep(Duration::from_micros(300));
        }
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    game.kill().and_then(|()| game.wait()).and_then(|_| keyboard.wait())?;
    Ok(times)
}

fn main() -> Outcome<()> {
    let others = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let programs: Vec<String> = [env!("CARGO_BIN_EXE_twinscape").to_owned()].into_iter().chain(others).collect();
    let mut times = vec![Vec::new(); programs.len()];
    for index in (0..ROUNDS).flat_map(|_| 0..programs.len()) {
        times[index].extend(presses(&programs[index])?);
    }
    for (program, mut times) in programs.iter().zip(times) {
        times.sort_by(f64::total_cmp);
        let [median, slow] = [50, 95].map(|percent| times[times.len() * percent / 100]);
        println!("{program}: median {median:.1} ms, 95th percentile {slow:.1} ms");
    }
    Ok(())
}
